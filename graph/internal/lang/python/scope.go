package python

import (
	"slices"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

type scopeKind uint8

const (
	moduleScope scopeKind = iota
	classScope
	functionScope
)

// A scope is a module, class body or function being read. The variables of a
// function are the Builder's locals; those of the others are declarations.
type scope struct {
	kind  scopeKind
	decl  declID
	outer *scope
	// class is the class that this is the body of, or that a method belongs to.
	class *class
	// static says that the method receives the class.
	static bool
	// comprehensions counts those that are open.
	comprehensions int

	globals, nonlocals []string
	// probed are the members that hasattr has asked about.
	probed []string
	// declared holds the types of annotated variables.
	declared map[string]exprID
	// paths are the attributes and outer names that code here has narrowed.
	paths map[string]tracked
	// writes lists the assignments to locals, in order.
	writes []write
	// jumps counts break and continue statements.
	jumps int

	// result is the annotated type that the function returns.
	result          exprID
	returns, yields []exprID
	deferred        []*function
}

// A tracked path keeps its narrowed value in the local named key. That holds for as long
// as the path's text still evaluates to original.
type tracked struct {
	key      string
	original exprID
}

type write struct {
	name  string
	value exprID
}

// running returns the nearest function or module.
func (s *scope) running() *scope {
	for s.kind == classScope {
		s = s.outer
	}
	return s
}

// lookup returns what a name means here, and whether it is a local variable.
func (x *extractor) lookup(name string) (value exprID, local bool) {
	s := x.scope
	value, local = x.Local(name)
	if s.kind == classScope && (!local || s.comprehensions == 0) {
		if _, ok := x.members[member{s.decl, name}]; ok {
			return x.nameIn(s.decl, name), false
		}
	}
	if local && !s.isGlobal(name) {
		return value, true
	}
	return x.Name(name), false
}

// isBuiltinHere reports whether nothing in this file hides a built-in name.
func (x *extractor) isBuiltinHere(name string) bool {
	if !isBuiltin(name) {
		return false
	}
	_, imported := x.imports[name]
	_, declared := x.members[member{facts.Root, name}]
	return !x.IsLocal(name) && !imported && !declared
}

func (x *extractor) nameIn(scope declID, name string) exprID {
	x.Scope = scope
	e := x.Name(name)
	x.Scope = facts.Root
	return e
}

func (x *extractor) setLocal(name string, value exprID) {
	s := x.scope
	if !x.InBlock(name) && !slices.Contains(s.nonlocals, name) {
		x.Bind(name, x.Nothing())
	}
	x.Assign(name, value)
	if s.comprehensions == 0 {
		s.writes = append(s.writes, write{name, value})
	}
}

// mergeWrites lets locals also hold what was assigned since a mark, for places
// that control can reach from the middle of a block.
func (x *extractor) mergeWrites(writes []write) {
	for _, w := range writes {
		if now, ok := x.Local(w.name); ok {
			x.Assign(w.name, x.Union(now, w.value))
		}
	}
}

// captured returns what the function's variables hold at this point.
func (x *extractor) captured(s *scope) []write {
	var values []write
	seen := make(map[string]bool, len(s.writes))
	for _, w := range s.writes {
		if !seen[w.name] {
			seen[w.name] = true
			value, _ := x.Local(w.name)
			values = append(values, write{w.name, value})
		}
	}
	return values
}

// runClosures reads the functions that a function defines. Each sees what the
// variables held at its definition, or were given later.
func (x *extractor) runClosures(s *scope) {
	for _, f := range s.deferred {
		x.Isolate(func() {
			later := s.writes[f.writesBefore:]
			for _, w := range later {
				x.Assign(w.name, x.Nothing())
			}
			for _, w := range f.captured {
				x.Assign(w.name, w.value)
			}
			x.mergeWrites(later)
			x.body(f)
		})
	}
}

// narrowed returns what is known here about a path beyond its original value.
func (x *extractor) narrowed(text string, original exprID) exprID {
	if len(x.scope.paths) > 0 {
		if p, ok := x.scope.paths[text]; ok && p.original == original {
			if value, ok := x.Local(p.key); ok {
				return value
			}
		}
	}
	return original
}

// track returns the local that holds a path's narrowed value.
func (x *extractor) track(text string, original exprID) string {
	s := x.scope
	p, ok := s.paths[text]
	if !ok || !x.IsLocal(p.key) || p.original != original {
		if s.paths == nil {
			s.paths = map[string]tracked{}
		}
		p = tracked{text + ".", original}
		s.paths[text] = p
		x.Bind(p.key, original)
	}
	return p.key
}

func (s *scope) isGlobal(name string) bool { return slices.Contains(s.globals, name) }
