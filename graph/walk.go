package graph

import (
	"context"
	"slices"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// A Walk is a breadth-first traversal.
type Walk struct {
	From []Node
	// Leftovers are further first steps: references that remain in this graph
	// although their target, a node of another, is gone.
	Leftovers []Edge
	// Forward follows what symbols use, through dispatch too. Otherwise the
	// walk follows who uses them, which is their impact.
	Forward bool
	// Depth limits the steps; zero is no limit.
	Depth  int
	Filter Filter
	// Stop, if set, names nodes that are reached but not gone beyond.
	Stop func(Node) bool
}

// A Step is how a walk reached a node, by the surest of the shortest ways.
type Step struct {
	Node Node
	// Parent is one step nearer to the start.
	Parent Node
	Depth  int
	// Confidence is that of the weakest edge on the way, and Dispatch says
	// that some edge on it is one.
	Confidence Confidence
	Dispatch   bool
	// Relation and Line are those of the last edge.
	Relation Relation
	Line     int
}

// Walk returns the nodes that a walk reaches, by depth and then in order. It
// leaves out those that it starts from, and fails only when ctx ends.
func (g *Graph) Walk(ctx context.Context, w Walk) ([]Step, error) {
	t := traversal{graph: g, sieve: w.Filter.sieve(), positions: make([][]int32, len(g.program.Units()))}
	for _, n := range w.From {
		t.offer(Step{Node: n, Confidence: Exact})
	}
	t.closeLevel()
	starts := len(t.steps)
	for _, edge := range w.Leftovers {
		t.follow(Step{Node: edge.To, Confidence: Exact}, edge, edge.From)
	}
	for first, depth := 0, 1; (first < t.closed || depth == 1) && (w.Depth == 0 || depth <= w.Depth); depth++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		frontier := slices.Clone(t.steps[first:t.closed])
		if w.Stop != nil && depth > 1 {
			frontier = slices.DeleteFunc(frontier, func(s Step) bool { return w.Stop(s.Node) })
		}
		if first = t.closed; w.Forward {
			t.stepForward(frontier)
		} else {
			t.stepBack(frontier)
		}
		t.closeLevel()
	}
	return t.steps[starts:], nil
}

type traversal struct {
	graph *Graph
	sieve *sieve
	steps []Step
	// closed counts the steps of finished levels, which no longer change.
	closed int
	// positions holds, by file and declaration, one more than a node's index in steps.
	positions [][]int32
}

func (t *traversal) position(n Node) *int32 {
	u := n.symbol.Unit
	if t.positions[u.File] == nil {
		t.positions[u.File] = make([]int32, len(u.Facts().Decls))
	}
	return &t.positions[u.File][n.symbol.ID]
}

func (t *traversal) closeLevel() {
	level := t.steps[t.closed:]
	slices.SortFunc(level, func(a, b Step) int { return a.Node.Compare(b.Node) })
	for i, s := range level {
		*t.position(s.Node) = int32(t.closed + i + 1)
	}
	t.closed = len(t.steps)
}

func (s *Step) weight() int { return Edge{Confidence: s.Confidence, Dispatch: s.Dispatch}.weight() }

// offer keeps a step if it is new or better. Parents come in order, and one
// parent's edges in any, so the outcome does not depend on scheduling.
func (t *traversal) offer(s Step) {
	position := t.position(s.Node)
	if *position == 0 {
		t.steps = append(t.steps, s)
		*position = int32(len(t.steps))
		return
	}
	if int(*position) <= t.closed {
		return
	}
	old := &t.steps[*position-1]
	earlier := s.Line < old.Line || s.Line == old.Line && s.Relation < old.Relation
	if s.weight() < old.weight() || s.weight() == old.weight() && s.Parent == old.Parent && earlier {
		*old = s
	}
}

func (t *traversal) follow(from Step, edge Edge, to Node) {
	t.offer(Step{
		Node: to, Parent: from.Node, Depth: from.Depth + 1, Relation: edge.Relation, Line: edge.Line,
		Confidence: weakest(from.Confidence, edge.Confidence), Dispatch: from.Dispatch || edge.Dispatch,
	})
}

func nodesOf(steps []Step) []Node {
	nodes := make([]Node, len(steps))
	for i, s := range steps {
		nodes[i] = s.Node
	}
	return nodes
}

func (t *traversal) stepBack(frontier []Step) {
	t.graph.program.Prepare(symbolsOf(nodesOf(frontier)))
	for _, from := range frontier {
		settled := func(file int32, owner facts.DeclID) bool {
			if t.positions[file] == nil || t.positions[file][owner] == 0 {
				return false
			}
			position := int(t.positions[file][owner])
			return position <= t.closed || t.steps[position-1].Parent != from.Node && t.steps[position-1].weight() <= from.weight()
		}
		t.graph.incoming(from.Node, t.sieve, settled, func(edge Edge) { t.follow(from, edge, edge.From) })
	}
}

func (t *traversal) stepForward(frontier []Step) {
	g := t.graph
	for _, edge := range g.outgoing(nodesOf(frontier), t.sieve) {
		from := t.steps[*t.position(edge.From)-1]
		t.follow(from, edge, edge.To)
		if edge.Relation != Calls || edge.direct || t.sieve.doubt == Exact.doubt() {
			continue
		}
		for _, overrider := range g.nodes(g.program.Overriders(edge.To.symbol)) {
			if t.sieve.covers(overrider.symbol.Unit) {
				edge.Dispatch, edge.Confidence = true, weakest(edge.Confidence, Inferred)
				t.follow(from, edge, overrider)
			}
		}
	}
}
