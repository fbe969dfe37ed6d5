package graph_test

import (
	"strings"
	"testing"

	"github.com/diffwake/diffwake/graph"
	"github.com/diffwake/diffwake/internal/fixture"
)

func TestAPanicStopsOnlyItsFile(t *testing.T) {
	graph.PanicOn(t, "Trap")
	g := fixture.Files{
		"a.go": "package p\n\nfunc Trap() {}\n",
		"b.go": "package p\n\nfunc Callee() {}\n",
		"c.go": "package p\n\nfunc Caller() { Callee() }\n",
	}.Graph(t, graph.OpenIndex(""))
	if f, _ := g.File("a.go"); f.Indexed || f.Problem != graph.Unparsable || !strings.Contains(f.Detail, "Trap") {
		t.Errorf("the file that panicked is %+v", f)
	}
	if edges := g.Incoming(g.Find("Callee"), graph.Filter{}); len(edges) != 1 || edges[0].From.Name() != "Caller" {
		t.Errorf("the other files give %q", edgeLines(edges))
	}
}
