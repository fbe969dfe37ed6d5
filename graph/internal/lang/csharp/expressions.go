package csharp

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

func (x *extractor) value(n node) exprID { return x.expression(n, unknown) }

// expression walks an expression whose context wants a type, and returns its value.
func (x *extractor) expression(n node, wanted exprID) exprID {
	switch n.Kind() {
	case "":
	case "identifier", "generic_name", "member_access_expression", "qualified_name", "alias_qualified_name":
		return x.reference(n)
	case "invocation_expression":
		return x.invocation(n)
	case "object_creation_expression", "implicit_object_creation_expression":
		return x.creation(n, wanted)
	case "element_access_expression":
		return x.index(x.receiver(n), n.Field("subscript"))
	case "lambda_expression", "anonymous_method_expression":
		return x.lambda(n, wanted)
	case "assignment_expression":
		return x.assignment(n)
	case "binary_expression":
		return x.binary(n, wanted)
	case "conditional_expression":
		x.value(n.Field("condition"))
		return x.First(x.expression(n.Field("consequence"), wanted), x.expression(n.Field("alternative"), wanted))
	case "switch_expression":
		return x.switchExpression(n, wanted)
	case "parenthesized_expression", "arrow_expression_clause", "checked_expression", "ref_expression", "postfix_unary_expression":
		return x.expression(operand(n), wanted)
	case "prefix_unary_expression":
		if value := x.value(n.Child(0)); !n.Has("^") {
			return value
		}
	case "await_expression":
		return x.awaited(x.value(n.Child(0)))
	case "declaration_expression":
		value := x.typeOr(n.Field("type"), wanted)
		x.designate(n.Last(), value)
		if n.Field("type").Kind() != "implicit_type" {
			return value
		}
	case "query_expression":
		return x.query(n)
	case "throw_expression":
		x.children(n)
		return x.Nothing()
	default:
		return x.typedValue(n, wanted)
	}
	return unknown
}

// typedValue takes the expressions whose form shows their type.
func (x *extractor) typedValue(n node, wanted exprID) exprID {
	switch n.Kind() {
	case "this":
		return x.This(x.class, 0)
	case "null_literal":
		return x.Nothing()
	case "boolean_literal":
		return x.Builtin("Boolean")
	case "character_literal":
		return x.Builtin("Char")
	case "integer_literal", "real_literal":
		return x.number(n)
	case "string_literal", "verbatim_string_literal", "raw_string_literal", "interpolated_string_expression":
		x.children(n)
		return x.Builtin("String")
	case "predefined_type", "array_type", "nullable_type":
		return x.ClassOf(x.typeOf(n))
	case "cast_expression":
		cast := x.typeOf(n.Field("type"))
		x.expression(n.Field("value"), cast)
		return cast
	case "as_expression":
		x.value(n.Field("left"))
		return x.typeOf(n.Field("right"))
	case "is_expression":
		x.value(n.Field("left"))
		x.typeOf(n.Field("right"))
		return x.Builtin("Boolean")
	case "is_pattern_expression":
		x.pattern(n.Field("pattern"), x.receiver(n))
		return x.Builtin("Boolean")
	case "default_expression":
		return x.typeOf(n.Field("type"))
	case "typeof_expression":
		x.typeOf(n.Field("type"))
		return x.Builtin("Type")
	case "sizeof_expression":
		x.typeOf(n.Field("type"))
		return x.Builtin("Int32")
	}
	return x.composite(n, wanted)
}

func (x *extractor) composite(n node, wanted exprID) exprID {
	switch n.Kind() {
	case "array_creation_expression", "stackalloc_expression":
		array := x.typeOf(n.Field("type"))
		x.initializer(n.Find("initializer_expression"), array)
		return array
	case "implicit_array_creation_expression":
		return x.generic("Array", x.elements(n.Find("initializer_expression"), unknown))
	case "element_binding_expression": // a collection expression
		x.elements(n, x.elementOf(wanted, "GetEnumerator"))
		return x.generic("Array", unknown)
	case "initializer_expression":
		x.initializer(n, wanted)
	case "anonymous_object_creation_expression":
		return x.anonymousObject(n)
	case "tuple_expression":
		return x.tuple(n, func(element node) exprID { return x.value(operand(element)) })
	case "with_expression":
		copied := x.receiver(n)
		for entry := n.Find("with_initializer"); entry.Exists(); entry = entry.Next() {
			x.expression(entry.Last(), x.memberPath(copied, entry.Child(0)))
		}
		return copied
	default:
		x.statement(n)
	}
	return unknown
}

func (x *extractor) number(n node) exprID {
	text := strings.ToLower(n.Text())
	switch last := text[max(len(text)-1, 0):]; {
	case last == "]":
		return x.generic("Array", unknown) // an empty collection, which was parsed as a number
	case n.Kind() == "real_literal" && last == "f":
		return x.Builtin("Single")
	case last == "m":
		return x.Builtin("Decimal")
	case n.Kind() == "real_literal":
		return x.Builtin("Double")
	case last == "l":
		return x.Builtin("Int64")
	case last == "u":
		return x.Builtin("UInt32")
	}
	return x.Builtin("Int32")
}

// receiver is the value before a dot or an index.
func (x *extractor) receiver(n node) exprID {
	for first := range n.All() {
		if first.Kind() == "base" {
			return x.Super(x.class, 0)
		}
		return x.value(first)
	}
	return unknown
}

// named is what a name or a member means, and whether it is a local variable.
func (x *extractor) named(n node) (meaning exprID, local bool) {
	name := lastName(n)
	switch n.Kind() {
	case "identifier", "generic_name":
		if value, ok := x.Local(nameOf(n)); ok {
			return value, true
		}
		if param, ok := x.Local(typeParamKey(nameOf(n))); ok || n.Text() == "_" {
			return param, true
		}
		meaning = x.Name(nameOf(n))
	case "member_access_expression", "qualified_name":
		meaning = x.Member(x.receiver(n), nameOf(name))
	case "alias_qualified_name":
		meaning = x.Global(nameOf(name))
	default:
		return x.value(n), true
	}
	return x.withArity(meaning, arityOf(name)), false
}

func (x *extractor) reference(n node) exprID {
	meaning, local := x.named(n)
	if local {
		return meaning
	}
	name := lastName(n)
	x.Refer(facts.References, meaning, name.Start())
	if args := x.typeArguments(name); len(args) > 0 {
		return x.Make(facts.Expr{Op: facts.OpGeneric, A: meaning, List: x.List(args...)})
	}
	if e := x.Expr(meaning); name.Text() == "Value" && e.Op == facts.OpMember {
		return x.Part(e.A, "Value", -1, facts.OrItself) // a T? is a T here
	}
	return meaning
}

func (x *extractor) assignment(n node) exprID {
	left, right := n.Field("left"), n.Field("right")
	if left.Kind() == "tuple_expression" {
		value := x.value(right)
		x.designate(left, value)
		return value
	}
	target := x.value(left)
	x.expression(right, target)
	return target
}

func (x *extractor) binary(n node, wanted exprID) exprID {
	left, operator := x.value(n.Field("left")), n.Field("operator")
	if operator.Kind() == "??" {
		return x.First(left, x.expression(n.Field("right"), x.First(left, wanted)))
	}
	right := x.value(n.Field("right"))
	if right != x.Nothing() && operator.Kind() != "&&" && operator.Kind() != "||" {
		x.implicitCall(left, "operator"+operator.Kind(), operator.Start(), left, right)
	}
	switch operator.Kind() {
	case "==", "!=", "<", ">", "<=", ">=", "&&", "||":
		return x.Builtin("Boolean")
	}
	switch text := x.Builtin("String"); {
	case left == text || right == text:
		return text
	case left == right || right == x.Builtin("Int32") || operator.Kind() == "|" || operator.Kind() == "&":
		return left
	}
	return unknown
}

func (x *extractor) switchExpression(n node, wanted exprID) exprID {
	subject := x.receiver(n)
	var values []exprID
	for arm := n.Find("switch_expression_arm"); arm.Exists(); arm = arm.Next() {
		x.Open()
		x.pattern(arm.Child(0), subject)
		x.children(arm.Find("when_clause"))
		values = append(values, x.expression(operand(arm), wanted))
		x.Close()
	}
	return x.Deduced(x.First(values...))
}

func (x *extractor) anonymousObject(n node) exprID {
	var entries []exprID
	for entry := n.Child(0); entry.Exists(); entry = entry.Next() {
		name := nameOf(lastName(entry))
		between := n.Text()[entry.End()-n.Start():]
		if strings.HasPrefix(strings.TrimSpace(between), "=") {
			entry = entry.Next()
		}
		entries = append(entries, x.Keyword(name, x.Deduced(x.value(entry))))
	}
	return x.Record(entries...)
}
