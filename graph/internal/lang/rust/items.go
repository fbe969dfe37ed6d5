package rust

import (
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
		if name := n.Field("name"); in.trait != facts.Unknown {
			e.Refer(facts.Overrides, e.As(facts.AsCallee, e.Member(in.trait, nameOf(name))), e.at(name))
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

func (e *extractor) alias(n node, a attributes, in holder) facts.DeclID {
	in.flags &^= facts.Extending | facts.Overriding
	id := e.declare(n, n.Absent(), facts.Alias, a, in)
	e.within(id, func() {
		e.SetTypeParams(id, e.typeParams(n))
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
