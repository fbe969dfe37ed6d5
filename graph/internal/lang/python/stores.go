package python

import (
	"slices"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// A store collects what a variable or field is given.
type store struct {
	declared exprID
	// values has one entry for each function that assigns, in order.
	values []exprID
	last   *scope
}

func (x *extractor) storeOf(id declID) *store {
	s := x.stores[id]
	if s == nil {
		s = &store{}
		x.stores[id] = s
	}
	return s
}

func (x *extractor) declareType(id declID, declared exprID) {
	if s := x.storeOf(id); s.declared == unknown {
		s.declared = declared
	}
}

func (x *extractor) store(id declID, value exprID) {
	d := x.Decl(id)
	if !d.Kind.IsStorage() || d.Kind == facts.Property || x.Expr(value).Op <= facts.OpNothing || x.mentions(value, d.Name) {
		return
	}
	s := x.storeOf(id)
	if last := len(s.values) - 1; s.last == x.scope {
		s.values[last] = x.Union(s.values[last], value)
	} else {
		s.values, s.last = append(s.values, value), x.scope
	}
}

// mentions reports whether a value may depend on a name. Such a value would make
// a cycle. It gives up on large values, which the resolver still guards against.
func (x *extractor) mentions(value exprID, name string) bool {
	budget := 64
	var search func(id exprID) bool
	search = func(id exprID) bool {
		if budget--; id == unknown || budget < 0 {
			return false
		}
		e := x.Expr(id)
		own := e.Op == facts.OpName && declID(e.Number) == x.scope.decl || e.Op == facts.OpName && x.scope.class == nil ||
			e.Op == facts.OpMember && x.undeduced(e.A).Op == facts.OpThis
		return own && x.File.Name(e.Name) == name || search(e.A) || search(e.B) || slices.ContainsFunc(x.File.List(e.List), search)
	}
	return search(value)
}

func (x *extractor) settleStores() {
	// In order, so that equal sources give equal facts.
	for id := range declID(len(x.File.Decls)) {
		switch s := x.stores[id]; {
		case s == nil:
		case s.declared != unknown:
			x.SetValue(id, s.declared)
		case len(s.values) > 0:
			x.SetValue(id, x.Deduced(x.First(s.values...)))
		}
	}
}
