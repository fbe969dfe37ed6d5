package rust

import (
	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

func (e *extractor) trait(n node, a attributes, in holder) {
	e.declareType(n, n.Field("body"), facts.Trait, a, in, func(id facts.DeclID) {
		e.self = e.This(id, 0)
		bases := e.bounds(n.Field("bounds"), facts.Extends)
		e.Decl(id).Bases = e.List(bases...)
		e.items(n.Field("body"), holder{id: id, member: true, flags: e.Decl(id).Flags & facts.Exported})
	})
}

func (e *extractor) impl(n node, a attributes, in holder) {
	target, trait, body := n.Field("type"), n.Field("trait"), n.Field("body")
	name := nameOf(lastName(target))
	switch target.Kind() {
	case "array_type":
		name = "Slice"
	case "tuple_type", "unit_type", "function_type":
		name = "Tuple"
	}
	id := e.DeclareIn(in.id, facts.Decl{Name: name, Kind: facts.Extension, Flags: in.flags&facts.Local | a.flags()}, facts.Span{Whole: e.rangeOf(n)})
	outer, associated := e.self, e.associated
	e.within(id, func() {
		e.typeParams(n)
		blanket := e.IsLocal(name)
		e.self, e.associated = e.typeOf(target), map[string]expr{}
		if !e.inRules {
			e.SetUnderlying(id, e.self)
		}
		members := holder{id: id, member: true}
		if trait.Exists() {
			members.suffix = "<" + lang.Unspaced(trait.Text()) + ">"
			members.flags = facts.Exported | facts.Overriding
			// What is implemented for &T only passes on to T.
			if !isStandardTrait(lastName(trait).Text()) && (!blanket || target.Kind() == "type_identifier") && !e.declares(name) {
				members.flags |= facts.Extending
			}
		}
		// Associated types come first, since any member may name them.
		attributed(body, func(n node, a attributes) {
			if n.Kind() == "type_item" {
				id := e.alias(n, a, members)
				e.associated[e.Decl(id).Name] = e.Decl(id).Underlying
			}
		})
		if trait.Exists() && !n.Has("!") {
			members.trait = e.implement(id, trait)
			if blanket && target.Kind() == "type_identifier" {
				e.lendDefaults(lastName(trait).Text(), in.id)
			}
		}
		attributed(body, func(n node, a attributes) {
			if n.Kind() != "type_item" {
				e.item(n, a, members)
			}
		})
	})
	e.self, e.associated = outer, associated
}

// lendDefaults gives a blanket impl's types the default methods of a trait declared beside it.
func (e *extractor) lendDefaults(trait string, scope facts.DeclID) {
	for id := range e.File.Decls {
		d := &e.File.Decls[id]
		if parent := e.Decl(d.Parent); d.Kind == facts.Method && !d.Is(facts.Abstract) && parent.Kind == facts.Trait && parent.Name == trait && parent.Parent == scope {
			d.Flags |= facts.Extending
			d.Underlying = e.self
		}
	}
}

// declares reports whether the file has declared a type of a name so far.
func (e *extractor) declares(name string) bool {
	for id := len(e.File.Decls) - 1; id > 0; id-- {
		if d := &e.File.Decls[id]; d.Kind.IsType() && d.Name == name && d.Kind != facts.TypeParam {
			return true
		}
	}
	return false
}

func (e *extractor) implement(block facts.DeclID, trait node) expr {
	promised := e.namedType(trait, facts.Implements)
	if associated := yieldedBy(lastName(trait).Text()); associated != "" {
		promised = e.Instance(e.Named(promised), e.associated[associated])
	}
	e.Decl(block).Interfaces = e.List(promised)
	return promised
}
