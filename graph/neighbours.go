package graph

import (
	"cmp"
	"slices"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/resolve"
)

// user returns the symbol that a reference belongs to. Those of an extension
// block belong to the type that it extends, or else to the file.
func (g *Graph) user(u *resolve.Unit, owner facts.DeclID) resolve.Symbol {
	s := resolve.Symbol{Unit: u, ID: owner}
	if s.Decl().Kind != facts.Extension {
		return s
	}
	if t := g.program.Extended(s); t.Unit == u && t.Decl().IsSymbol() {
		return t
	}
	return resolve.Symbol{Unit: u}
}

func (g *Graph) edgeOf(use resolve.Use, to Node) Edge {
	ref := use.Reference()
	return Edge{
		From: g.node(g.user(use.Unit, ref.Owner)), To: to, Relation: relations[use.Relation],
		Confidence: confidenceOf(use.Inferred), Line: int(ref.Line), Dispatch: use.Dispatch,
	}
}

func (s *sieve) takesUse(use resolve.Use) bool {
	return s.takes(use.Relation, use.Inferred) && s.covers(use.Unit)
}

// unwritten returns the edges to a node that no resolved reference gives:
// guesses, overrides and structural conformance.
func (g *Graph) unwritten(to Node, s *sieve) (edges []Edge) {
	if s.doubt >= Heuristic.doubt() && s.relations[facts.Calls] {
		for _, use := range g.guessed(to) {
			guess := g.edgeOf(use, to)
			guess.Confidence = Heuristic
			edges = append(edges, guess)
		}
	}
	if s.relations[facts.Overrides] {
		for _, from := range g.nodes(g.program.Overriders(to.symbol)) {
			edges = append(edges, overriding(from, to))
		}
	}
	if s.takes(facts.Implements, true) {
		for _, from := range g.nodes(g.program.Satisfiers(to.symbol)) {
			edges = append(edges, satisfying(from, to))
		}
	}
	return slices.DeleteFunc(edges, func(e Edge) bool { return e.Confidence.doubt() > s.doubt || !s.covers(e.From.symbol.Unit) })
}

func (g *Graph) guessed(to Node) []resolve.Use {
	return slices.DeleteFunc(slices.Clone(g.program.Unresolved(to.symbol)), func(use resolve.Use) bool {
		return !slices.Contains(g.program.Guesses(use.Unit, use.Reference()), to.symbol)
	})
}

func overriding(from, to Node) Edge {
	parent, ok := to.Parent()
	structural := !ok || parent.decl().Is(facts.Structural)
	return Edge{From: from, To: to, Relation: Overrides, Confidence: confidenceOf(structural), Line: int(from.decl().Line)}
}

func satisfying(from, to Node) Edge {
	return Edge{From: from, To: to, Relation: Implements, Confidence: Inferred, Line: int(from.decl().Line)}
}

// Incoming returns the uses of any of the nodes, in order of path and line,
// with those that may reach them by dispatch.
func (g *Graph) Incoming(nodes []Node, filter Filter) []Edge {
	var edges []Edge
	s := filter.sieve()
	for _, use := range g.program.Uses(symbolsOf(nodes), true) {
		if s.takesUse(use) {
			edges = append(edges, g.edgeOf(use, nodes[use.Target]))
		}
	}
	for _, n := range nodes {
		edges = append(edges, g.unwritten(n, s)...)
	}
	return tidyEdges(edges)
}

// Unresolved counts the references that have the name of one of the nodes and
// an unknown target, and how many of them are Heuristic edges to it.
func (g *Graph) Unresolved(nodes []Node) (references, guesses int) {
	counted := map[*facts.Ref]bool{}
	for _, n := range nodes {
		for _, use := range g.program.Unresolved(n.symbol) {
			counted[use.Reference()] = true
		}
		guesses += len(g.guessed(n))
	}
	return len(counted), guesses
}

// Outgoing returns what any of the nodes use, in order of path and line.
func (g *Graph) Outgoing(nodes []Node, filter Filter) []Edge {
	return g.outgoing(nodes, filter.sieve())
}

func (g *Graph) outgoing(nodes []Node, s *sieve) []Edge {
	var edges []Edge
	byUnit := map[*resolve.Unit]map[facts.DeclID]bool{}
	for _, n := range nodes {
		if byUnit[n.symbol.Unit] == nil {
			byUnit[n.symbol.Unit] = map[facts.DeclID]bool{}
		}
		byUnit[n.symbol.Unit][n.symbol.ID] = true
		if s.relations[facts.Overrides] {
			for _, to := range g.nodes(g.program.Overridden(n.symbol)) {
				edges = append(edges, overriding(n, to))
			}
		}
		if s.relations[facts.Implements] {
			for _, to := range g.nodes(g.program.Satisfied(n.symbol)) {
				edges = append(edges, satisfying(n, to))
			}
		}
	}
	for u, owners := range byUnit {
		for i := range u.Facts().Refs {
			ref := &u.Facts().Refs[i]
			if from := g.user(u, ref.Owner); owners[from.ID] {
				edges = g.appendResolved(edges, g.node(from), ref, s)
			}
		}
	}
	return tidyEdges(slices.DeleteFunc(edges, func(e Edge) bool { return e.Confidence.doubt() > s.doubt || !s.covers(e.To.symbol.Unit) }))
}

func (g *Graph) appendResolved(edges []Edge, from Node, ref *facts.Ref, s *sieve) []Edge {
	resolution := g.program.Resolve(from.symbol.Unit, ref)
	for _, t := range resolution.Targets {
		if s.relations[t.Relation] {
			edges = append(edges, Edge{From: from, To: g.node(t.Symbol), Relation: relations[t.Relation], Confidence: confidenceOf(t.Inferred), Line: int(ref.Line), direct: t.Direct})
		}
	}
	if resolution.Status == resolve.Unknown && s.relations[facts.Calls] && s.doubt >= Heuristic.doubt() {
		for _, guess := range g.program.Guesses(from.symbol.Unit, ref) {
			edges = append(edges, Edge{From: from, To: g.node(guess), Relation: Calls, Confidence: Heuristic, Line: int(ref.Line)})
		}
	}
	return edges
}

// tidyEdges sorts edges and keeps the most confident of those that differ in nothing else.
func tidyEdges(edges []Edge) []Edge {
	identity := func(a, b Edge) int {
		if a.From.symbol.Unit != b.From.symbol.Unit {
			return a.From.Compare(b.From)
		}
		if a.Line != b.Line {
			return a.Line - b.Line
		}
		return cmp.Or(a.From.Compare(b.From), a.To.Compare(b.To), cmp.Compare(a.Relation, b.Relation))
	}
	slices.SortFunc(edges, func(a, b Edge) int {
		if order := identity(a, b); order != 0 {
			return order
		}
		return a.weight() - b.weight()
	})
	return slices.CompactFunc(edges, func(a, b Edge) bool { return identity(a, b) == 0 })
}

// weight orders edges from the surest and plainest.
func (e Edge) weight() int {
	if e.Dispatch {
		return 2*e.Confidence.doubt() + 1
	}
	return 2 * e.Confidence.doubt()
}
