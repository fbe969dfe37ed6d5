package typescript

import (
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// A narrowing says that a name or a path of members, while it means from, is
// known to be the narrower to.
type narrowing struct {
	path     string
	from, to exprID
}

// narrowed returns the value of a name or member, as the conditions around it leave it.
func (x *extractor) narrowed(n node, value exprID) exprID {
	for _, known := range slices.Backward(x.narrowings) {
		if known.from == value && known.path == n.Text() {
			return known.to
		}
	}
	return value
}

// forget drops what conditions said about a path that is assigned.
func (x *extractor) forget(path string) {
	for i := range x.narrowings {
		if rest, ok := strings.CutPrefix(x.narrowings[i].path, path); ok && (rest == "" || rest[0] == '.') {
			x.narrowings[i].path = ""
		}
	}
}

// assuming runs code that is only reached when a condition has an outcome.
func (x *extractor) assuming(condition node, outcome bool, run func()) {
	outer := len(x.narrowings)
	x.narrow(condition, outcome)
	run()
	x.narrowings = x.narrowings[:outer]
}

// maxNarrowings keeps lookups and long chains of conditions cheap.
const maxNarrowings = 32

// narrow records what follows from a condition's outcome, until the block ends.
func (x *extractor) narrow(condition node, outcome bool) {
	if len(x.narrowings) >= maxNarrowings {
		return
	}
	switch condition.Kind() {
	case "parenthesized_expression":
		x.narrow(condition.Child(0), outcome)
	case "unary_expression":
		if condition.Has("!") {
			x.narrow(condition.Field("argument"), !outcome)
		}
	case "binary_expression":
		x.narrowByOperator(condition, outcome)
	case "call_expression":
		if outcome {
			x.narrowByGuard(condition.Field("function"), condition.Field("arguments").Child(0))
		}
	}
}

func (x *extractor) narrowByOperator(condition node, outcome bool) {
	left, right := condition.Field("left"), condition.Field("right")
	switch operator := condition.Field("operator").Kind(); operator {
	case "&&", "||":
		if outcome == (operator == "&&") {
			x.narrow(left, outcome)
			x.narrow(right, outcome)
		}
	case "instanceof":
		if outcome {
			x.narrowTo(left, x.instanceOf(x.path(right)))
		}
	case "===", "==", "!==", "!=":
		if outcome == (operator[0] == '=') && left.Has("typeof") && right.Kind() == "string" {
			if primitive := x.primitive(unquote(right)); primitive != unknown {
				x.narrowTo(left.Field("argument"), primitive)
			}
		}
	}
}

func (x *extractor) narrowByGuard(guard, subject node) {
	from := x.path(subject)
	if from == unknown && subject.Kind() != "identifier" {
		return
	}
	if callee := x.path(guard); callee != unknown {
		x.narrowTo(subject, x.Guarded(x.narrowed(subject, from), callee, 0))
	}
}

func (x *extractor) narrowTo(subject node, to exprID) {
	if kind := subject.Kind(); kind == "identifier" || kind == "member_expression" {
		x.narrowings = append(x.narrowings, narrowing{subject.Text(), x.path(subject), to})
	}
}

// path returns what a name or a path of members means, before its own
// narrowing and without recording references.
func (x *extractor) path(n node) exprID {
	switch n.Kind() {
	case "identifier":
		value, _ := x.lookup(n.Text())
		return value
	case "this":
		return x.self.this
	case "member_expression":
		object := n.Field("object")
		return x.Member(x.narrowed(object, x.path(object)), n.Field("property").Text())
	}
	return unknown
}

// instanceOf is a value made by a class that code gives as a value.
func (x *extractor) instanceOf(class exprID, args ...exprID) exprID {
	if class == unknown {
		return unknown
	}
	return x.Make(facts.Expr{Op: facts.OpInstance, A: class, List: x.List(args...)})
}
