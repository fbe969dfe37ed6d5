package diffimpact

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/diffwake/diffwake/graph"
)

// A Test is a test that reaches a change.
type Test struct {
	Node graph.Node
	// Via leads from the test to the change, with both ends.
	Via []graph.Node
	// Truncated says that the route has over 200 steps, and Via has
	// only the first ones and the change.
	Truncated bool
}

// maxRoute keeps a long chain of calls from being repeated for each of its tests.
const maxRoute = 200

// reach walks from an origin to any depth. Subjects and tests often start from
// the same nodes, and then share one walk.
func (a *analysis) reach(ctx context.Context, o origin) ([]graph.Step, error) {
	var ids []string
	for _, n := range o.nodes {
		ids = append(ids, n.ID())
	}
	for _, edge := range o.leftovers {
		ids = append(ids, edge.From.ID()+"\x00"+edge.To.ID())
	}
	slices.Sort(ids)
	key := strings.Join(ids, "\n")
	if steps, ok := a.walks[key]; ok {
		return steps, nil
	}
	steps, err := a.Head.Walk(ctx, graph.Walk{From: o.nodes, Leftovers: o.leftovers})
	a.walks[key] = steps
	return steps, err
}

// testsAmong maps each test to the reached node that it runs: itself, or a suite around it.
func testsAmong(steps []graph.Step) map[graph.Node]graph.Node {
	tests := map[graph.Node]graph.Node{}
	for _, step := range steps {
		for _, test := range step.Node.Tests() {
			if _, ok := tests[test]; !ok {
				tests[test] = step.Node
			}
		}
	}
	return tests
}

func (a *analysis) tests(ctx context.Context) ([]Test, error) {
	var all origin
	var steps []graph.Step
	for _, c := range a.changes {
		if c.After != none {
			all.nodes, steps = append(all.nodes, c.After), append(steps, graph.Step{Node: c.After})
		}
	}
	// An import that now leads elsewhere changes its users, though no declaration did.
	for _, before := range slices.SortedFunc(maps.Keys(a.leftovers), graph.Node.Compare) {
		all.leftovers = append(all.leftovers, a.leftovers[before]...)
	}
	reached, err := a.reach(ctx, all)
	if err != nil {
		return nil, err
	}
	parents := make(map[graph.Node]graph.Node, len(reached))
	for _, step := range reached {
		parents[step.Node] = step.Parent
	}
	origins := sync.OnceValue(func() map[graph.Node]graph.Node { return originsOf(reached) })
	runs := testsAmong(append(steps, reached...))
	tests := make([]Test, 0, len(runs))
	for _, test := range slices.SortedFunc(maps.Keys(runs), graph.Node.Compare) {
		via := make([]graph.Node, 0, 6)
		if runs[test] != test {
			via = append(via, test)
		}
		n := runs[test]
		for ; n != none && len(via) < maxRoute; n = parents[n] {
			via = append(via, n)
		}
		if n != none {
			via[maxRoute-1] = cmp.Or(origins()[n], n)
		}
		tests = append(tests, Test{test, via, n != none})
	}
	return tests, nil
}

// originsOf maps each node of a walk to the one that its route starts from.
func originsOf(steps []graph.Step) map[graph.Node]graph.Node {
	origins := make(map[graph.Node]graph.Node, len(steps))
	for _, step := range steps {
		origins[step.Node] = cmp.Or(origins[step.Parent], step.Parent)
	}
	return origins
}
