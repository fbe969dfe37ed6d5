package resolve

import (
	"iter"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// A Use is a reference to some symbol. It holds no pointer, since there can be
// millions.
type Use struct {
	File, Ref int32
	Owner     facts.DeclID
	Relation  facts.Relation
	Inferred  bool
	// Dispatch says that the reference names a member that the symbol overrides.
	Dispatch bool
	direct   bool
	// The receiver's type, where a dispatch depends on it; else Root.
	receiverFile int32
	receiver     facts.DeclID
}

// search inverts resolution. It finds the files that mention a name, resolves
// those references forwards, and files each under its target. Every name is
// done once, whichever symbols and traversals ask for it.
type search struct {
	sync.Mutex
	done     map[string]bool
	incoming [][][]Use // by file, then by declaration
	unknown  map[string][]Use
	aliases  map[Symbol][]string
	prepared map[Symbol][]Symbol // to the members that each overrides
	resolved int
}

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

// Prepare finds the uses of many symbols in one parallel batch, so that Uses
// has nothing left to do for them.
func (p *Program) Prepare(symbols []Symbol) {
	p.search.Lock()
	defer p.search.Unlock()
	p.prepare(symbols)
}

func (p *Program) prepare(symbols []Symbol) {
	s := &p.search
	if s.done == nil {
		s.done, s.unknown, s.aliases, s.prepared = map[string]bool{}, map[string][]Use{}, map[Symbol][]string{}, map[Symbol][]Symbol{}
		s.incoming = make([][][]Use, len(p.units))
	}
	symbols = slices.DeleteFunc(slices.Clone(symbols), func(symbol Symbol) bool { _, ok := s.prepared[symbol]; return ok })
	if len(symbols) == 0 {
		return
	}
	overridden := make([][]Symbol, len(symbols))
	p.parallel(len(symbols), func(e *evaluator, i int) { overridden[i] = e.overridden(symbols[i]) })
	var carriers []Symbol
	for i, symbol := range symbols {
		s.prepared[symbol] = overridden[i]
		carriers = append(append(carriers, p.carriers(symbol)...), overridden[i]...)
	}
	for p.resolveNames(p.namesOf(carriers)) {
		// A renaming import can only be found by the name before it.
		carriers = slices.DeleteFunc(carriers, func(c Symbol) bool { return len(s.aliases[c]) == 0 })
	}
}

// carriers returns the symbols by whose names a symbol can be used.
func (p *Program) carriers(s Symbol) []Symbol {
	if !slices.Contains(s.rules().Constructors, s.Decl().Name) || s.ID == facts.Root {
		return []Symbol{s}
	}
	class := p.Owner(s)
	if !class.inProject() {
		return []Symbol{s}
	}
	return append([]Symbol{s, class}, p.Subtypes(class)...)
}

// namesOf returns the keys, not yet searched, under which symbols may be used.
func (p *Program) namesOf(symbols []Symbol) []string {
	var names []string
	add := func(name string) {
		if !p.search.done[name] {
			p.search.done[name] = true
			names = append(names, name)
		}
	}
	for _, s := range symbols {
		switch d := s.Decl(); {
		case s.ID == facts.Root:
			stem, _, _ := strings.Cut(path.Base(s.Unit.Path), ".")
			add(facts.ModuleKey)
			add(stem)
			add(path.Base(path.Dir(s.Unit.Path)))
		case d.Kind.IsType() && !s.rules().CallsConvert:
			add(d.Name)
			add(facts.NewKey)
		case d.Kind < facts.Test:
			add(d.Name)
		}
		for _, alias := range p.search.aliases[s] {
			add(alias)
		}
	}
	return names
}

// finding is one outcome of resolving a file's references.
type finding struct {
	use    Use
	target Symbol // zero if unknown
}

// resolveNames files every reference with one of the keys. It reports whether there were keys.
func (p *Program) resolveNames(names []string) bool {
	if len(names) == 0 {
		return false
	}
	byFile := map[int32][]string{}
	var files []int32
	for _, name := range names {
		for _, file := range p.tree.snapshot.Listed(facts.Mentions.Term(name)) {
			if byFile[file] == nil {
				files = append(files, file)
			}
			byFile[file] = append(byFile[file], name)
		}
	}
	var filing sync.Mutex
	p.parallel(len(files), func(e *evaluator, i int) {
		u := p.units[files[i]]
		resolved := e.resolveKeyed(u, byFile[u.File])
		filing.Lock()
		defer filing.Unlock()
		p.search.resolved += resolved
		for _, f := range e.findings {
			p.search.file(u, f)
		}
	})
	return true
}

// resolveKeyed leaves its findings in the evaluator and counts the references.
func (e *evaluator) resolveKeyed(u *Unit, names []string) (count int) {
	f := u.Facts()
	e.findings = e.findings[:0]
	var r Resolution
	for _, name := range names {
		first, end := f.Keyed(name)
		count += end - first
		for at := first; at < end; at++ {
			ref := &f.Refs[at]
			if at == first || !f.SameMeaning(ref, &f.Refs[at-1]) {
				r = e.resolve(u, ref, r.Targets)
			}
			use := Use{File: u.File, Ref: int32(at), Owner: ref.Owner, Relation: ref.Relation}
			if r.Status == Unknown && ref.Relation != facts.Renames && ref.Flags&facts.Implicit == 0 {
				e.findings = append(e.findings, finding{use: use})
			}
			for _, t := range r.Targets {
				use.Relation, use.Inferred, use.direct, use.receiver = t.Relation, t.Inferred, t.Direct, facts.Root
				if t.Receiver.inProject() {
					use.receiverFile, use.receiver = t.Receiver.Unit.File, t.Receiver.ID
				}
				e.findings = append(e.findings, finding{use, t.Symbol})
			}
		}
	}
	return count
}

func (s *search) file(from *Unit, f finding) {
	ref := &from.facts.Refs[f.use.Ref]
	if f.target.Unit == nil {
		name := from.facts.Name(ref.Key)
		s.unknown[name] = append(s.unknown[name], f.use)
		return
	}
	if alias := from.facts.Name(ref.Alias); alias != "" && !slices.Contains(s.aliases[f.target], alias) {
		s.aliases[f.target] = append(s.aliases[f.target], alias)
	}
	file := f.target.Unit.File
	if s.incoming[file] == nil {
		s.incoming[file] = make([][]Use, len(f.target.Unit.facts.Decls))
	}
	s.incoming[file][f.target.ID] = append(s.incoming[file][f.target.ID], f.use)
}

func (s *search) usesOf(symbol Symbol) []Use {
	if byDecl := s.incoming[symbol.Unit.File]; byDecl != nil {
		return byDecl[symbol.ID]
	}
	return nil
}

// Uses calls visit for each use of a symbol, in no fixed order: first those
// that name it, then those that may reach it by dispatch. Uses that want
// rejects are skipped before any work is spent on them. Neither function may
// search.
func (p *Program) Uses(symbol Symbol, want func(Use) bool, visit func(Use)) {
	p.search.Lock()
	defer p.search.Unlock()
	overridden, ok := p.search.prepared[symbol]
	if !ok {
		p.prepare([]Symbol{symbol})
		overridden = p.search.prepared[symbol]
	}
	for _, use := range p.search.usesOf(symbol) {
		if want(use) {
			visit(use)
		}
	}
	if len(overridden) == 0 {
		return
	}
	e := p.evaluator()
	defer e.release()
	owner := e.ownerOf(symbol)
	for _, member := range overridden {
		for _, use := range p.search.usesOf(member) {
			use.Dispatch, use.Inferred = true, true
			if !use.direct && (use.Relation == facts.Calls || use.Relation == facts.References) && want(use) && e.mayReceive(use, owner) {
				visit(use)
			}
		}
	}
}

// Unresolved returns the references that have a symbol's name, are in its
// language's family, and might mean anything.
func (p *Program) Unresolved(symbol Symbol) []Use {
	p.search.Lock()
	defer p.search.Unlock()
	p.prepare([]Symbol{symbol})
	return slices.DeleteFunc(slices.Clone(p.search.unknown[symbol.Decl().Name]), func(use Use) bool {
		return p.units[use.File].family != symbol.Unit.family
	})
}

// Resolved counts the references that reverse searches have resolved so far.
func (p *Program) Resolved() int {
	p.search.Lock()
	defer p.search.Unlock()
	return p.search.resolved
}
