package kotlin

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

func (x *extractor) value(n node) exprID { return x.expression(n, unknown) }

// expression records a node's references and returns its value. wanted is the
// type that its place asks for, which types a lambda.
func (x *extractor) expression(n node, wanted exprID) exprID {
	switch n.Kind() {
	case "":
		return unknown
	case "simple_identifier", "interpolated_identifier":
		return x.identifier(n)
	case "call_expression":
		return x.callExpression(n)
	case "navigation_expression", "indexing_expression":
		operand, suffix := ends(n)
		return x.applied(operand, func(operand node) exprID { return x.suffixed(x.value(operand), suffix, "get") })
	case "lambda_literal":
		return x.lambdaLiteral(n, wanted)
	case "anonymous_function":
		return x.anonymousFunction(n)
	case "callable_reference":
		owner := n.Find("type_identifier")
		return x.reference(n, x.identifier(owner), owner.Exists())
	case "this_expression":
		return x.this(nameOf(n.Find("type_identifier")))
	case "super_expression":
		if written := typeIn(n); written.Exists() || x.class == facts.Root {
			return x.typeOf(written)
		}
		return x.Super(x.class, 0)
	case "parenthesized_expression", "postfix_expression", "prefix_expression", "spread_expression", "value_argument":
		x.annotations(n)
		_, operand := ends(n)
		return x.expression(operand, wanted)
	case "as_expression":
		operand, _ := ends(n)
		x.value(operand)
		return x.typeOf(n.Last())
	case "additive_expression", "multiplicative_expression", "range_expression", "infix_expression", "elvis_expression",
		"comparison_expression", "equality_expression", "conjunction_expression", "disjunction_expression", "check_expression":
		first, last := ends(n)
		left := x.value(first)
		return x.binary(n, left, x.value(last))
	}
	if value := x.literal(n); value != unknown {
		return value
	}
	return x.statement(n, wanted)
}

func (x *extractor) literal(n node) exprID {
	switch n.Kind() {
	case "string_literal":
		x.children(n)
		return x.Builtin("String")
	case "null":
		return x.Nothing()
	case "boolean_literal":
		return x.Builtin("$boolean")
	case "character_literal":
		return x.Builtin("$char")
	case "integer_literal", "hex_literal", "bin_literal":
		return x.Builtin("$int")
	case "long_literal":
		return x.Builtin("$long")
	case "real_literal":
		if strings.ContainsAny(n.Text(), "fF") {
			return x.Builtin("$float")
		}
		return x.Builtin("$double")
	}
	return unknown
}

func (x *extractor) identifier(n node) exprID {
	if value, ok := x.Local(nameOf(n)); ok || !n.Exists() {
		return value
	}
	return x.Refer(facts.References, x.name(nameOf(n)), n.Start())
}

// suffixed applies a member's name or an index, to "get" or to "set" it.
func (x *extractor) suffixed(of exprID, suffix node, verb string) exprID {
	var args []exprID
	if verb == "set" {
		args = append(args, unknown)
	}
	if suffix.Kind() == "indexing_suffix" {
		var indices []exprID
		for index := range parts(suffix) {
			indices = append(indices, x.value(index))
		}
		return x.operator(of, verb, suffix, append(indices, args...)...)
	}
	if suffix.Has("::") {
		return x.reference(suffix, of, true)
	}
	name := suffix.Last()
	member := x.Member(of, nameOf(name))
	x.Refer(facts.References, member, name.Start())
	if lang.IsCapitalisedASCII(nameOf(name)) || of == unknown {
		return member
	}
	// A Java class has accessors instead.
	return x.First(member, x.operator(of, accessorName(verb, nameOf(name)), name, args...))
}

// operatorName is the function behind a binary sign, or "".
func operatorName(sign string) string {
	switch strings.TrimSuffix(sign, "=") {
	case "+":
		return "plus"
	case "-":
		return "minus"
	case "*":
		return "times"
	case "/":
		return "div"
	case "%":
		return "rem"
	case "..":
		return "rangeTo"
	case "<", ">":
		return "compareTo"
	}
	return ""
}

// signOf returns the first child that is an operator.
func signOf(n node) node {
	for child := range n.All() {
		if !child.IsNamed() && child.Kind() != "null" && !child.IsComment() {
			return child
		}
	}
	return n.Absent()
}

func (x *extractor) binary(n node, left, right exprID) exprID {
	first, _ := ends(n)
	sign := signOf(n)
	switch n.Kind() {
	case "infix_expression":
		name := first.Next()
		return x.Refer(facts.Calls, x.Call(x.Member(left, nameOf(name)), 0, right), name.Start())
	case "elvis_expression":
		return x.Union(left, right)
	case "additive_expression", "multiplicative_expression", "range_expression":
		if n.Kind() != "range_expression" && (left == x.Builtin("String") || left == right && left == x.Builtin("$int")) {
			return left
		}
		return x.operator(left, operatorName(sign.Kind()), sign, right)
	case "comparison_expression":
		x.operator(left, operatorName(sign.Kind()), sign, right)
	case "check_expression":
		if sign.Kind() == "is" {
			x.narrow(first, right)
		} else if sign.Kind() != "!is" {
			x.operator(right, "contains", sign, left)
		}
	}
	return x.Builtin("$boolean")
}

// narrow gives a local variable a further type for the rest of the block.
func (x *extractor) narrow(subject node, t exprID) {
	if value, ok := x.Local(nameOf(subject)); ok && subject.Kind() == "simple_identifier" {
		x.Bind(nameOf(subject), x.Deduced(x.All(t, value)))
	}
}

func (x *extractor) assignment(n node) {
	target, source := ends(n)
	operand, last := ends(target)
	sign, value := signOf(n), x.value(operand)
	for suffix := operand.Next(); suffix.Exists(); suffix = suffix.Next() {
		verb := "get"
		if suffix == last && sign.Kind() == "=" {
			verb = "set"
		}
		value = x.suffixed(value, suffix, verb)
	}
	right := x.expression(source, value)
	if name := operatorName(sign.Kind()); name != "" {
		x.operator(value, name+"Assign", sign, right)
	}
}
