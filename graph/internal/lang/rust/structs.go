package rust

import (
	"strconv"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// declareType declares a type with its parameters and derives, and reads its body with Self set.
func (e *extractor) declareType(n, body node, kind facts.Kind, a attributes, in holder, read func(id facts.DeclID)) {
	id := e.declare(n, body, kind, a, in)
	outer, associated := e.self, e.associated
	e.within(id, func() {
		params := e.typeParams(n)
		e.SetTypeParams(id, params)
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
			case word.Kind() != "identifier" || !lang.IsCapitalised(name):
			case name == "Clone" || name == "Default" || name == "Ord":
				traits = append(traits, e.Builtin(name))
			case !isPlainDerive(name):
				// It probably implements the trait of its name, and may add anything.
				e.Decl(id).Flags |= facts.Dynamic
				traits = append(traits, e.Deduced(e.Instance(e.derived(word))))
			}
		}
	}
	e.Decl(id).Interfaces = e.List(traits...)
}

// derived returns the path that ends in a word of a derive list.
func (e *extractor) derived(word node) (path expr) {
	for n := range word.Parent().All() {
		switch {
		case n.Kind() == "::":
		case n.Kind() != "identifier":
			path = facts.Unknown
		case path == facts.Unknown:
			path = e.Name(n.Text())
		default:
			path = e.Member(e.As(facts.AsType, path), n.Text())
		}
		if n == word {
			break
		}
	}
	return path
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
	return body.Absent()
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
			id := e.declare(n, n.Absent(), facts.Field, a, in)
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
			if kind == facts.Constant && body.Exists() && e.Decl(enum).TypeParams != 0 {
				e.payloads(enum, id)
			}
		})
	})
}

// payloads gives a generic enum a hidden field for each position of a variant,
// so that a pattern gets its type with the enum's arguments filled in.
func (e *extractor) payloads(enum, variant facts.DeclID) {
	for i, param := range e.File.List(e.Expr(e.Decl(variant).Value).List) {
		d := facts.Decl{Name: payload(e.Decl(variant).Name, i), Kind: facts.Field, Flags: facts.Local, Value: e.Expr(param).A}
		e.DeclareIn(enum, d, facts.Span{})
	}
}

func payload(variant string, position int) string { return variant + "." + strconv.Itoa(position) }
