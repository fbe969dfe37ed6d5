package csharp

import "github.com/diffwake/diffwake/graph/internal/facts"

func (x *extractor) children(n node) {
	for child := range n.Children() {
		x.value(child)
	}
}

// statement walks whatever has no value.
func (x *extractor) statement(n node) {
	switch n.Kind() {
	case "block", "for_statement", "using_statement", "fixed_statement", "catch_clause", "while_statement":
		x.Open()
		x.hoist(n)
		x.children(n)
		x.Close()
	case "local_function_statement":
		x.function(n, x.localFunction(n))
	case "variable_declaration":
		x.variables(n)
	case "catch_declaration":
		x.designate(n.Field("name"), x.typeOf(n.Field("type")))
	case "foreach_statement":
		x.foreach(n)
	case "return_statement":
		if value := x.expression(operand(n), x.result); x.returned == unknown && value != x.Nothing() {
			x.returned = value
		}
	case "yield_statement":
		x.expression(n.Child(0), x.elementOf(x.result, "GetEnumerator"))
	case "switch_statement":
		subject := x.value(n.Field("value"))
		x.Open()
		for section := range n.Field("body").Children() {
			for child := range section.Children() {
				x.pattern(child, subject)
			}
		}
		x.Close()
	case "labeled_statement":
		x.value(n.Last())
	case "attribute":
		x.attribute(n)
	case "goto_statement", "extern_alias_directive":
	default:
		x.children(n)
	}
}

func (x *extractor) variables(n node) {
	written := n.Field("type")
	declared := x.typeOf(written)
	for declarator := n.Find("variable_declarator"); declarator.Exists(); declarator = declarator.Next() {
		if written.Kind() == "implicit_type" {
			x.designate(declarator.Child(0), x.value(initialValue(declarator)))
		} else {
			x.designate(declarator.Child(0), declared)
			x.expression(initialValue(declarator), declared)
		}
	}
}

// typeOr is a written type, or the given value for "var".
func (x *extractor) typeOr(written node, value exprID) exprID {
	if !written.Exists() || written.Kind() == "implicit_type" {
		return value
	}
	return x.typeOf(written)
}

// designate binds a name, or the names that take a value apart.
func (x *extractor) designate(n node, value exprID) {
	switch n.Kind() {
	case "identifier":
		x.Bind(nameOf(n), value)
	case "declaration_expression":
		x.designate(n.Last(), x.typeOr(n.Field("type"), value))
	case "tuple_pattern", "parenthesized_variable_designation", "tuple_expression":
		for position, element := range n.Numbered() {
			part := x.Take(value, item(position))
			if element.Kind() == "argument" {
				x.expression(element.Last(), part)
			} else {
				x.designate(element, part)
			}
		}
	}
}

func (x *extractor) foreach(n node) {
	x.Open()
	enumerator := "GetEnumerator"
	if n.Has("await") {
		enumerator = "GetAsyncEnumerator"
	}
	collection := x.value(n.Field("right"))
	x.implicitCall(collection, enumerator, n.Field("right").Start())
	x.designate(n.Field("left"), x.typeOr(n.Field("type"), x.elementOf(collection, enumerator)))
	x.value(n.Field("body"))
	x.Close()
}

// implicitCall records a call that the compiler writes, unless the receiver is plainly not the project's.
func (x *extractor) implicitCall(receiver exprID, name string, at int, args ...exprID) {
	if op := x.Expr(x.Named(receiver)).Op; op != facts.OpUnknown && op != facts.OpBuiltin && op != facts.OpNothing {
		x.ReferWith(facts.Calls, x.Call(x.Member(receiver, name), 0, args...), at, facts.Implicit)
	}
}

// pattern binds what a pattern takes from its subject. Anything else is walked as usual.
func (x *extractor) pattern(n node, subject exprID) {
	switch n.Kind() {
	case "declaration_pattern", "var_pattern":
		x.designate(n.Last(), x.typeOr(n.Field("type"), subject))
	case "type_pattern":
		x.typeOf(n.Child(0))
	case "recursive_pattern":
		x.recursivePattern(n, x.typeOr(n.Field("type"), subject))
	case "list_pattern":
		for element := range n.Children() {
			x.pattern(element, x.elementOf(subject, "GetEnumerator"))
		}
	case "and_pattern", "or_pattern", "negated_pattern", "parenthesized_pattern":
		for operand := range n.Children() {
			x.pattern(operand, subject)
		}
	case "constant_pattern":
		x.constantPattern(n.Child(0))
	default:
		x.value(n)
	}
}

// constantPattern also takes what the grammar mistakes for constants: types, and Type(a, b).
func (x *extractor) constantPattern(n node) {
	if n.Kind() != "invocation_expression" || n.Field("function").Text() == "nameof" {
		x.value(n)
		return
	}
	matched := x.typeOf(n.Field("function"))
	for position, arg := range n.Field("arguments").Numbered() {
		x.expression(arg.Last(), x.Take(matched, item(position)))
	}
}

func (x *extractor) recursivePattern(n node, subject exprID) {
	for position, sub := range n.Find("positional_pattern_clause").Numbered() {
		x.pattern(sub.Last(), x.Take(subject, item(position)))
	}
	for sub := range n.Find("property_pattern_clause").Children() {
		x.pattern(sub.Last(), x.memberPath(subject, sub.Child(0)))
	}
	if last := n.Last(); last.Role() != "type" {
		x.designate(last, subject)
	}
}

// memberPath follows A.B from a value.
func (x *extractor) memberPath(of exprID, path node) exprID {
	if path.Kind() == "member_access_expression" {
		of = x.memberPath(of, path.Child(0))
	}
	name := lastName(path)
	return x.Refer(facts.References, x.Member(of, nameOf(name)), name.Start())
}

// query binds the range variables of "from a in b select c".
func (x *extractor) query(n node) exprID {
	x.Open()
	defer x.Close()
	var selected exprID
	for clause := range n.Children() {
		switch clause.Kind() {
		case "from_clause", "join_clause":
			name := clause.Child(0)
			if name.Role() == "type" {
				name = name.Next()
			}
			element := x.typeOr(clause.Field("type"), x.elementOf(x.value(name.Next()), "GetEnumerator"))
			x.designate(name, element)
			x.designate(clause.Find("join_into_clause").Child(0), x.generic("IEnumerable", element))
			for key := name.Next().Next(); key.Exists(); key = key.Next() {
				x.value(key)
			}
		case "let_clause":
			x.designate(clause.Child(0), x.value(clause.Last()))
		case "select_clause":
			selected = x.value(clause.Last())
		case "group_clause":
			selected = x.generic("IGrouping", x.value(clause.Last()), x.value(clause.Child(0)))
		case "identifier": // after "into"
			x.designate(clause, selected)
		default:
			x.children(clause)
		}
	}
	return x.generic("IEnumerable", selected)
}
