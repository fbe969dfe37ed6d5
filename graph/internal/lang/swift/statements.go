package swift

import "github.com/diffwake/diffwake/graph/internal/facts"

func (x *extractor) block(statements node) {
	x.Open()
	// A local function can be called before it is written.
	functions := map[int]declID{}
	for n := range statements.OfKind("function_declaration") {
		functions[n.Start()] = x.DeclareLocal(nameOf(n.Field("name")), facts.Function)
	}
	for n := range statements.Children() {
		switch n.Kind() {
		case "function_declaration":
			x.function(n, functions[n.Start()])
		case "class_declaration":
			x.typeDeclaration(n, facts.Hidden)
		case "typealias_declaration":
			x.alias(n, facts.Hidden)
		case "property_declaration":
			for _, v := range variablesIn(n) {
				x.pattern(v.pattern, x.variable(v), true)
			}
		default:
			x.value(n)
		}
	}
	x.Close()
}

// conditional walks if, guard and while. What a guard binds outlives it.
func (x *extractor) conditional(n node) {
	guard := n.Kind() == "guard_statement"
	if !guard {
		x.Open()
	}
	var clause []node
	inHeader := true
	for child := range n.All() {
		switch kind := child.Kind(); {
		case inHeader && (kind == "," && balanced(clause) || kind == "{" || kind == "else"):
			x.condition(clause)
			clause, inHeader = nil, kind == ","
		case inHeader && child.Start() > n.Start():
			clause = append(clause, child)
		case kind == "else" && !guard:
			x.Close()
			x.Open()
		case child.IsNamed():
			x.value(child)
		}
	}
	if !guard {
		x.Close()
	}
}

func balanced(tokens []node) bool {
	depth := 0
	for _, token := range tokens {
		switch token.Kind() {
		case "(":
			depth++
		case ")":
			depth--
		}
	}
	return depth == 0
}

// condition walks one clause, whose parts the grammar does not group.
func (x *extractor) condition(clause []node) {
	var written, value exprID
	binds, pattern := false, clause
	for i, n := range clause {
		switch n.Kind() {
		case "value_binding_pattern", "case":
			binds = true
		case "type_annotation":
			written = x.typeOf(n)
		case "=":
			pattern, value = clause[:i], x.Deduced(x.expression(n.Next(), written))
		}
	}
	if written != unknown {
		value = written
	}
	switch {
	case !binds:
		for _, n := range clause {
			if n.IsNamed() {
				x.value(n)
			}
		}
	case len(pattern) == len(clause): // if let name
		name := clause[len(clause)-1]
		x.Bind(nameOf(name), x.value(name))
	default:
		x.match(pattern, value, false)
	}
}

func (x *extractor) pattern(n node, value exprID, binds bool) {
	var parts []node
	for part := range n.All() {
		parts = append(parts, part)
	}
	if len(parts) == 0 && binds {
		x.Bind(nameOf(n), value)
	}
	x.match(parts, value, binds)
}

// match walks the parts of a pattern that a value is matched against.
func (x *extractor) match(parts []node, value exprID, binds bool) {
	for _, n := range parts {
		if n.Kind() == "as" {
			value = x.typeOf(typeAt(n.Next()))
		}
	}
	var enumCase exprID
	member, grouped, position := false, false, 0
	for i, n := range parts {
		switch kind := n.Kind(); {
		case kind == "value_binding_pattern":
			binds = true
		case kind == "as":
			return
		case kind == "type_annotation":
		case kind == ".":
			member = true
		case kind == "(":
			grouped = true
		case isType(n):
			value = x.typeOf(n)
		case kind == "simple_identifier" && member:
			enumCase, member = x.Member(x.ClassOf(value), nameOf(n)), false
			x.Refer(facts.References, enumCase, n.Start())
		case kind == "simple_identifier" && i+1 < len(parts) && parts[i+1].Kind() == ":":
		case kind == "simple_identifier" && binds:
			x.Bind(nameOf(n), value)
		case kind == "pattern" && enumCase != unknown:
			x.pattern(n, x.ParamOf(enumCase, position), binds)
			position++
		case kind == "pattern" && grouped:
			x.pattern(n, x.Part(value, "", position, 0), binds)
			position++
		case kind == "pattern":
			x.pattern(n, value, binds)
		case n.IsNamed() && binds:
			x.bindAll(n)
		case n.IsNamed():
			x.expression(n, value)
		}
	}
}

// bindAll hides the names in a pattern that the grammar read as an expression.
func (x *extractor) bindAll(n node) {
	for name := range n.Descendants() {
		if name.Kind() == "simple_identifier" {
			x.Bind(nameOf(name), unknown)
		}
	}
}

// matching walks a loop, a case or a catch, whose patterns are matched against a value.
func (x *extractor) matching(n node, value exprID) {
	x.Open()
	for child := range n.Children() {
		switch {
		case child.Kind() == "switch_pattern":
			x.pattern(child.Child(0), value, false)
		case child.Kind() == "pattern":
			x.pattern(child, value, n.Kind() == "for_statement")
		case child.Role() != "collection":
			x.value(child)
		}
	}
	x.Close()
}

// statement reports whether a node is one, and walks it if so.
func (x *extractor) statement(n node) bool {
	switch n.Kind() {
	case "statements":
		x.block(n)
	case "if_statement", "guard_statement", "while_statement":
		x.conditional(n)
	case "for_statement":
		x.matching(n, x.Take(x.value(n.Field("collection")), element))
	case "switch_statement":
		value := x.value(n.Child(0))
		for entry := range n.OfKind("switch_entry") {
			x.matching(entry, value)
		}
	case "catch_block":
		x.Open()
		x.Bind("error", unknown)
		x.matching(n, unknown)
		x.Close()
	case "control_transfer_statement":
		if n.Has("return") {
			x.expression(n.Child(0), x.result)
		} else if !n.Has("break") && !n.Has("continue") {
			x.children(n)
		}
	default:
		return false
	}
	return true
}
