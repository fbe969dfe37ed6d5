package rust

import (
	"strconv"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
	"github.com/diffwake/diffwake/graph/internal/syntax"
)

var isItem = lang.OneOf(`function_item function_signature_item struct_item union_item enum_item trait_item impl_item type_item
	const_item static_item mod_item foreign_mod_item use_declaration extern_crate_declaration macro_definition`)

func (e *extractor) items(list node, in holder) {
	attributed(list, func(n node, a attributes) { e.item(n, a, in) })
}

func (e *extractor) item(n node, a attributes, in holder) {
	switch n.Kind() {
	case "function_item", "function_signature_item":
		e.function(n, a, in)
	case "struct_item", "union_item":
		e.structure(n, a, in)
	case "enum_item":
		e.enum(n, a, in)
	case "trait_item":
		e.trait(n, a, in)
	case "impl_item":
		e.impl(n, a, in)
	case "type_item", "associated_type":
		e.alias(n, a, in)
	case "const_item", "static_item":
		e.constant(n, a, in)
	case "mod_item":
		e.module(n, a, in)
	case "foreign_mod_item":
		e.items(n.Field("body"), in)
	case "use_declaration":
		e.Ignore(e.withAttributes(n, a))
		e.use(n.Field("argument"), facts.Unknown, n.Has("visibility_modifier"))
	case "extern_crate_declaration":
		e.externCrate(n)
	case "macro_definition":
		e.macroRules(n, a, in)
	case "macro_invocation":
		e.itemMacro(n, in)
	case "expression_statement", syntax.Error:
		e.items(n, in)
	}
}

func (e *extractor) withAttributes(n node, a attributes) facts.Range {
	r := e.rangeOf(n)
	if len(a) > 0 {
		r.Start = e.at(a[0])
	}
	return r
}

func (e *extractor) function(n node, a attributes, in holder) {
	kind, body := facts.Function, n.Field("body")
	if in.member {
		kind = facts.Method
		if !body.Exists() {
			in.flags |= facts.Abstract
		}
	}
	id := e.declare(n, body, kind, a, in)
	e.within(id, func() {
		f := facts.Func{TypeParams: e.typeParams(n), Written: "()"}
		e.parameters(n.Field("parameters"), &f)
		if result := n.Field("return_type"); result.Exists() {
			f.Result, f.Written = e.typeOf(result), result.Text()
		}
		if strings.Contains(n.Find("function_modifiers").Text(), "async") {
			f.Written = "async " + f.Written
		}
		e.SetValue(id, e.Func(f))
		if in.member && f.Flags&facts.TakesSelf == 0 {
			e.Decl(id).Flags |= facts.Static
		}
		e.value(body)
	})
}

func (e *extractor) parameters(list node, f *facts.Func) {
	attributed(list, func(p node, a attributes) {
		pattern, written := p.Field("pattern"), p.Field("type")
		switch {
		case p.Kind() == "self_parameter" || pattern.Text() == "self":
			f.Flags |= facts.TakesSelf
			e.Bind("self", e.self)
		case p.Kind() == "variadic_parameter":
			f.Params = append(f.Params, e.Param("", facts.Unknown, "", facts.Variadic))
		default:
			if a.has("cfg") {
				f.Flags |= facts.Wrapped
			}
			t := e.typeOf(written)
			e.bind(pattern, t)
			f.Params = append(f.Params, e.Param(pattern.Text(), t, written.Text(), facts.PositionalOnly))
		}
	})
}

// declareType declares a type with its parameters and derives, and reads its body with Self set.
func (e *extractor) declareType(n, body node, kind facts.Kind, a attributes, in holder, read func(id facts.DeclID)) {
	id := e.declare(n, body, kind, a, in)
	outer, associated := e.self, e.associated
	e.within(id, func() {
		params := e.typeParams(n)
		e.Decl(id).TypeParams = e.List(params...)
		for i, param := range params {
			params[i] = e.Instance(param)
		}
		e.self, e.associated = e.Instance(e.DeclRef(id), params...), nil
		e.derive(id, a)
		read(id)
	})
	e.self, e.associated = outer, associated
}

func (e *extractor) derive(id facts.DeclID, a attributes) {
	var traits []expr
	for _, item := range a {
		if !strings.Contains(item.Text(), "derive(") {
			continue
		}
		for word := range item.Descendants() {
			switch name := word.Text(); {
			case word.Kind() != "identifier" || !capitalised(name):
			case name == "Clone" || name == "Default" || name == "Ord":
				traits = append(traits, e.Builtin(name))
			case !isPlainDerive(name):
				e.Decl(id).Flags |= facts.Dynamic
			}
		}
	}
	e.Decl(id).Interfaces = e.List(traits...)
}

func (e *extractor) structure(n node, a attributes, in holder) {
	body := n.Field("body")
	e.declareType(n, namedFields(body), facts.Struct, a, in, func(id facts.DeclID) {
		if !body.Exists() {
			// A unit struct is a value too.
			e.Decl(id).Flags |= facts.TypeOnly
			e.DeclareIn(in.id, facts.Decl{Name: e.Decl(id).Name, Kind: facts.Constant, Flags: facts.Local | facts.Importable, Value: e.self}, facts.Span{})
			return
		}
		if made := e.fields(body, holder{id: id}); n.Kind() == "struct_item" {
			e.SetValue(id, made)
		}
	})
}

// namedFields returns a body unless it is a tuple's, which is part of the header.
func namedFields(body node) node {
	if body.Kind() == "field_declaration_list" {
		return body
	}
	return node{}
}

// fields declares a struct's or a variant's fields, and returns its constructor.
func (e *extractor) fields(list node, in holder) expr {
	f := facts.Func{Result: e.self}
	attributed(list, func(n node, a attributes) {
		if a.has("cfg") {
			f.Flags |= facts.Wrapped
		}
		switch {
		case n.Kind() == "field_declaration":
			id := e.declare(n, node{}, facts.Field, a, in)
			e.within(id, func() { e.SetValue(id, e.typeOf(n.Field("type"))) })
			f.Params = append(f.Params, e.Param(e.Decl(id).Name, e.Decl(id).Value, n.Field("type").Text(), facts.KeywordOnly))
		case n.Role() == "type":
			name, t := strconv.Itoa(len(f.Params)), e.typeOf(n)
			e.DeclareIn(in.id, facts.Decl{Name: name, Kind: facts.Field, Flags: facts.Local, Value: t}, facts.Span{})
			f.Params = append(f.Params, e.Param(name, t, n.Text(), 0))
		}
	})
	return e.Func(f)
}

func (e *extractor) enum(n node, a attributes, in holder) {
	e.declareType(n, n.Field("body"), facts.Enum, a, in, func(enum facts.DeclID) {
		public := e.Decl(enum).Flags & facts.Exported
		attributed(n.Field("body"), func(variant node, a attributes) {
			if variant.Kind() != "enum_variant" {
				return
			}
			kind, body := facts.Constant, variant.Field("body")
			if namedFields(body).Exists() {
				kind = facts.Struct
			}
			id := e.declare(variant, namedFields(body), kind, a, holder{id: enum, flags: public | facts.Static})
			e.within(id, func() {
				e.value(variant.Field("value"))
				if e.SetValue(id, e.self); body.Exists() {
					e.SetValue(id, e.fields(body, holder{id: id, flags: public}))
				}
			})
		})
	})
}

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
		_, blanket := e.Local(name)
		e.self, e.associated = e.typeOf(target), map[string]expr{}
		if !e.inRules {
			e.SetUnderlying(id, e.self)
		}
		members := holder{id: id, member: true}
		if trait.Exists() {
			members.suffix = "<" + strings.Join(strings.Fields(trait.Text()), "") + ">"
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
			e.implement(id, trait)
		}
		attributed(body, func(n node, a attributes) {
			if n.Kind() != "type_item" {
				e.item(n, a, members)
			}
		})
	})
	e.self, e.associated = outer, associated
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

func (e *extractor) implement(block facts.DeclID, trait node) {
	promised := e.namedType(trait, facts.Implements)
	if associated := yieldedBy(lastName(trait).Text()); associated != "" {
		promised = e.Instance(e.Named(promised), e.associated[associated])
	}
	e.Decl(block).Interfaces = e.List(promised)
}

func (e *extractor) alias(n node, a attributes, in holder) facts.DeclID {
	in.flags &^= facts.Extending | facts.Overriding
	id := e.declare(n, node{}, facts.Alias, a, in)
	e.within(id, func() {
		params := e.typeParams(n)
		e.Decl(id).TypeParams = e.List(params...)
		if n.Kind() == "type_item" {
			e.SetUnderlying(id, e.typeOf(n.Field("type")))
		} else {
			e.SetUnderlying(id, e.allOf(e.bounds(n.Field("bounds"), facts.UsesType)))
		}
	})
	return id
}

func (e *extractor) constant(n node, a attributes, in holder) {
	kind := facts.Constant
	if n.Kind() == "static_item" {
		kind = facts.Variable
	}
	if n.Field("name").Text() == "_" {
		in.flags |= facts.Local
	}
	if in.flags &^= facts.Extending | facts.Overriding; in.member {
		in.flags |= facts.Static
	}
	id := e.declare(n, n.Field("value"), kind, a, in)
	e.within(id, func() {
		e.SetValue(id, e.typeOf(n.Field("type")))
		e.value(n.Field("value"))
	})
}
