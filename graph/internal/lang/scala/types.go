package scala

import (
	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// typeOf returns a value of a written type, and records the types that it uses.
func (x *extractor) typeOf(n node) exprID { return x.typeAs(n, facts.UsesType) }

func (x *extractor) typeAs(n node, relation facts.Relation) exprID {
	switch n.Kind() {
	case "type_identifier", "stable_type_identifier", "projected_type", "generic_type":
		named, args, at := x.namedType(n)
		x.Refer(relation, named, at)
		return x.Instance(named, args...)
	case "lazy_parameter_type", "repeated_parameter_type", "annotated_type":
		return x.typeAs(n.Child(0), relation)
	case "singleton_type":
		return x.path(n.Child(0))
	case "tuple_type":
		if n.Count() == 1 {
			return x.typeOf(n.Child(0))
		}
		return x.Tuple(x.types(n)...)
	case "compound_type":
		return x.All(x.types(n)...)
	case "function_type":
		var f facts.Func
		for _, param := range x.types(n.Field("parameter_types")) {
			f.Params = append(f.Params, x.Param("", param, "", 0))
		}
		f.Result, f.Flags = x.typeOf(n.Field("return_type")), facts.Lenient
		return x.Func(f)
	case "infix_type":
		left, right := x.typeOf(n.Field("left")), x.typeOf(n.Field("right"))
		switch n.Field("operator").Text() {
		case "|":
			return x.Union(left, right)
		case "&":
			return x.All(left, right)
		}
	case "type_lambda", "type_parameters": // their names are their own
	default:
		x.types(n)
	}
	return unknown
}

func (x *extractor) types(list node) []exprID { return list.Values(x.typeOf) }

// namedType splits a type into its name, its arguments and the offset of its last identifier.
func (x *extractor) namedType(n node) (named exprID, args []exprID, at int) {
	if n.Kind() == "generic_type" {
		args, n = x.types(n.Field("type_arguments")), n.Child(0)
	}
	switch last := n.Last(); n.Kind() {
	case "stable_type_identifier":
		return x.As(facts.AsType, x.Member(x.path(n.Child(0)), nameOf(last))), args, last.Start()
	case "projected_type":
		return x.As(facts.AsType, x.Member(x.typeOf(n.Child(0)), nameOf(last))), args, last.Start()
	}
	if value, ok := x.Local(nameOf(n)); ok && (value == unknown || x.Expr(value).Op == facts.OpDecl) {
		return value, args, n.Start()
	}
	return x.As(facts.AsType, x.Name(nameOf(n))), args, n.Start()
}

// path is the value that a simple or dotted name means. It records each part.
func (x *extractor) path(n node) exprID {
	meaning, at := x.named(n)
	if at >= 0 {
		x.Refer(facts.References, meaning, at)
	}
	return meaning
}

// typeParameters declares a definition's, all before any bound is read.
func (x *extractor) typeParameters(list node) (params []exprID) {
	each := func(visit func(part node)) {
		for child := range list.Children() {
			if kind := child.Kind(); kind != "covariant_type_parameter" && kind != "contravariant_type_parameter" {
				visit(child)
				continue
			}
			for part := range child.Children() {
				visit(part)
			}
		}
	}
	each(func(part node) {
		if part.Role() == "name" {
			params = append(params, x.DeclRef(x.DeclareTypeParam(nameOf(part))))
		}
	})
	at := -1
	each(func(part node) {
		if part.Role() == "name" {
			at++
		} else if bound := x.typeOf(part.Field("type")); part.Kind() == "upper_bound" && at >= 0 {
			x.SetUnderlying(declID(x.Expr(params[at]).Number), bound)
		}
	})
	return params
}

// erasure spells a type without its arguments.
func erasure(n node) string {
	if n.Kind() == "generic_type" {
		n = n.Child(0)
	}
	return lang.Unspaced(n.Text())
}

func (x *extractor) alias(n node, flags facts.Flags) {
	name := n.Field("name")
	span := spanOf(n, name, n.Field("type"))
	span.Header.End = span.Whole.End
	d := facts.Decl{Name: nameOf(name), Kind: facts.Alias, Flags: flags | x.flagsOf(n) | facts.TypeOnly}
	if n.Has("opaque_modifier") {
		d.Kind = facts.Type
	}
	id := x.declare(d, span)
	if flags != 0 {
		x.Bind(d.Name, x.DeclRef(id))
	}
	outer := x.Begin(id)
	x.SetTypeParams(id, x.typeParameters(n.Field("type_parameters")))
	x.SetUnderlying(id, x.typeOf(n.Field("type")))
	if bound := n.Find("upper_bound"); bound.Exists() && !n.Field("type").Exists() {
		x.SetUnderlying(id, x.typeOf(bound.Field("type")))
	}
	x.End(outer)
}
