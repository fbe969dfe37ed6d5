package typescript

import "github.com/diffwake/diffwake/graph/internal/facts"

func (x *extractor) statements(parent node) {
	for n := range parent.Children() {
		x.statement(n)
	}
}

func (x *extractor) statement(n node) {
	switch n.Kind() {
	case "expression_statement":
		x.expressionStatement(n)
	case "return_statement":
		if value := n.Child(0); value.Exists() {
			x.returned(x.expression(value, x.result.wanted))
		}
	case "statement_block", "switch_body", "for_statement":
		outer := x.openBlock()
		x.hoist(n)
		x.statements(n)
		x.closeBlock(outer)
	case "if_statement":
		x.ifStatement(n)
	case "for_in_statement":
		x.forIn(n)
	case "while_statement":
		x.value(n.Field("condition"))
		x.assuming(n.Field("condition"), true, func() { x.statement(n.Field("body")) })
	case "catch_clause":
		outer := x.openBlock()
		x.destructure(n.Field("parameter"), unknown, x.bindName)
		x.statement(n.Field("body"))
		x.closeBlock(outer)
	case "switch_case", "switch_default":
		outer := len(x.narrowings)
		x.statements(n)
		x.narrowings = x.narrowings[:outer]
	case "try_statement", "finally_clause", "else_clause", "do_statement", "switch_statement", "labeled_statement",
		"throw_statement", "with_statement", "ERROR":
		x.statements(n)
	case "import_statement":
		x.importStatement(n)
	case "export_statement":
		x.exportStatement(n)
	default:
		if !x.declaration(n, siteOf(n, 0)) {
			x.value(n)
		}
	}
}

func (x *extractor) expressionStatement(n node) {
	inner := n.Child(0)
	switch {
	case inner.Kind() == "internal_module":
		x.namespace(inner, siteOf(n, 0))
	case inner.Kind() == "assignment_expression" && x.declaringAssignment(inner, siteOf(n, 0)):
	default:
		x.value(inner)
	}
}

func (x *extractor) ifStatement(n node) {
	condition, then, otherwise := n.Field("condition"), n.Field("consequence"), n.Field("alternative")
	x.value(condition)
	x.assuming(condition, true, func() { x.statement(then) })
	if otherwise.Exists() {
		x.assuming(condition, false, func() { x.statement(otherwise) })
	}
	if leaves(then) {
		x.narrow(condition, false)
	} else if leaves(otherwise) {
		x.narrow(condition, true)
	}
}

// leaves reports whether a statement ends by jumping elsewhere.
func leaves(n node) bool {
	switch n.Kind() {
	case "return_statement", "throw_statement", "continue_statement", "break_statement":
		return true
	case "statement_block", "else_clause":
		return leaves(n.Last())
	}
	return false
}

func (x *extractor) forIn(n node) {
	over, item := x.value(n.Field("right")), x.text
	if n.Has("of") {
		item = x.iterated(over, iteratorMember)
		if n.Has("await") {
			item = x.First(x.iterated(over, streamMember), x.await(item))
		}
	}
	outer := x.openBlock()
	if n.Field("kind").Exists() {
		x.destructure(n.Field("left"), item, x.bindName)
	} else {
		x.destructure(n.Field("left"), item, x.assignName)
	}
	x.statement(n.Field("body"))
	x.closeBlock(outer)
}

// localVariable walks a declarator inside a function or block.
func (x *extractor) localVariable(declarator node, constant bool, doc comment) {
	name, initial := declarator.Field("name"), declarator.Field("value")
	declared, annotated := x.annotation(declarator.Field("type"), doc)
	value := x.expression(initial, declared)
	switch {
	case annotated:
		value = declared
	case constant:
	case name.Kind() == "identifier" && (!initial.Exists() || x.Expr(value).Op == facts.OpNothing):
		x.defineEvolving(name.Text())
		return
	default:
		value = x.Deduced(value)
	}
	x.destructure(name, value, x.defineName)
}
