package resolve

import (
	"cmp"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// A Use is a reference to one of the symbols that were searched for.
type Use struct {
	Unit *Unit
	// Ref indexes the unit's references, and Target the symbols.
	Ref, Target int
	Relation    facts.Relation
	Inferred    bool
	// Dispatch says that the reference names a member that the symbol overrides.
	Dispatch bool
}

// Reference returns the use's reference.
func (u Use) Reference() *facts.Ref { return &u.Unit.facts.Refs[u.Ref] }

// A Search inverts resolution: it finds the files that mention some symbols'
// names and resolves those references forwards, on all cores.
//
// Its functions are called concurrently, but for any one unit in turn and in an
// order that depends only on the symbols.
type Search struct {
	Symbols []Symbol
	// Dispatch also finds the uses of what the symbols override. With First, such
	// a use is given only for the first of the symbols that it may reach.
	Dispatch, First bool
	// Skip, if set, spares the work for a unit's references by one owner.
	Skip  func(u *Unit, owner facts.DeclID) bool
	Visit func(Use)
}

// sought is a declaration whose references a search wants.
type sought struct {
	// position is its place among the symbols, or -1.
	position int
	// overriders are the places of the symbols that override it.
	overriders []int
}

type searcher struct {
	Search
	program *Program
	sought  map[Symbol]*sought
	owners  []Symbol // of the symbols that override something
	done    map[string]bool

	naming sync.Mutex
	names  []string // still to be searched
}

// Search runs a search.
func (p *Program) Search(search Search) {
	s := &searcher{Search: search, program: p, sought: make(map[Symbol]*sought, len(search.Symbols)), done: map[string]bool{}}
	overridden := make([][]Symbol, len(s.Symbols))
	if s.Dispatch {
		s.owners = make([]Symbol, len(s.Symbols))
		p.parallel(len(s.Symbols), func(e *evaluator, i int) {
			if overridden[i] = e.overridden(s.Symbols[i]); len(overridden[i]) > 0 {
				s.owners[i] = e.ownerOf(s.Symbols[i])
			}
		})
	}
	for position, symbol := range s.Symbols {
		s.seek(symbol).position = position
		for _, member := range overridden[position] {
			base := s.seek(member)
			base.overriders = append(base.overriders, position)
		}
		for _, class := range p.constructedThrough(symbol) {
			s.seek(class)
		}
	}
	// A renaming import can only be found by the name before it, so this takes rounds.
	for len(s.names) > 0 {
		s.round()
	}
}

func (s *searcher) seek(symbol Symbol) *sought {
	if s.sought[symbol] == nil {
		s.sought[symbol] = &sought{position: -1}
		for _, name := range namesOf(symbol) {
			s.name(name)
		}
	}
	return s.sought[symbol]
}

func (s *searcher) name(name string) {
	s.naming.Lock()
	defer s.naming.Unlock()
	if !s.done[name] {
		s.done[name], s.names = true, append(s.names, name)
	}
}

// constructedThrough returns the classes by whose names a constructor is called.
func (p *Program) constructedThrough(s Symbol) []Symbol {
	if !slices.Contains(s.rules().Constructors, s.Decl().Name) || s.ID == facts.Root {
		return nil
	}
	if class := p.Owner(s); class.inProject() {
		return append(p.Subtypes(class), class)
	}
	return nil
}

// namesOf returns the keys under which a symbol is used, unless it is renamed.
func namesOf(s Symbol) []string {
	switch d := s.Decl(); {
	case s.ID == facts.Root:
		stem, _, _ := strings.Cut(path.Base(s.Unit.Path), ".")
		return []string{facts.ModuleKey, stem, path.Base(path.Dir(s.Unit.Path))}
	case d.Kind.IsType() && !s.rules().CallsConvert:
		return []string{d.Name, facts.NewKey}
	case d.Kind < facts.Test:
		return []string{d.Name}
	}
	return nil
}

func (s *searcher) round() {
	names := s.names
	s.names = nil
	slices.Sort(names)
	var mentions []uint64 // a file, then a name
	for i, name := range names {
		for _, file := range s.program.tree.snapshot.Listed(facts.Mentions.Term(name)) {
			mentions = append(mentions, uint64(file)<<32|uint64(i))
		}
	}
	slices.Sort(mentions)
	var starts []int
	for i, mention := range mentions {
		if i == 0 || mention>>32 != mentions[i-1]>>32 {
			starts = append(starts, i)
		}
	}
	starts = append(starts, len(mentions))
	s.program.parallel(len(starts)-1, func(e *evaluator, i int) {
		for _, mention := range mentions[starts[i]:starts[i+1]] {
			s.scan(e, s.program.units[mention>>32], names[uint32(mention)])
		}
	})
}

func (s *searcher) scan(e *evaluator, u *Unit, name string) {
	f := u.Facts()
	var last *facts.Ref
	var buffer [4]Target
	targets, resolved := buffer[:0], 0
	for at, end := f.Keyed(name); at < end; at++ {
		ref := &f.Refs[at]
		skipped := s.Skip != nil && s.Skip(u, ref.Owner)
		if skipped && ref.Alias == 0 {
			continue
		}
		if last == nil || !f.SameMeaning(ref, last) {
			targets, last = e.resolve(u, ref, targets).Targets, ref
			resolved++
		}
		for _, t := range targets {
			wanted := s.sought[t.Symbol]
			if wanted != nil && ref.Alias != 0 {
				s.name(f.Name(ref.Alias))
			}
			if wanted != nil && !skipped {
				s.found(e, Use{Unit: u, Ref: at, Target: wanted.position, Relation: t.Relation, Inferred: t.Inferred}, t, wanted.overriders)
			}
		}
	}
	s.program.resolved.Add(int64(resolved))
}

func (s *searcher) found(e *evaluator, use Use, t Target, overriders []int) {
	if use.Target >= 0 {
		s.Visit(use)
	}
	if t.Direct || use.Relation != facts.Calls && use.Relation != facts.References {
		return
	}
	use.Dispatch, use.Inferred = true, true
	for _, use.Target = range overriders {
		if e.mayReceive(t.Receiver, s.owners[use.Target]) {
			if s.Visit(use); s.First {
				return
			}
		}
	}
}

// Uses returns the uses of some symbols, by symbol and then in order.
func (p *Program) Uses(symbols []Symbol, dispatch bool) (uses []Use) {
	var collecting sync.Mutex
	p.Search(Search{Symbols: symbols, Dispatch: dispatch, Visit: func(use Use) {
		collecting.Lock()
		defer collecting.Unlock()
		uses = append(uses, use)
	}})
	slices.SortStableFunc(uses, func(a, b Use) int { return cmp.Or(a.Target-b.Target, int(a.Unit.File-b.Unit.File), a.Ref-b.Ref) })
	return uses
}

// Unresolved returns the references that have a symbol's name, are in its
// language's family, and might mean anything.
func (p *Program) Unresolved(symbol Symbol) []Use {
	if symbol.ID == facts.Root {
		return nil
	}
	name, family := symbol.Decl().Name, symbol.Unit.family
	return family.unresolved.Get(name, func() []Use {
		files := p.tree.snapshot.Listed(facts.Mentions.Term(name))
		found := make([][]Use, len(files))
		p.parallel(len(files), func(e *evaluator, i int) {
			u := p.units[files[i]]
			if u.family != family {
				return
			}
			for at, end := u.Facts().Keyed(name); at < end; at++ {
				ref := &u.facts.Refs[at]
				if ref.Relation != facts.Renames && ref.Flags&facts.Implicit == 0 && e.resolve(u, ref, nil).Status == Unknown {
					found[i] = append(found[i], Use{Unit: u, Ref: at, Relation: ref.Relation})
				}
			}
		})
		return slices.Concat(found...)
	})
}

// Work counts the files whose facts were needed and the references that searches resolved.
func (p *Program) Work() (files, references int) { return int(p.loaded.Load()), int(p.resolved.Load()) }

// parallel runs work for each index on all cores.
func (p *Program) parallel(count int, work func(e *evaluator, i int)) {
	var next atomic.Int64
	worker := func() {
		e := p.evaluator()
		defer e.release()
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			work(e.fresh(), i)
		}
	}
	var group conc.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		group.Go(worker)
	}
	worker()
	group.Wait()
}
