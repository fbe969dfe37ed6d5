package rust

import "github.com/diffwake/diffwake/graph/internal/facts"

// block returns the value of a block's last statement. Items in it get a scope of their own.
func (e *extractor) block(n node) (value expr) {
	outer := e.Scope
	for child := range n.Children() {
		if isItem(child.Kind()) {
			e.Scope = e.DeclareIn(outer, facts.Decl{Kind: facts.Namespace, Flags: facts.Hidden}, facts.Span{})
			break
		}
	}
	e.Open()
	attributed(n, func(child node, a attributes) {
		if isItem(child.Kind()) {
			e.item(child, a, holder{id: e.Scope})
		} else {
			value = e.value(child)
		}
	})
	e.Close()
	e.Scope = outer
	return value
}

func (e *extractor) let(n node) {
	value := e.annotated(n.Field("type"), e.value(n.Field("value")))
	e.value(n.Field("alternative"))
	e.bind(n.Field("pattern"), value)
}

// assign gives a type to a variable that was declared without one, or as None.
func (e *extractor) assign(n node) {
	left, value := n.Field("left"), e.value(n.Field("right"))
	held, isLocal := e.variable(left)
	switch {
	case isLocal && (held == facts.Unknown || e.Expr(held).Op == facts.OpNothing):
		e.Assign(nameOf(left), e.Deduced(value))
	case left.Kind() != "identifier" || e.macroDepth == 0: // else it may name a macro's argument
		e.value(left)
	}
}

func (e *extractor) conditional(n node) expr {
	e.Open()
	e.value(n.Field("condition"))
	e.value(n.Field("body"))
	value := e.value(n.Field("consequence"))
	e.Close()
	return e.First(value, e.value(n.Field("alternative")))
}

// maxArms is how many arms of a match are asked for its type, which they all share.
const maxArms = 6

func (e *extractor) match(n node) expr {
	matched := e.value(n.Field("value"))
	var results []expr
	for arm := range n.Field("body").Children() {
		e.Open()
		e.bind(arm.Field("pattern"), matched)
		if value := e.value(arm.Field("value")); len(results) < maxArms && e.Expr(value).Op != facts.OpNothing {
			results = append(results, value)
		}
		e.Close()
	}
	return e.First(results...)
}
