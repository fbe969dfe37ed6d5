package resolve

import (
	"iter"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// Declared yields the symbols with a name.
func (p *Program) Declared(name string) iter.Seq[Symbol] { return p.listed(facts.Declares, name) }

func (p *Program) listed(role facts.Role, name string) iter.Seq[Symbol] {
	return func(yield func(Symbol) bool) {
		for _, file := range p.tree.snapshot.Listed(role.Term(name)) {
			u := p.units[file]
			for id := range u.Facts().Decls {
				if d := &u.facts.Decls[id]; d.Name == name && d.IsSymbol() && !yield(Symbol{u, facts.DeclID(id)}) {
					return
				}
			}
		}
	}
}
