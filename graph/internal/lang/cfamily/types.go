package cfamily

import (
	"strconv"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// typeOf returns a value of a written type, and records the names that it uses.
func (x *extractor) typeOf(n node) exprID {
	switch n.Kind() {
	case "primitive_type", "sized_type_specifier":
		return x.primitive(n.Text())
	case "type_descriptor":
		return x.derived(x.typeOf(n.Field("type")), n.Field("declarator"))
	case "struct_specifier", "union_specifier", "class_specifier", "enum_specifier":
		if n.Field("body").Exists() {
			return x.Instance(x.DeclRef(x.record(n, n, n.Field("name"))))
		}
		return x.namedType(n.Field("name"), facts.UsesType)
	case "dependent_type", "trailing_return_type":
		return x.typeOf(n.Last())
	case "decltype":
		return x.value(n.Last())
	case "type_identifier", "qualified_identifier", "template_type", "identifier":
		return x.namedType(n, facts.UsesType)
	}
	return unknown
}

func (x *extractor) namedType(n node, relation facts.Relation) exprID {
	named := x.As(facts.AsType, x.path(n))
	x.Refer(relation, named, lastName(n).Start())
	return x.Instance(named, x.typeArguments(n)...)
}

func (x *extractor) primitive(written string) exprID {
	switch written {
	case "void":
		return x.External()
	case "bool":
		return x.Builtin(boolType)
	case "char":
		return x.Builtin(charType)
	case "int", "short", "int32_t":
		return x.Builtin(intType)
	case "float":
		return x.Builtin(floatType)
	case "double", "long double":
		return x.Builtin(doubleType)
	}
	return x.Builtin(longType)
}

// lastPart returns the c<d> of a::b::c<d>.
func lastPart(n node) node {
	for n.Kind() == "qualified_identifier" || n.Kind() == "dependent_name" || n.Kind() == "nested_namespace_specifier" {
		n = n.Last()
	}
	return n
}

// lastName returns the c of a::b::c<d>.
func lastName(n node) node {
	if n = lastPart(n); strings.HasPrefix(n.Kind(), "template_") {
		return n.Field("name")
	}
	return n
}

// nameOf spells operators and destructors in one way.
func nameOf(n node) string {
	if n = lastName(n); n.Kind() == "operator_cast" {
		return "operator " + lang.Unspaced(n.Field("type").Text())
	}
	if n.Count() == 0 && n.Kind() != "operator_name" {
		return n.Text()
	}
	return lang.Unspaced(n.Text())
}

func (x *extractor) typeArguments(n node) (args []exprID) {
	for arg := range lastPart(n).Field("arguments").Children() {
		if arg.Kind() == "type_descriptor" {
			args = append(args, x.typeOf(arg))
		} else {
			x.value(arg)
			args = append(args, unknown)
		}
	}
	return args
}

// path returns what a name means, which may be qualified. It records only the qualifiers.
func (x *extractor) path(n node) exprID {
	if n.Kind() == "qualified_identifier" || n.Kind() == "nested_namespace_specifier" && n.Count() > 1 {
		return x.Member(x.qualifier(n, true), nameOf(n))
	}
	if !n.Exists() {
		return unknown
	}
	value, _ := x.LocalOrName(nameOf(n))
	return value
}

// qualifier returns what the a::b of a::b::c means.
func (x *extractor) qualifier(n node, record bool) (of exprID) {
	for first := true; n.Kind() == "qualified_identifier" || n.Kind() == "nested_namespace_specifier" && n.Count() > 1; first, n = false, n.Last() {
		scope := n.Child(0)
		switch {
		case n.Count() == 1:
			of = x.Global("")
			continue
		case scope.Kind() == "decltype":
			of = x.ClassOf(x.typeOf(scope))
			continue
		case first:
			of = x.As(0, x.path(scope))
		default:
			of = x.Imported(of, nameOf(scope))
		}
		if !record {
			continue
		}
		if scope.Text() != "std" {
			x.Refer(facts.UsesType, of, scope.Start())
		}
		if args := x.typeArguments(scope); len(args) > 0 {
			of = x.ClassOf(x.Instance(of, args...))
		}
	}
	return of
}

func accessOf(word string) facts.Flags {
	if word == "private" {
		return facts.Private
	}
	return facts.Exported
}

// record declares a struct, union, class or enum that is written in whole.
func (x *extractor) record(n, whole, name node) declID {
	body := n.Field("body")
	d := facts.Decl{Name: nameOf(name), Kind: facts.Struct, Flags: x.visibility(n.Start(), false)}
	switch n.Kind() {
	case "class_specifier":
		d.Kind = facts.Class
	case "enum_specifier":
		d.Kind = facts.Enum
	}
	parent := x.Current()
	switch {
	case !name.Exists():
		d.Flags = facts.Hidden
	case name.Kind() == "qualified_identifier":
		parent = x.extension(name)
	case x.inFunction:
	case !x.cpp:
		// C has one scope for tags, and a header may name one that a source file defines.
		parent, d.Flags = facts.Root, d.Flags&^facts.Private|facts.Importable|facts.TypeOnly
	case !x.inClass() && !x.internal:
		d.Flags |= facts.Importable
	}
	d.Suffix = lang.Unspaced(lastPart(name).Field("arguments").Text())
	id := x.DeclareIn(parent, d, x.span(whole, lastName(name), body))
	if x.inFunction && name.Exists() {
		x.Bind(d.Name, x.DeclRef(id))
	}
	if d.Kind == facts.Enum {
		x.enumerators(n, id)
		return id
	}
	x.within(id, func(typeParams []exprID) {
		if x.Decl(parent).Kind == facts.Extension {
			x.Scope = parent
		}
		x.SetBases(id, x.bases(n.Find("base_class_clause")), nil)
		x.SetTypeParams(id, typeParams)
		x.members(n, id)
	})
	return id
}

func (x *extractor) bases(clause node) (bases []exprID) {
	for base := range clause.Children() {
		if kind := base.Kind(); kind == "type_identifier" || kind == "qualified_identifier" || kind == "template_type" {
			bases = append(bases, x.namedType(base, facts.Extends))
		}
	}
	return bases
}

func (x *extractor) members(n node, id declID) {
	if x.cpp {
		x.Scope = id
	}
	if x.class, x.inFunction, x.access = id, false, facts.Exported; n.Kind() == "class_specifier" {
		x.access = facts.Private
	}
	body := n.Field("body")
	x.items(body)
	constructs := false
	for _, member := range x.DeclsIn(id) {
		constructs = constructs || member.Kind == facts.Constructor
		if member.Kind == facts.Method {
			x.Decl(id).Flags |= member.Flags & facts.Abstract
		}
		if body.Has("friend_declaration") { // friends are not followed
			member.Flags &^= facts.Private
		}
	}
	if !constructs && x.cpp { // an aggregate, or one that inherits its constructors
		x.SetValue(id, x.Func(facts.Func{Params: []exprID{x.Param("", unknown, "", facts.Variadic)}, Flags: facts.Lenient}))
	}
}

// enumerators go into the scope around a plain enum, and into a scoped one itself.
func (x *extractor) enumerators(n node, enum declID) {
	scoped := n.Has("class") || n.Has("struct")
	parent, flags := x.Current(), x.visibility(n.Start(), false)
	switch {
	case scoped:
		parent, flags = enum, facts.Exported
	case !x.cpp && !x.inFunction:
		parent, flags = facts.Root, 0
		if x.header {
			flags |= facts.Public
		}
	}
	if !scoped {
		x.Decl(enum).Flags |= facts.Dynamic
	}
	value, base, step := x.Instance(x.DeclRef(enum)), "", 0
	for item := range n.Field("body").Children() {
		name, written := item.Field("name"), item.Field("value")
		if step++; written.Exists() {
			base, step = lang.Unspaced(written.Text()), 0
		}
		span := facts.Span{Whole: item.Range(), Header: name.Range(), Name: name.Start(), Salt: base + "+" + strconv.Itoa(step)}
		id := x.DeclareIn(parent, facts.Decl{Name: name.Text(), Kind: facts.Constant, Flags: flags | facts.Static | x.conditionalAt(item.Start()), Value: value}, span)
		if x.inFunction && !scoped {
			x.Bind(name.Text(), value)
		}
		current := x.Enter(id)
		x.value(written)
		x.Enter(current)
	}
}

func (x *extractor) typedef(n node) {
	written := n.Field("type")
	tag, hasBody := written.Field("name"), written.Field("body").Exists()
	var base exprID
	for d := range n.InField("declarator") {
		name := x.declarator(d).name
		// typedef struct point point gives the struct no further name.
		isStruct := name == d && strings.HasSuffix(written.Kind(), "_specifier") && (tag.Text() == name.Text() || hasBody && !tag.Exists())
		switch {
		case hasBody && base == unknown && isStruct:
			base = x.Instance(x.DeclRef(x.record(written, n, name)))
		case hasBody && base == unknown:
			base = x.typeOf(written)
		}
		if !isStruct || hasBody && !tag.Exists() && x.Decl(declID(x.Expr(x.Named(base)).Number)).Name != name.Text() {
			x.alias(n, name, func() exprID {
				if hasBody {
					return x.derived(base, d)
				}
				return x.derived(x.typeOf(written), d)
			})
		}
	}
}

func (x *extractor) alias(n, name node, underlying func() exprID) {
	span := x.span(n, name, n.Field("type").Field("body"))
	id := x.Declare(facts.Decl{Name: name.Text(), Kind: facts.Alias, Flags: x.visibility(n.Start(), false)}, span)
	x.within(id, func(typeParams []exprID) {
		x.SetUnderlying(id, underlying())
		x.SetTypeParams(id, typeParams)
	})
	if x.inFunction {
		x.Bind(name.Text(), x.DeclRef(id))
	}
}

type extensionKey struct {
	parent  declID
	written string
}

// extension returns the block for the members that are defined under a qualified name.
func (x *extractor) extension(name node) declID {
	owner := name
	for owner.Last().Kind() == "qualified_identifier" {
		owner = owner.Last()
	}
	return x.extensionOf(x.source[name.Start():owner.Last().Start()], nameOf(owner.Child(0)), x.qualifier(name, false))
}

func (x *extractor) extensionOf(written, name string, named exprID) declID {
	key := extensionKey{x.Current(), written}
	if _, ok := x.extensions[key]; !ok {
		x.extensions[key] = x.Declare(facts.Decl{Name: name, Kind: facts.Extension, Underlying: x.Instance(named)}, facts.Span{})
	}
	return x.extensions[key]
}
