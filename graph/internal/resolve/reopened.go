package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// qualified returns the types and constants of a name that any file declares in a type or namespace.
func (p *Program) qualified(f *family, outer, name string) []Symbol {
	return f.constants.Get(name, func() map[string][]Symbol {
		byOuter := map[string][]Symbol{}
		for s := range p.Declared(name) {
			if d := s.Decl(); s.Unit.family == f && (d.Kind.IsType() || d.Kind == facts.Constant) {
				outer := s.Unit.facts.Qualified(d.Parent)
				byOuter[outer] = append(byOuter[outer], s)
			}
		}
		return byOuter
	})[outer]
}

// openings returns the parts of a reopened type. The first is the one outside
// tests, in a file named after it, if there is one.
func (p *Program) openings(t Symbol) []Symbol {
	d := t.Decl()
	parts := slices.Clone(p.qualified(t.Unit.family, t.Unit.facts.Qualified(d.Parent), d.Name))
	parts = slices.DeleteFunc(parts, func(s Symbol) bool { return !s.Decl().Is(facts.Partial) })
	distance := func(s Symbol) (n int) {
		if stem, _, _ := strings.Cut(path.Base(s.Unit.Path), "."); !strings.EqualFold(strings.ReplaceAll(stem, "_", ""), d.Name) {
			n++
		}
		if isTest := s.Unit.Language.IsTestFile; isTest != nil && isTest(s.Unit.Path) {
			n += 2
		}
		return n
	}
	slices.SortStableFunc(parts, func(a, b Symbol) int { return distance(a) - distance(b) })
	return parts
}

// inOpenings looks for a free name in the types around, then in the ancestors of the innermost.
// A name that makes an ancestor is looked up from a Namespace, which leaves those out.
func (e *evaluator) inOpenings(u *Unit, scope facts.DeclID, q query, t *trail) *value {
	var innermost *value
	inherits := u.facts.Decls[scope].Kind != facts.Namespace
	for ; scope != facts.Root; scope = u.facts.Decls[scope].Parent {
		var found *value
		if kind := u.facts.Decls[scope].Kind; kind.IsType() {
			this := e.ownInstance(e.program.whole(Symbol{u, scope}))
			found, innermost = e.ownMember(this, this, q), orElse(innermost, this)
		} else if kind != facts.Namespace {
			found = e.inScope(u, scope, q, facts.Inward, t)
		}
		if found != nil {
			return found
		}
	}
	if innermost != nil && inherits {
		if found := e.inheritedMember(innermost, innermost, q, nil); found.kind > missingKind {
			return found
		}
	}
	return nil
}

// reopenedMembers corrects what the parts of a type show under a name: see lang.Rules.Reopens.
func (e *evaluator) reopenedMembers(found []*value, owner, receiver *value, q query) []*value {
	if constants := e.program.qualified(owner.unit.family, owner.unit.facts.Qualified(owner.decl), q.name); len(constants) > 0 {
		found = found[:0]
		for _, s := range constants {
			if whole := e.program.whole(s); e.sees(q.from, s.Unit) {
				found = append(found, declared(whole.Unit, whole.ID))
			}
		}
		return found
	}
	found = slices.DeleteFunc(found, func(v *value) bool {
		if v.kind != declaredKind {
			return false
		}
		switch d := v.declaration(); {
		case d.Kind == facts.Variable:
			return false
		case owner.is(promised):
			return !receiver.is(static) || d.Is(facts.Static) && !d.Is(facts.Virtual)
		case !receiver.is(static):
			return d.Is(facts.Static) && !d.Is(facts.Virtual)
		default: // what a trait has for itself is not inherited
			return !d.Is(facts.Static) || owner.declaration().Kind == facts.Trait && owner.symbol() != receiver.symbol()
		}
	})
	// Two files that define one member are seldom loaded together.
	return preferring(found, func(v *value) bool { return v.unit == q.from })
}
