package graph

import (
	"context"
	"slices"
	"sync"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/resolve"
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
	files := len(g.program.Units())
	t := traversal{graph: g, sieve: w.Filter.sieve(), positions: make([][]int32, files), found: make([]*fileSteps, files)}
	for _, n := range w.From {
		t.offer(Step{Node: n, Confidence: Exact})
	}
	t.closeLevel()
	starts := len(t.steps)
	for _, edge := range w.Leftovers {
		t.offer(Step{Node: edge.To, Confidence: Exact}.along(edge, edge.From))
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
	found     []*fileSteps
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

func (s Step) weight() int { return Edge{Confidence: s.Confidence, Dispatch: s.Dispatch}.weight() }

// offer keeps a step if it is new or surer. The steps to one node are offered in
// a fixed order, so the outcome does not depend on scheduling.
func (t *traversal) offer(s Step) {
	switch position := t.position(s.Node); {
	case *position == 0:
		t.steps = append(t.steps, s)
		*position = int32(len(t.steps))
	case int(*position) > t.closed && s.weight() < t.steps[*position-1].weight():
		t.steps[*position-1] = s
	}
}

// along returns the step that follows an edge from this one.
func (s Step) along(edge Edge, to Node) Step {
	return Step{
		Node: to, Parent: s.Node, Depth: s.Depth + 1, Relation: edge.Relation, Line: edge.Line,
		Confidence: weakest(s.Confidence, edge.Confidence), Dispatch: s.Dispatch || edge.Dispatch,
	}
}

func nodesOf(steps []Step) []Node {
	nodes := make([]Node, len(steps))
	for i, s := range steps {
		nodes[i] = s.Node
	}
	return nodes
}

// stepBack searches for the whole frontier at once. Most references in a wide
// walk belong to symbols that are reached already, and are never resolved.
func (t *traversal) stepBack(frontier []Step) {
	if len(frontier) == 0 {
		return
	}
	g := t.graph
	slices.SortStableFunc(frontier, func(a, b Step) int { return a.weight() - b.weight() })
	// Files are searched in parallel, so each collects its own steps.
	var listing sync.Mutex
	var found []*fileSteps
	t.graph.program.Search(resolve.Search{
		Symbols: symbolsOf(nodesOf(frontier)), Dispatch: true, First: true,
		Skip: func(u *resolve.Unit, owner facts.DeclID) bool {
			if t.positions[u.File] != nil && t.positions[u.File][owner] != 0 && int(t.positions[u.File][owner]) <= t.closed {
				return true
			}
			best := t.found[u.File].of(owner)
			return best != nil && best.weight() <= frontier[0].weight()
		},
		Visit: func(use resolve.Use) {
			if !t.sieve.takesUse(use) {
				return
			}
			if t.found[use.Unit.File] == nil {
				t.found[use.Unit.File] = &fileSteps{file: use.Unit.File, positions: make([]int32, len(use.Unit.Facts().Decls))}
				listing.Lock()
				found = append(found, t.found[use.Unit.File])
				listing.Unlock()
			}
			edge := g.edgeOf(use, frontier[use.Target].Node)
			t.found[use.Unit.File].offer(use.Reference().Owner, frontier[use.Target].along(edge, edge.From))
		},
	})
	for _, file := range found {
		for _, step := range file.steps {
			t.offer(step)
		}
		t.found[file.file] = nil
	}
	for _, from := range frontier {
		for _, edge := range g.unwritten(from.Node, t.sieve) {
			t.offer(from.along(edge, edge.From))
		}
	}
}

// fileSteps holds the best step so far to each declaration of one file.
type fileSteps struct {
	file      int32
	steps     []Step
	positions []int32
}

func (f *fileSteps) of(owner facts.DeclID) *Step {
	if f == nil || f.positions[owner] == 0 {
		return nil
	}
	return &f.steps[f.positions[owner]-1]
}

func (f *fileSteps) offer(owner facts.DeclID, s Step) {
	if best := f.of(owner); best == nil {
		f.steps = append(f.steps, s)
		f.positions[owner] = int32(len(f.steps))
	} else if s.weight() < best.weight() {
		*best = s
	}
}

func (t *traversal) stepForward(frontier []Step) {
	g := t.graph
	for _, edge := range g.outgoing(nodesOf(frontier), t.sieve) {
		from := t.steps[*t.position(edge.From)-1]
		t.offer(from.along(edge, edge.To))
		if edge.Relation != Calls || edge.direct || t.sieve.doubt == Exact.doubt() {
			continue
		}
		for _, overrider := range g.nodes(g.program.Overriders(edge.To.symbol)) {
			if t.sieve.covers(overrider.symbol.Unit) {
				edge.Dispatch, edge.Confidence = true, weakest(edge.Confidence, Inferred)
				t.offer(from.along(edge, overrider))
			}
		}
	}
}
