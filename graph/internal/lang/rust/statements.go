package rust

import "github.com/diffwake/diffwake/graph/internal/facts"

// block returns the value of a block's last statement. Items in it get a scope of their own.
func (x *extractor) block(n node) (value exprID) {
	outer := x.Scope
	for child := range n.Children() {
		if isItem(child.Kind()) {
			x.Scope = x.DeclareIn(outer, facts.Decl{Kind: facts.Namespace, Flags: facts.Hidden}, facts.Span{})
			break
		}
	}
	x.Open()
	attributed(n, func(child node, a attributes) {
		if isItem(child.Kind()) {
			x.item(child, a, holder{id: x.Scope})
		} else {
			value = x.value(child)
		}
	})
	x.Close()
	x.Scope = outer
	return value
}

func (x *extractor) let(n node) {
	value := x.annotated(n.Field("type"), x.value(n.Field("value")))
	x.value(n.Field("alternative"))
	x.bind(n.Field("pattern"), value)
}

// assign gives a type to a variable that was declared without one, or as None.
func (x *extractor) assign(n node) {
	left, value := n.Field("left"), x.value(n.Field("right"))
	held, isLocal := x.variable(left)
	switch {
	case isLocal && (held == unknown || x.Expr(held).Op == facts.OpNothing):
		x.Assign(nameOf(left), x.Deduced(value))
	case left.Kind() != "identifier" || x.macroDepth == 0: // else it may name a macro's argument
		x.value(left)
	}
}

func (x *extractor) conditional(n node) exprID {
	x.Open()
	x.value(n.Field("condition"))
	x.value(n.Field("body"))
	value := x.value(n.Field("consequence"))
	x.Close()
	return x.First(value, x.value(n.Field("alternative")))
}

// maxArms is how many arms of a match are asked for its type, which they all share.
const maxArms = 6

func (x *extractor) match(n node) exprID {
	matched := x.value(n.Field("value"))
	var results []exprID
	for arm := range n.Field("body").Children() {
		x.Open()
		x.bind(arm.Field("pattern"), matched)
		if value := x.value(arm.Field("value")); len(results) < maxArms && x.Expr(value).Op != facts.OpNothing {
			results = append(results, value)
		}
		x.Close()
	}
	return x.First(results...)
}
