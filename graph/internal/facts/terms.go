package facts

import "slices"

// A Term is a hashed name under which the index lists a file. Terms may
// collide, so they only ever find candidates.
type Term uint32

// Role is why a file is listed under a name.
type Role int

// Roles.
const (
	Mentions    Role = iota // it has a reference with that key
	Inherits                // it extends, implements or renames that name
	Declares                // it declares a symbol of that name
	Requires                // it declares an abstract member of that name
	ExtendsType             // it adds members to a type of that name
)

// Term returns the term for a name in this role.
func (r Role) Term(name string) Term { return Term(HashToken(name, int(r))) }

// Terms returns the file's terms, sorted.
func (f *File) Terms() []Term {
	var terms []Term
	for i, r := range f.Refs {
		if i == 0 || r.Key != f.Refs[i-1].Key {
			terms = append(terms, Mentions.Term(f.names[r.Key]))
		}
		if r.Inherits() {
			terms = append(terms, Inherits.Term(f.names[r.Key]))
		}
	}
	for id := 1; id < len(f.Decls); id++ {
		switch d := &f.Decls[id]; {
		case d.Kind == Extension:
			terms = append(terms, ExtendsType.Term(d.Name))
		case d.IsSymbol() && d.Is(Abstract) && !d.Kind.IsType():
			terms = append(terms, Declares.Term(d.Name), Requires.Term(d.Name))
		case d.IsSymbol():
			terms = append(terms, Declares.Term(d.Name))
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// Inherits reports whether a search for subtypes must look at the reference.
func (r *Ref) Inherits() bool {
	return r.Relation == Extends || r.Relation == Implements || r.Alias != 0
}
