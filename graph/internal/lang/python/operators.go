package python

import "github.com/diffwake/diffwake/graph/internal/facts"

var operatorMethods = map[string]string{
	"+": "__add__", "-": "__sub__", "*": "__mul__", "/": "__truediv__", "//": "__floordiv__", "%": "__mod__",
	"**": "__pow__", "@": "__matmul__", "&": "__and__", "|": "__or__", "^": "__xor__", "<<": "__lshift__", ">>": "__rshift__",
	"==": "__eq__", "!=": "__eq__", "<": "__lt__", "<=": "__le__", ">": "__gt__", ">=": "__ge__",
}

// protocolMethods are what built-in functions call on their argument.
var protocolMethods = map[string]string{
	"len": "__len__", "str": "__str__", "repr": "__repr__", "hash": "__hash__", "bool": "__bool__",
	"iter": "__iter__", "list": "__iter__", "next": "__next__",
}

// operatorPosition is no position, and tells an operator's result from other parts.
const operatorPosition = -2

// operate reads a binary operator.
func (x *extractor) operate(n node) exprID {
	operator := n.Field("operator")
	left, right := x.value(n.Child(0)), x.value(n.Last())
	switch e := x.Expr(left); {
	case e.Op == facts.OpInstance && (left == x.builtin("int") || left == x.builtin("float")):
		return right // numbers leave the result to the other operand
	case e.Op == facts.OpPart && e.Number == operatorPosition:
		return left // a long sum is no deeper than a short one
	}
	method := operatorMethods[operator.Kind()]
	x.operatorCall(left, method, operator.Start())
	return x.Part(left, method, operatorPosition, 0)
}

func (x *extractor) compare(n node) {
	var left exprID
	var operator node
	for child := range n.All() {
		if !child.IsNamed() {
			if child.Role() == "operators" {
				operator = child
			}
			continue
		}
		right := x.value(child)
		switch {
		case !operator.Exists():
		case operator.Kind() == "in" || operator.Kind() == "not in":
			x.operatorCall(right, "__contains__", operator.Start())
		default:
			x.operatorCall(left, operatorMethods[operator.Kind()], operator.Start())
		}
		left = right
	}
}

// operatorCall is implicitCall for syntax that mostly applies to numbers and text.
func (x *extractor) operatorCall(of exprID, method string, at int) {
	if method != "" && x.isPlainlyAnObject(of) {
		x.implicitCall(of, method, at)
	}
}

// isPlainlyAnObject reports whether a value is the receiver, is annotated or was constructed.
func (x *extractor) isPlainlyAnObject(value exprID) bool {
	e := x.undeduced(value)
	return e.Op == facts.OpThis || e.Op == facts.OpInstance && isCapitalised(x.File.Name(x.Expr(e.A).Name)) || x.constructsClass(e)
}

// implicitCall records a special method that syntax calls.
func (x *extractor) implicitCall(of exprID, method string, at int) {
	switch e := x.undeduced(of); {
	case e.Op <= facts.OpExternal || e.Op == facts.OpTuple:
	case e.Op == facts.OpInstance && x.Expr(e.A).Op == facts.OpBuiltin:
	default:
		x.refer(facts.Calls, x.Call(x.Member(of, method), facts.Uncounted), at, facts.Implicit)
	}
}
