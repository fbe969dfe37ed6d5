package facts

// For languages with the rule Receivers.
const (
	// ReceiverParam names the last parameter of a function type whose lambdas have a receiver.
	ReceiverParam = "<this>"
	// ReceiverPosition makes OpParamOf give that receiver, or nothing if the type has none.
	ReceiverPosition = -1
	// LastParam is the keyword of an argument that goes to the last parameter, whatever its name.
	LastParam = "<last>"
)
