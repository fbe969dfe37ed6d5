package swift

import (
	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

func (x *extractor) call(n node, wanted exprID) exprID {
	target, suffixes := n.Child(0), []node{n.Last()}
	// The grammar may read f(a) { } as two calls.
	if target.Kind() == "call_expression" && !n.Last().Has("value_arguments") && !target.Last().Has("lambda_literal") {
		target, suffixes = target.Child(0), []node{target.Last(), n.Last()}
	}
	target, wanted = x.operand(target, wanted)
	if suffixes[0].Find("value_arguments").Has("[") {
		callee := x.Member(x.chain(target, wanted), subscript)
		return x.Call(callee, 0, x.arguments(callee, suffixes)...)
	}
	var callee exprID
	name := target
	if target.Kind() == "user_type" {
		named, args := x.typeName(target, facts.Calls)
		callee = x.Generic(named, args...)
	} else {
		callee, name = x.named(target, wanted)
	}
	call := x.Call(callee, 0, x.arguments(callee, suffixes)...)
	switch {
	case !name.Exists():
		if target.Text() == "Self" {
			x.Refer(facts.Calls, call, target.Start())
		}
	case suffixes[0].Find("value_arguments").Child(0).Field("reference_specifier").Exists():
		x.Refer(facts.References, callee, name.Start()) // f(label:) only names a function
		return unknown
	default:
		x.Refer(facts.Calls, call, name.Start())
	}
	return call
}

func (x *extractor) arguments(callee exprID, suffixes []node) (args []exprID) {
	var labels []string
	var written []node
	for _, suffix := range suffixes {
		for arg := range suffix.Find("value_arguments").Children() {
			label, value := arg.Find("value_argument_label"), arg.Last()
			if value == label || value.Role() == "reference_specifier" {
				value = arg.Absent()
			}
			labels, written = append(labels, nameOf(label)), append(written, value)
		}
		label := facts.Trailing
		for n := range suffix.Children() {
			if n.Kind() == "simple_identifier" {
				label = nameOf(n)
			} else if n.Kind() == "lambda_literal" {
				labels, written = append(labels, label), append(written, n)
			}
		}
	}
	for i, n := range written {
		var wanted exprID
		implicit := isImplicitMember(head(n))
		// Of several trailing closures, the first has no label to find its parameter by.
		if (implicit || takesContext(n.Kind())) && (labels[i] != facts.Trailing || i == len(written)-1) {
			wanted = x.Expected(callee, args, labels[i], len(written))
		}
		value := x.expression(n, wanted)
		if implicit {
			// It takes its type from the overload, so only its name can help to choose.
			value = x.Imported(unknown, nameOf(head(head(n).Last())))
		}
		if labels[i] != "" {
			value = x.Keyword(labels[i], value)
		}
		args = append(args, value)
	}
	return args
}

var takesContext = lang.OneOf("lambda_literal array_literal")
