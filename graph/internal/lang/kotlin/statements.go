package kotlin

func (x *extractor) children(n node) {
	for child := range n.Children() {
		x.value(child)
	}
}

// block reads statements in a scope of their own, and returns the value of the last.
func (x *extractor) block(n node, wanted exprID) (value exprID) {
	x.Open()
	x.blocks++
	for child := range parts(n) {
		value = x.expression(child, wanted)
	}
	x.blocks--
	x.Close()
	return value
}

func (x *extractor) statement(n node, wanted exprID) exprID {
	switch n.Kind() {
	case "statements", "control_structure_body":
		return x.block(n, wanted)
	case "class_declaration", "object_declaration", "companion_object", "object_literal":
		return x.classDeclaration(n)
	case "if_expression":
		return x.conditional(n, wanted)
	case "when_expression":
		return x.when(n, wanted)
	case "try_expression":
		value := x.block(n.Find("statements"), wanted)
		for handler := range n.Children() {
			if handler.Kind() != "statements" {
				x.handler(handler)
			}
		}
		return x.Deduced(value)
	case "jump_expression":
		x.block(n, x.wanted)
		return x.Nothing()
	case "function_declaration":
		x.function(n)
	case "type_alias":
		x.typeAlias(n)
	case "property_declaration":
		x.localVariable(n)
	case "assignment":
		x.assignment(n)
	case "for_statement":
		x.loop(n)
	case "annotation", "file_annotation":
		x.annotation(n)
	default:
		if isType(n) {
			return x.typeOf(n)
		}
		x.children(n)
	}
	return unknown
}

func (x *extractor) handler(n node) {
	x.Open()
	x.Bind(nameOf(n.Find("simple_identifier")), x.typeOf(typeIn(n)))
	x.block(n.Find("statements"), unknown)
	x.Close()
}

func (x *extractor) loop(n node) {
	x.Open()
	variable := n.Find("variable_declaration").Or(n.Find("multi_variable_declaration"))
	x.bindPattern(variable, x.Member(x.value(after(n, "in")), itemMember))
	x.block(n.Find("control_structure_body"), unknown)
	x.Close()
}

func (x *extractor) conditional(n node, wanted exprID) exprID {
	condition, alternative := after(n, "("), after(n, "else")
	x.Open()
	x.value(condition)
	value := unknown
	if consequence := n.Find("control_structure_body"); consequence != alternative {
		value = x.block(consequence, wanted)
	}
	x.Close()
	if condition.Has("!is") && value == x.Nothing() { // what follows has passed the test
		x.narrow(condition.Child(0), x.typeOf(condition.Last()))
	}
	return x.Union(value, x.block(alternative, wanted))
}

func (x *extractor) when(n node, wanted exprID) exprID {
	x.Open()
	defer x.Close()
	header := n.Find("when_subject")
	_, subject := ends(header)
	if variable := header.Find("variable_declaration"); variable.Exists() {
		x.localVariable(header)
		subject = variable.Child(0)
	} else {
		x.value(subject)
	}
	var values []exprID
	for entry := range n.OfKind("when_entry") {
		x.Open()
		for part := range entry.Children() {
			if test := part.Find("type_test"); test.Has("is") && entry.Count() == 2 {
				x.narrow(subject, x.typeOf(test.Last()))
			} else if value := x.expression(part, wanted); part.Kind() == "control_structure_body" {
				values = append(values, value)
			}
		}
		x.Close()
	}
	return x.Union(values...)
}
