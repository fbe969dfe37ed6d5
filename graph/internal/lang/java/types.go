package java

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

func (x *extractor) primitive(name string) exprID { return x.Builtin("$" + name) }

// typeOf returns a value of a written type, and records the types that it uses.
func (x *extractor) typeOf(n node) exprID { return x.typeAs(n, facts.UsesType) }

func (x *extractor) typeAs(n node, relation facts.Relation) exprID {
	switch n.Kind() {
	case "integral_type", "floating_point_type", "boolean_type", "void_type":
		return x.primitive(n.Text())
	case "array_type":
		return x.arrayOf(x.typeOf(n.Field("element")), n.Field("dimensions"))
	case "annotated_type":
		x.annotations(n)
		return x.typeAs(n.Last(), relation)
	case "wildcard":
		if bound := n.Last(); !isAnnotation(bound) {
			return x.typeOf(bound)
		}
	case "type_identifier", "identifier", "scoped_type_identifier", "generic_type":
		if n.Text() == "var" {
			return unknown
		}
		named, args, at := x.namedType(n)
		x.Refer(relation, named, at)
		return x.Instance(named, args...)
	}
	return unknown
}

// namedType splits a class type into its name, its arguments and the offset of its last identifier.
func (x *extractor) namedType(n node) (named exprID, args []exprID, at int) {
	if n.Kind() == "generic_type" {
		args, n = x.typeArguments(n.Last()), n.Child(0)
	}
	return x.As(facts.AsType, x.typeName(n)), args, n.Last().Or(n).Start()
}

// typeArguments gives none for mere wildcards, so that the parameters' bounds hold.
func (x *extractor) typeArguments(list node) (args []exprID) {
	known := false
	for argument := range list.Children() {
		t := x.typeOf(argument)
		args, known = append(args, t), known || t != unknown
	}
	if !known {
		return nil
	}
	return args
}

// typeName is what a simple or qualified name means. It records the qualifiers.
func (x *extractor) typeName(n node) exprID {
	switch n.Kind() {
	case "generic_type":
		named, _, _ := x.namedType(n)
		return named
	case "scoped_type_identifier", "scoped_identifier":
		if top := n.Child(0).Text(); top == "java" || top == "javax" {
			return x.Member(x.Global(top), n.Last().Text())
		}
		qualifier := x.As(facts.AsType, x.typeName(n.Child(0)))
		x.Refer(facts.UsesType, qualifier, n.Start())
		return x.Member(qualifier, n.Last().Text())
	}
	// Repair leaves the qualified name of a record pattern in one identifier.
	first, rest, _ := strings.Cut(n.Text(), ".")
	named, isLocal := x.Local(first)
	if !isLocal || x.Expr(named).Op != facts.OpDecl {
		named = x.Name(first)
	}
	for rest != "" {
		first, rest, _ = strings.Cut(rest, ".")
		named = x.Member(x.As(facts.AsType, named), first)
	}
	return named
}

func (x *extractor) arrayOf(element exprID, dimensions node) exprID {
	for part := range dimensions.All() {
		if part.Kind() == "[" {
			element = x.Builtin(arrayType, element)
		}
	}
	return element
}

// typeParameters declares them in the current declaration, all before any bound is read.
func (x *extractor) typeParameters(list node) (params []exprID) {
	for param := range list.Children() {
		params = append(params, x.DeclRef(x.DeclareTypeParam(param.Find("type_identifier").Text())))
	}
	for i, param := range list.Numbered() {
		if bounds := param.Find("type_bound").Values(x.typeOf); len(bounds) > 0 {
			x.SetUnderlying(declID(x.Expr(params[i]).Number), x.All(bounds...))
		}
	}
	return params
}

// erasure spells a type without its arguments and annotations.
func erasure(n node) string {
	switch n.Kind() {
	case "generic_type":
		return erasure(n.Child(0))
	case "annotated_type":
		return erasure(n.Last())
	case "scoped_type_identifier":
		return erasure(n.Child(0)) + "." + n.Last().Text()
	case "array_type":
		return erasure(n.Field("element")) + brackets(n.Field("dimensions"))
	}
	return n.Text()
}

func brackets(dimensions node) string {
	return strings.Repeat("[]", strings.Count(dimensions.Text(), "["))
}
