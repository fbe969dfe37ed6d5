package rust

import (
	"strconv"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// value records the references in an expression or a statement, and returns what it evaluates to.
func (x *extractor) value(n node) exprID {
	switch n.Kind() {
	case "identifier", "self", "scoped_identifier":
		return x.named(n)
	case "field_expression":
		return x.field(n)
	case "call_expression":
		return x.call(n)
	case "generic_function":
		return x.Generic(x.value(n.Field("function")), x.typeArguments(n.Field("type_arguments"), "")...)
	case "macro_invocation":
		return x.macro(n)
	case "struct_expression":
		return x.literal(n)
	case "closure_expression":
		return x.closure(n, unknown)
	case "block":
		return x.block(n)
	case "let_declaration", "let_condition":
		x.let(n)
	case "if_expression", "while_expression":
		return x.conditional(n)
	case "match_expression":
		return x.match(n)
	case "for_expression":
		item := x.Part(x.value(n.Field("value")), iterated, -1, 0)
		x.Open()
		x.bind(n.Field("pattern"), item)
		x.value(n.Field("body"))
		x.Close()
	case "try_expression":
		return x.Part(x.value(n.Child(0)), unwrapped, -1, 0)
	case "await_expression":
		return x.Part(x.value(n.Child(0)), awaited, -1, facts.OrItself)
	case "index_expression":
		of := x.value(n.Child(0))
		if x.value(n.Child(1)); n.Child(1).Kind() == "range_expression" {
			return of
		}
		return x.Part(of, indexed, -1, 0)
	case "type_cast_expression":
		x.value(n.Field("value"))
		return x.typeOf(n.Field("type"))
	case "unary_expression":
		// A value has the members of what it dereferences to, so *x can stay x.
		return x.value(n.Last())
	case "reference_expression", "parenthesized_expression", "unsafe_block", "async_block", "const_block", "else_clause":
		return x.value(n.Last())
	case "expression_statement":
		if v := x.value(n.Child(0)); !n.Has(";") || x.Expr(v).Op == facts.OpNothing {
			return v
		}
	case "tuple_expression":
		return x.Tuple(x.values(n)...)
	case "array_expression":
		return x.Builtin("Slice", x.element(x.values(n)))
	case "return_expression", "break_expression", "continue_expression":
		x.values(n)
		return x.Nothing()
	case "assignment_expression":
		x.assign(n)
	case "string_literal", "raw_string_literal":
		if !strings.HasPrefix(n.Text(), "b") {
			return x.Instance(x.Name("str"))
		}
		return x.Builtin("Slice", x.External())
	case "integer_literal", "float_literal", "boolean_literal", "char_literal":
		return x.External()
	case "label", "inner_attribute_item", "token_tree":
	default:
		x.values(n)
	}
	return unknown
}

func (x *extractor) values(n node) (values []exprID) {
	for child := range n.Children() {
		if child.Kind() != "attribute_item" {
			values = append(values, x.value(child))
		}
	}
	return values
}

func (x *extractor) element(values []exprID) exprID {
	if len(values) == 0 {
		return unknown
	}
	return values[0]
}

// variable returns what a local holds, if the node names one.
func (x *extractor) variable(n node) (exprID, bool) {
	if kind := n.Kind(); kind != "identifier" && kind != "self" {
		return unknown, false
	}
	value, ok := x.Local(nameOf(n))
	return value, ok || n.Kind() == "self"
}

func (x *extractor) named(n node) exprID {
	if value, ok := x.variable(n); ok {
		return value
	}
	switch n.Text() {
	case "None", "_":
		return x.Nothing()
	case "Self":
		return x.self
	}
	named, name := x.path(n), lastName(n)
	if lang.IsCapitalised(name.Text()) {
		// A unit struct is used as a type, though it stands as a value.
		x.Refer(facts.References, x.As(0, named), x.at(name))
	} else {
		x.Refer(facts.References, named, x.at(name))
	}
	return named
}

func (x *extractor) field(n node) exprID {
	of, name := x.value(n.Field("value")), n.Field("field")
	if position, err := strconv.Atoi(name.Text()); err == nil {
		return x.Part(of, name.Text(), position, 0)
	}
	return x.Refer(facts.References, x.Member(of, nameOf(name)), x.at(name))
}

func (x *extractor) call(n node) exprID {
	function := n.Field("function")
	var typeArgs []exprID
	if function.Kind() == "generic_function" {
		typeArgs, function = x.typeArguments(function.Field("type_arguments"), ""), function.Field("function")
	}
	name := lastName(function)
	var receiver exprID
	callee, isLocal := x.variable(function)
	switch kind := function.Kind(); {
	case isLocal:
	case kind == "field_expression" && name.Kind() != "integer_literal":
		receiver = x.value(function.Field("value"))
		callee = x.Member(receiver, nameOf(name))
	case kind == "identifier" || kind == "scoped_identifier":
		callee = x.path(function)
	default:
		callee, isLocal = x.value(function), true
	}
	if isLocal && (x.Expr(callee).Op == facts.OpMember || x.Expr(callee).Op == facts.OpName) {
		callee = x.Deduced(callee) // it must not be looked up again as a method
	}
	callee = x.Generic(callee, typeArgs...)
	args, flags := x.arguments(n.Field("arguments"), callee)
	call := x.Call(callee, flags, args...)
	if !isLocal {
		x.Refer(facts.Calls, call, x.at(name))
	}
	switch name.Text() {
	case "clone", "to_owned":
		if receiver != unknown {
			return receiver
		}
		if len(args) == 1 && function.Kind() == "scoped_identifier" {
			return args[0]
		}
	case "from":
		if of := function.Field("path"); of.Exists() && of.Text() != "From" {
			return x.Instance(x.Expr(x.Named(callee)).A)
		}
	case "push", "push_back":
		if list := function.Field("value"); list.Kind() == "identifier" && len(args) == 1 && receiver == x.emptyVec() {
			x.Assign(nameOf(list), x.Builtin("Vec", x.Deduced(args[0])))
		}
	case "new", "with_capacity":
		if function.Field("path").Text() == "Vec" {
			return x.emptyVec()
		}
	case "collect":
		if len(typeArgs) == 0 || strings.HasSuffix(n.Field("function").Text(), "<Vec<_>>") {
			return x.Builtin("Vec", x.Part(receiver, iterated, -1, 0))
		}
	case "Err":
		return x.Nothing() // says nothing of the other branches' value
	}
	return call
}

func (x *extractor) emptyVec() exprID { return x.Builtin("Vec", unknown) }

func (x *extractor) arguments(list node, callee exprID) (args []exprID, flags facts.ExprFlags) {
	if x.inRules {
		flags = facts.Uncounted // a repetition stands for any number
	}
	for arg := range list.Children() {
		switch arg.Kind() {
		case "attribute_item":
			flags = facts.Uncounted
		case "closure_expression":
			args = append(args, x.closure(arg, x.Expected(callee, args, "", list.Count())))
		default:
			args = append(args, x.value(arg))
		}
	}
	return args, flags
}

func (x *extractor) closure(n node, expected exprID) exprID {
	x.Open()
	defer x.Close()
	var f facts.Func
	position := 0
	for p := range n.Field("parameters").All() {
		switch {
		case p.Kind() == ",":
			position++
		case p.Kind() == "parameter":
			x.bind(p.Field("pattern"), x.annotated(p.Field("type"), x.ParamOf(expected, position)))
		case p.IsNamed():
			x.bind(p, x.ParamOf(expected, position))
		}
	}
	f.Result = x.annotated(n.Field("return_type"), x.value(n.Field("body")))
	return x.Func(f)
}

// annotated returns the type written for a value, or the value if that says more.
func (x *extractor) annotated(written node, value exprID) exprID {
	t := x.typeOf(written)
	switch {
	case t == unknown:
		return value
	case written.Text() == "Vec<_>" && value != unknown:
		return x.Builtin("Vec", x.Part(value, iterated, -1, 0))
	}
	return t
}

func (x *extractor) literal(n node) exprID {
	path := n.Field("name")
	if path.Kind() == "generic_type_with_turbofish" {
		x.typeArguments(path.Field("type_arguments"), "")
		path = path.Field("type")
	}
	named, flags := x.path(path), facts.Literal
	var entries []exprID
	for entry := range n.Field("body").Children() {
		name, value := entry.Field("field"), entry.Field("value")
		if entry.Has("attribute_item") || name.Kind() == "integer_literal" || x.inRules {
			flags |= facts.Uncounted
		}
		switch entry.Kind() {
		case "shorthand_field_initializer":
			name, value = entry.Last(), entry.Last()
		case "base_field_initializer":
			entries = append(entries, x.Spread(x.value(entry.Child(0)), facts.Keywords))
			continue
		}
		x.Refer(facts.References, x.Member(x.Instance(named), nameOf(name)), x.at(name))
		entries = append(entries, x.Keyword(nameOf(name), x.value(value)))
	}
	made := x.Call(named, flags, entries...)
	x.Refer(facts.Calls, made, x.at(lastName(path)))
	switch {
	case lang.IsCapitalised(lastName(path.Field("path")).Text()):
		return x.Instance(x.Expr(named).A) // a variant
	case path.Text() == "Self":
		return x.self
	}
	return made
}
