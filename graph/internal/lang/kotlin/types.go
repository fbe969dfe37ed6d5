package kotlin

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

func isType(n node) bool { return strings.HasSuffix(n.Kind(), "_type") }

// typeAfter returns the first type among the children that starts after an offset.
func typeAfter(n node, offset int) node {
	for child := range n.Children() {
		if child.Start() >= offset && isType(child) {
			return child
		}
	}
	return n.Absent()
}

func typeIn(n node) node { return typeAfter(n, 0) }

// typeBefore returns the receiver's type, which stands before a name or parameters.
func typeBefore(n, mark node) node {
	if written := typeIn(n); written.Start() < mark.Start() {
		return written
	}
	return n.Absent()
}

func simpleName(userType node) node {
	name := userType.Absent()
	for child := range userType.OfKind("type_identifier") {
		name = child
	}
	return name
}

// typeOf returns a value of a written type, and records the types that it uses.
func (x *extractor) typeOf(n node) exprID { return x.typeAs(n, facts.UsesType) }

func (x *extractor) typeAs(n node, relation facts.Relation) exprID {
	switch n.Kind() {
	case "nullable_type":
		if box := boxOf(typeIn(n).Text()); box != "" {
			return x.Builtin(box)
		}
		return x.typeOf(typeIn(n))
	case "parenthesized_type", "not_nullable_type":
		return x.typeOf(typeIn(n))
	case "function_type":
		return x.functionType(n)
	case "user_type":
		if n.Text() == "Nothing" {
			return x.Nothing()
		}
		named, args := x.namedType(n, n.End())
		x.Refer(relation, named, simpleName(n).Start())
		return x.Instance(named, args...)
	}
	return unknown
}

// boxOf names the type that holds a primitive or null.
func boxOf(name string) string {
	switch name {
	case "Int":
		return "Integer"
	case "Char":
		return "Character"
	case "Boolean", "Byte", "Short", "Long", "Float", "Double":
		return "Object" // the names of their boxes are Kotlin's for themselves
	}
	return ""
}

// namedType reads the dotted name among a node's children before an offset. It records the qualifiers.
func (x *extractor) namedType(n node, end int) (named exprID, args []exprID) {
	for child := range n.Children() {
		switch kind := child.Kind(); {
		case child.Start() >= end:
		case kind == "type_arguments":
			args = x.typeArguments(child)
		case kind == "type_identifier" && named == unknown:
			named = x.typeName(nameOf(child))
		case kind == "type_identifier":
			x.Refer(facts.UsesType, named, child.Start())
			named, args = x.As(facts.AsType, x.Member(named, nameOf(child))), nil
		}
	}
	return named, args
}

func (x *extractor) typeName(name string) exprID {
	local, _ := x.Local(name)
	if id, ok := x.DeclOf(local); ok && x.Decl(id).Kind.IsType() {
		return local
	}
	// Repair leaves a receiver's qualified name in one identifier.
	if outer, last := facts.Outer(name); outer != "" {
		return x.As(facts.AsType, x.Member(x.typeName(outer), last))
	}
	return x.As(facts.AsType, x.name(name))
}

// typeArguments gives none for mere stars, so that the parameters' bounds hold.
func (x *extractor) typeArguments(list node) (args []exprID) {
	known := false
	for projection := range list.Children() {
		t := x.typeOf(typeIn(projection))
		args, known = append(args, t), known || t != unknown
	}
	if !known {
		return nil
	}
	return args
}

// functionType is lenient, since a receiver may be passed as an argument.
func (x *extractor) functionType(n node) exprID {
	list := n.Find("function_type_parameters")
	f := facts.Func{Flags: facts.Lenient, Result: x.typeOf(typeAfter(n, list.End()))}
	for param := range list.Children() {
		if param.Kind() == "parameter" {
			param = typeIn(param)
		}
		if isType(param) {
			f.Params = append(f.Params, x.Param("", x.typeOf(param), "", 0))
		}
	}
	if n.Has(".") {
		this := x.typeOf(typeBefore(n, list))
		if named, args := x.namedType(n, list.Start()); named != unknown {
			x.Refer(facts.UsesType, named, n.Start())
			this = x.Instance(named, args...)
		}
		f.Params = append(f.Params, x.Param(facts.ReceiverParam, this, "", facts.KeywordOnly|facts.HasDefault))
	}
	return x.Func(f)
}

// typeParameters declares those of the current declaration, all before any bound is read.
func (x *extractor) typeParameters(n node) (params []exprID) {
	list := n.Find("type_parameters")
	for param := range list.Children() {
		params = append(params, x.DeclRef(x.DeclareTypeParam(nameOf(param.Find("type_identifier")))))
	}
	for _, bounds := range []node{list, n.Find("type_constraints")} {
		for bound := range bounds.Children() {
			param, ok := x.DeclOf(x.typeName(nameOf(bound.Find("type_identifier"))))
			if t := x.typeOf(typeIn(bound)); ok && t != unknown {
				x.AddBound(param, t)
			}
		}
	}
	return params
}
