package java

import (
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// A project needs no manifest: files name their own packages.
type project struct{ lang.Flat }

// Choose keeps, of the classes of one name, those nearest to their user in the
// tree of folders. Other code takes one from the tests only for want of another.
func (project) Choose(from string, candidates []lang.Candidate) []lang.Candidate {
	if len(candidates) < 2 {
		return candidates
	}
	inTests := isTestFile(from)
	nearness := func(c lang.Candidate) int {
		if !inTests && isTestFile(c.Path) {
			return -1
		}
		shared := 0
		for shared < min(len(from), len(c.Path)) && from[shared] == c.Path[shared] {
			shared++
		}
		return strings.Count(from[:shared], "/")
	}
	best := nearness(slices.MaxFunc(candidates, func(a, b lang.Candidate) int { return nearness(a) - nearness(b) }))
	return slices.DeleteFunc(candidates, func(c lang.Candidate) bool { return nearness(c) < best })
}

// Hides keeps from other packages what is neither public nor protected, and
// what is protected from files that extend nothing.
func (project) Hides(from, to lang.Candidate) bool {
	d := &to.File.Decls[to.ID]
	if from.File.Package == to.File.Package || to.ID == facts.Root || d.Is(facts.Local) || to.File.Decls[d.Parent].Is(facts.Dynamic) {
		return false
	}
	if !d.Is(facts.Exported) {
		return true
	}
	header, _, _ := strings.Cut(d.Signature, "(")
	return slices.Contains(strings.Fields(header), "protected") && !extendsAny(from.File)
}

func extendsAny(f *facts.File) bool {
	return slices.ContainsFunc(f.Decls, func(d facts.Decl) bool {
		bases := f.List(d.Bases)
		return len(bases) > 0 && f.Expr(f.Named(bases[0])).Op != facts.OpBuiltin
	})
}
