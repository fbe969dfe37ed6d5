package rust

import (
	"strconv"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// value records the references in an expression or a statement, and returns what it evaluates to.
func (e *extractor) value(n node) expr {
	switch n.Kind() {
	case "identifier", "self", "scoped_identifier":
		return e.named(n)
	case "field_expression":
		return e.field(n)
	case "call_expression":
		return e.call(n)
	case "generic_function":
		return e.Generic(e.value(n.Field("function")), e.typeArguments(n.Field("type_arguments"), "")...)
	case "macro_invocation":
		return e.macro(n)
	case "struct_expression":
		return e.literal(n)
	case "closure_expression":
		return e.closure(n, facts.Unknown)
	case "block":
		return e.block(n)
	case "let_declaration", "let_condition":
		e.let(n)
	case "if_expression", "while_expression":
		return e.conditional(n)
	case "match_expression":
		return e.match(n)
	case "for_expression":
		item := e.Part(e.value(n.Field("value")), iterated, -1, 0)
		e.Open()
		e.bind(n.Field("pattern"), item)
		e.value(n.Field("body"))
		e.Close()
	case "try_expression":
		return e.Part(e.value(n.Child(0)), unwrapped, -1, 0)
	case "await_expression":
		return e.Part(e.value(n.Child(0)), awaited, -1, facts.OrItself)
	case "index_expression":
		of := e.value(n.Child(0))
		if e.value(n.Child(1)); n.Child(1).Kind() == "range_expression" {
			return of
		}
		return e.Part(of, indexed, -1, 0)
	case "type_cast_expression":
		e.value(n.Field("value"))
		return e.typeOf(n.Field("type"))
	case "unary_expression":
		// A value has the members of what it dereferences to, so *x can stay x.
		return e.value(n.Last())
	case "reference_expression", "parenthesized_expression", "unsafe_block", "async_block", "const_block", "else_clause":
		return e.value(n.Last())
	case "expression_statement":
		if v := e.value(n.Child(0)); !n.Has(";") || e.Expr(v).Op == facts.OpNothing {
			return v
		}
	case "tuple_expression":
		return e.Tuple(e.values(n)...)
	case "array_expression":
		return e.Builtin("Slice", e.element(e.values(n)))
	case "return_expression", "break_expression", "continue_expression":
		e.values(n)
		return e.Nothing()
	case "assignment_expression":
		e.assign(n)
	case "string_literal", "raw_string_literal":
		if !strings.HasPrefix(n.Text(), "b") {
			return e.Instance(e.Name("str"))
		}
		return e.Builtin("Slice", e.External())
	case "integer_literal", "float_literal", "boolean_literal", "char_literal":
		return e.External()
	case "label", "inner_attribute_item", "token_tree":
	default:
		e.values(n)
	}
	return facts.Unknown
}

func (e *extractor) values(n node) (values []expr) {
	for child := range n.Children() {
		if child.Kind() != "attribute_item" {
			values = append(values, e.value(child))
		}
	}
	return values
}

func (e *extractor) element(values []expr) expr {
	if len(values) == 0 {
		return facts.Unknown
	}
	return values[0]
}

// variable returns what a local holds, if the node names one.
func (e *extractor) variable(n node) (expr, bool) {
	if kind := n.Kind(); kind != "identifier" && kind != "self" {
		return facts.Unknown, false
	}
	value, ok := e.Local(nameOf(n))
	return value, ok || n.Kind() == "self"
}

func (e *extractor) named(n node) expr {
	if value, ok := e.variable(n); ok {
		return value
	}
	switch n.Text() {
	case "None", "_":
		return e.Nothing()
	case "Self":
		return e.self
	}
	named, name := e.path(n), lastName(n)
	if lang.IsCapitalised(name.Text()) {
		// A unit struct is used as a type, though it stands as a value.
		e.Refer(facts.References, e.As(0, named), e.at(name))
	} else {
		e.Refer(facts.References, named, e.at(name))
	}
	return named
}

func (e *extractor) field(n node) expr {
	of, name := e.value(n.Field("value")), n.Field("field")
	if position, err := strconv.Atoi(name.Text()); err == nil {
		return e.Part(of, name.Text(), position, 0)
	}
	return e.Refer(facts.References, e.Member(of, nameOf(name)), e.at(name))
}

func (e *extractor) call(n node) expr {
	function := n.Field("function")
	var typeArgs []expr
	if function.Kind() == "generic_function" {
		typeArgs, function = e.typeArguments(function.Field("type_arguments"), ""), function.Field("function")
	}
	name := lastName(function)
	var receiver expr
	callee, isLocal := e.variable(function)
	switch kind := function.Kind(); {
	case isLocal:
	case kind == "field_expression" && name.Kind() != "integer_literal":
		receiver = e.value(function.Field("value"))
		callee = e.Member(receiver, nameOf(name))
	case kind == "identifier" || kind == "scoped_identifier":
		callee = e.path(function)
	default:
		callee, isLocal = e.value(function), true
	}
	if isLocal && (e.Expr(callee).Op == facts.OpMember || e.Expr(callee).Op == facts.OpName) {
		callee = e.Deduced(callee) // it must not be looked up again as a method
	}
	callee = e.Generic(callee, typeArgs...)
	args, flags := e.arguments(n.Field("arguments"), callee)
	call := e.Call(callee, flags, args...)
	if !isLocal {
		e.Refer(facts.Calls, call, e.at(name))
	}
	switch name.Text() {
	case "clone", "to_owned":
		if receiver != facts.Unknown {
			return receiver
		}
		if len(args) == 1 && function.Kind() == "scoped_identifier" {
			return args[0]
		}
	case "from":
		if of := function.Field("path"); of.Exists() && of.Text() != "From" {
			return e.Instance(e.Expr(e.Named(callee)).A)
		}
	case "push", "push_back":
		if list := function.Field("value"); list.Kind() == "identifier" && len(args) == 1 && receiver == e.emptyVec() {
			e.Assign(nameOf(list), e.Builtin("Vec", e.Deduced(args[0])))
		}
	case "new", "with_capacity":
		if function.Field("path").Text() == "Vec" {
			return e.emptyVec()
		}
	case "collect":
		if len(typeArgs) == 0 || strings.HasSuffix(n.Field("function").Text(), "<Vec<_>>") {
			return e.Builtin("Vec", e.Part(receiver, iterated, -1, 0))
		}
	case "Err":
		return e.Nothing() // says nothing of the other branches' value
	}
	return call
}

func (e *extractor) emptyVec() expr { return e.Builtin("Vec", facts.Unknown) }

func (e *extractor) arguments(list node, callee expr) (args []expr, flags facts.ExprFlags) {
	if e.inRules {
		flags = facts.Uncounted // a repetition stands for any number
	}
	for arg := range list.Children() {
		switch arg.Kind() {
		case "attribute_item":
			flags = facts.Uncounted
		case "closure_expression":
			args = append(args, e.closure(arg, e.Expected(callee, args, "", list.Count())))
		default:
			args = append(args, e.value(arg))
		}
	}
	return args, flags
}

func (e *extractor) closure(n node, expected expr) expr {
	e.Open()
	defer e.Close()
	var f facts.Func
	position := 0
	for p := range n.Field("parameters").All() {
		switch {
		case p.Kind() == ",":
			position++
		case p.Kind() == "parameter":
			e.bind(p.Field("pattern"), e.annotated(p.Field("type"), e.ParamOf(expected, position)))
		case p.IsNamed():
			e.bind(p, e.ParamOf(expected, position))
		}
	}
	f.Result = e.annotated(n.Field("return_type"), e.value(n.Field("body")))
	return e.Func(f)
}

// annotated returns the type written for a value, or the value if that says more.
func (e *extractor) annotated(written node, value expr) expr {
	t := e.typeOf(written)
	switch {
	case t == facts.Unknown:
		return value
	case written.Text() == "Vec<_>" && value != facts.Unknown:
		return e.Builtin("Vec", e.Part(value, iterated, -1, 0))
	}
	return t
}

func (e *extractor) literal(n node) expr {
	path := n.Field("name")
	if path.Kind() == "generic_type_with_turbofish" {
		e.typeArguments(path.Field("type_arguments"), "")
		path = path.Field("type")
	}
	named, flags := e.path(path), facts.Literal
	var entries []expr
	for entry := range n.Field("body").Children() {
		name, value := entry.Field("field"), entry.Field("value")
		if entry.Has("attribute_item") || name.Kind() == "integer_literal" || e.inRules {
			flags |= facts.Uncounted
		}
		switch entry.Kind() {
		case "shorthand_field_initializer":
			name, value = entry.Last(), entry.Last()
		case "base_field_initializer":
			entries = append(entries, e.Spread(e.value(entry.Child(0)), facts.Keywords))
			continue
		}
		e.Refer(facts.References, e.Member(e.Instance(named), nameOf(name)), e.at(name))
		entries = append(entries, e.Keyword(nameOf(name), e.value(value)))
	}
	made := e.Call(named, flags, entries...)
	e.Refer(facts.Calls, made, e.at(lastName(path)))
	switch {
	case lang.IsCapitalised(lastName(path.Field("path")).Text()):
		return e.Instance(e.Expr(named).A) // a variant
	case path.Text() == "Self":
		return e.self
	}
	return made
}
