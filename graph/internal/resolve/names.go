package resolve

import (
	"iter"
	"slices"
	"sync"
	"sync/atomic"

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

// A commonName is one that many files mention, like Run. A large diff asks about
// each of its many owners in turn, so after a few searches its references are
// sorted by target once, instead of being resolved for every search.
type commonName struct {
	listed   []int32
	searches atomic.Int32
	once     sync.Once
	files    map[Symbol][]int32
}

const (
	commonFiles   = 32
	fewSymbols    = 64
	plainSearches = 3
)

// filesMentioning returns at least the files in which a name means one of the sought symbols.
func (s *searcher) filesMentioning(name string) []int32 {
	p, term := s.program, facts.Mentions.Term(name)
	if len(s.sought) > fewSymbols {
		return p.tree.snapshot.Listed(term)
	}
	c := p.common.Get(name, func() *commonName { return &commonName{listed: p.tree.snapshot.Listed(term)} })
	if len(c.listed) < commonFiles || c.searches.Add(1) <= plainSearches {
		return c.listed
	}
	c.once.Do(func() { c.files = p.filesByTarget(name, c.listed) })
	var files []int32
	for symbol := range s.sought {
		files = append(files, c.files[symbol]...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (p *Program) filesByTarget(name string, listed []int32) map[Symbol][]int32 {
	var filing sync.Mutex
	files := map[Symbol][]int32{}
	p.parallel(len(listed), func(e *evaluator, i int) {
		u := p.units[listed[i]]
		for at, end := u.Facts().Keyed(name); at < end; at++ {
			e.targets = e.resolve(u, &u.facts.Refs[at], e.targets).Targets
			filing.Lock()
			for _, t := range e.targets {
				files[t.Symbol] = append(files[t.Symbol], u.File)
			}
			filing.Unlock()
		}
	})
	return files
}
