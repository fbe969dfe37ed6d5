package diffimpact

import (
	"context"
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph"
)

// meantToSatisfy tells an implementation from a type that has the methods by
// chance, or that has dropped an optional hook. Structural conformance is not
// declared, so this goes by what the code names together.
func (a *analysis) meantToSatisfy(t, iface graph.Node) bool {
	if a.namedTogether(t, iface) {
		return true
	}
	if a.droppedAll(t, iface) {
		return false
	}
	before, oldInterface := a.counterpart(t, a.Base), a.counterpart(iface, a.Base)
	servesAnother := slices.ContainsFunc(relatives(a.Base, before, true), func(other graph.Node) bool {
		now := a.counterpart(other, a.Head)
		return now != none && now != iface && now.Symbol().Kind == "interface" && a.namedTogether(t, now)
	})
	return !servesAnother && (len(iface.Members()) > 1 || len(relatives(a.Base, oldInterface, false)) <= commonShape)
}

// commonShape is how many types may satisfy a one-method interface before that looks like chance.
const commonShape = 8

func (a *analysis) droppedAll(t, iface graph.Node) bool {
	kept := func(required graph.Node) bool {
		return !slices.ContainsFunc(a.changes, func(c Change) bool {
			return c.Kind == Removed && c.Before.Name() == required.Name() && a.topOf(c).After == t
		})
	}
	return len(iface.Members()) > 0 && !slices.ContainsFunc(iface.Members(), kept)
}

// namedTogether reports whether some code has a value of a type at hand, and a
// place for the interface.
func (a *analysis) namedTogether(t, iface graph.Node) bool {
	handlers := a.handlers(iface)
	for user := range a.handlers(t) {
		if handlers[user] && user.TopLevel() != t {
			return true
		}
	}
	return false
}

// handlers returns the code that names a type, or uses a function or a field whose signature does.
func (a *analysis) handlers(t graph.Node) map[graph.Node]bool {
	if a.handled[t] == nil {
		silent := func(n graph.Node) bool { return !strings.Contains(n.Symbol().Signature, t.Name()) }
		written := graph.Filter{Relations: []graph.Relation{graph.Calls, graph.References, graph.UsesType}}
		steps, _ := a.Head.Walk(context.Background(), graph.Walk{From: []graph.Node{t}, Depth: 2, Stop: silent, Filter: written})
		a.handled[t] = map[graph.Node]bool{}
		for _, step := range steps {
			if !step.Dispatch {
				a.handled[t][step.Node] = true
			}
		}
	}
	return a.handled[t]
}
