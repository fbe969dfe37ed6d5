package scala

import (
	"slices"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// objectSuffix tells an object from its class, as the compiler does.
const objectSuffix = "$"

func (x *extractor) typeDefinition(n node, flags facts.Flags) {
	name, body := n.Field("name"), n.Field("body")
	d := facts.Decl{Name: nameOf(name), Kind: facts.Class, Flags: flags | x.flagsOf(n)&facts.Exported}
	switch n.Kind() {
	case "trait_definition":
		d.Kind = facts.Trait
	case "enum_definition":
		d.Kind, d.Flags = facts.Enum, d.Flags|facts.Abstract
	case "object_definition":
		d.Flags, d.Suffix = d.Flags|facts.Singleton, objectSuffix
	}
	if hasModifier(n, "abstract") {
		d.Flags |= facts.Abstract
	}
	if n.Has("annotation") && generatesMembers(n) {
		d.Flags |= facts.Dynamic
	}
	if x.class == facts.Root {
		x.hasCompanion = companionOf(n).Exists()
	}
	id := x.declare(d, spanOf(n, name, body))
	if held, _ := x.Local(d.Name); flags != 0 && (held == unknown || !d.Is(facts.Singleton)) {
		x.Bind(d.Name, x.DeclRef(id))
	}
	x.inside(id, body, func() {
		x.annotations(n)
		x.SetTypeParams(id, x.typeParameters(n.Field("type_parameters")))
		x.Open() // in the parents' arguments, the parameters are still plain variables
		x.constructor(id, n)
		x.inherit(id, x.parents(n.Field("extend")))
		x.Close()
		x.types(n.Field("derive"))
		x.companion(id, n)
	})
}

var isPlainAnnotation = lang.OneOf("deprecated SerialVersionUID implicitNotFound nowarn Singleton SuppressWarnings FunctionalInterface")

// generatesMembers reports whether an annotation may be a macro.
func generatesMembers(n node) bool {
	for annotation := range n.OfKind("annotation") {
		if !isPlainAnnotation(erasure(annotation.Field("name"))) {
			return true
		}
	}
	return false
}

// inside reads a type's header, and then its body.
func (x *extractor) inside(id declID, body node, header func()) {
	outer, scope, class := x.Begin(id), x.Scope, x.class
	header()
	x.Scope, x.class = id, id
	if x.Decl(id).Is(facts.Local) {
		x.hideCaptured(body)
	}
	x.members(body)
	x.Scope, x.class = scope, class
	x.End(outer)
}

// hideCaptured lets a local class's members hide the variables around it.
func (x *extractor) hideCaptured(body node) {
	for member := range body.Children() {
		name := definedName(member)
		if x.IsLocal(name) {
			x.Bind(name, unknown)
		}
	}
}

func definedName(n node) string {
	switch n.Kind() {
	case "val_definition", "var_definition":
		return nameOf(n.Field("pattern"))
	case "function_definition", "class_definition", "object_definition", "trait_definition":
		return nameOf(n.Field("name"))
	}
	return ""
}

// inherit sets the bases, of which the last written is searched first.
func (x *extractor) inherit(id declID, bases []exprID) {
	slices.Reverse(bases)
	x.SetBases(id, bases, nil)
}

// parents reads the types that follow extends or new, with their arguments.
func (x *extractor) parents(clause node) (bases []exprID) {
	var consumed node
	for n := range clause.Children() {
		switch n.Kind() {
		case "template_body", "with_template_body":
		case "compound_type":
			bases = append(bases, x.parents(n)...)
		case "arguments":
			if n != consumed {
				x.arguments(unknown, n)
			}
		default:
			base := x.typeAs(n, facts.Extends)
			if x.Expr(base).Op != facts.OpInstance {
				base = x.External()
			} else if n.Next().Kind() == "arguments" {
				consumed = n.Next()
				x.construct(base, n, consumed)
			}
			bases = append(bases, base)
		}
	}
	return bases
}

// construct records the call of a type's constructor.
func (x *extractor) construct(instance exprID, written, arguments node) exprID {
	class := x.ClassOf(instance)
	args := x.arguments(class, arguments)
	if written.Kind() == "generic_type" {
		written = written.Child(0)
	}
	at := max(written.Start(), written.Last().Start())
	x.Refer(facts.Calls, x.Call(instance, facts.New, args...), at)
	return x.Call(class, facts.New, args...)
}

// creation reads a new expression.
func (x *extractor) creation(n node) exprID {
	written, body := n.Child(0), n.Find("template_body")
	if body.Exists() || written.Kind() == "compound_type" || written.Kind() == "structural_type" {
		return x.anonymous(n, body)
	}
	named, args, _ := x.namedType(written)
	instance, first := x.Instance(named, args...), n.Find("arguments")
	made := x.construct(instance, written, first)
	for more := first.Next(); first.Exists() && more.Exists(); more = more.Next() {
		x.arguments(unknown, more)
	}
	if len(args) > 0 {
		return instance
	}
	return x.First(made, instance)
}

func (x *extractor) anonymous(clause, body node) exprID {
	id := x.declare(facts.Decl{Kind: facts.Class, Flags: facts.Hidden}, facts.Span{})
	x.inside(id, body, func() { x.inherit(id, x.parents(clause)) })
	return x.Instance(x.DeclRef(id))
}

func isCase(n node) bool { return n.Has("case") || n.Kind() == "full_enum_case" }

// constructor declares a class's parameters as its members, and what a case class generates.
func (x *extractor) constructor(id declID, n node) {
	if x.Decl(id).Is(facts.Singleton) {
		return
	}
	lists, own := x.parameterLists(n), x.This(id, facts.Fixed)
	var parts []exprID
	for i, list := range lists {
		for _, p := range list.params {
			d := facts.Decl{Name: nameOf(p.name), Kind: facts.Property, Flags: facts.Local, Value: p.value, Suffix: "()"}
			if written := p.name.Parent(); isCase(n) && i == 0 || written.Has("val") || written.Has("var") {
				d.Flags, d.Signature = x.flagsOf(written), d.Name+": "+written.Field("type").Text()
				x.Declare(d, facts.Span{Whole: p.name.Range(), Name: p.name.Start(), HeaderSalt: lang.Unspaced(d.Signature[len(d.Name):])})
			} else {
				x.Declare(d, facts.Span{})
			}
			if i == 0 {
				parts = append(parts, p.value)
			}
		}
	}
	primary := x.curried(lists, facts.Func{})
	primary.Flags &^= facts.Listless
	if len(lists) == 0 {
		primary.Flags = 0
	}
	x.SetValue(id, x.Func(primary))
	if defines(n, constructorName) {
		x.Generate(facts.Decl{Name: constructorName, Kind: facts.Constructor, Suffix: suffixOf(n)}, primary)
	}
	if isCase(n) {
		x.SetUnderlying(id, x.Tuple(parts...))
		x.Generate(facts.Decl{Name: "copy", Kind: facts.Method, Suffix: "(...)"}, facts.Func{Result: own, Flags: facts.Lenient})
	}
	if hasModifier(n, "implicit") && len(parts) == 1 {
		x.wrappers[id] = parts[0]
	}
}

// defines reports whether a type's body has a method of a name.
func defines(n node, name string) bool {
	for member := range n.Field("body").OfKind("function_definition") {
		if member.Field("name").Text() == name {
			return true
		}
	}
	return false
}

// companionOf returns the class beside an object, or the object beside a class.
func companionOf(n node) node {
	name := n.Field("name").Text()
	for other := range n.Parent().Children() {
		if other.Kind() != n.Kind() && other.Kind() != "function_definition" && other.Field("name").Text() == name {
			return other
		}
	}
	return n.Absent()
}

// companion gives an object what it gets from the case class or enum of its name.
func (x *extractor) companion(id declID, object node) {
	if object.Kind() != "object_definition" {
		return
	}
	class, own := companionOf(object), x.Instance(x.Name(x.Decl(id).Name))
	switch {
	case class.Kind() == "enum_definition":
		x.Decl(id).Flags |= facts.Dynamic
		for n := range class.Field("body").Descendants() {
			if n.Kind() == "simple_enum_case" || n.Kind() == "full_enum_case" {
				name := nameOf(n.Field("name"))
				x.AddBinding(id, name, x.Imported(own, name), facts.Outward)
			}
		}
	case isCase(class) && defines(object, applyMember) && !definesLike(object, class):
		x.Generate(facts.Decl{Name: applyMember, Kind: facts.Method, Suffix: suffixOf(class)}, x.generatedApply(class, own))
		x.ReferWith(facts.UsesType, own, object.Field("name").Start(), facts.Implicit)
	case isCase(class):
		x.Decl(id).Flags |= facts.DynamicFields // such as tupled
	}
}

// definesLike reports whether an object's own apply replaces that of a case class.
func definesLike(object, class node) bool {
	for member := range object.Field("body").Children() {
		if member.Field("name").Text() == applyMember && suffixOf(member) == suffixOf(class) {
			return true
		}
	}
	return false
}

// generatedApply repeats a class's parameters, whose references belong to the class.
func (x *extractor) generatedApply(class node, result exprID) facts.Func {
	f := facts.Func{Result: result}
	for p := range class.Find("class_parameters").Children() {
		name := nameOf(p.Field("name"))
		f.Params = append(f.Params, x.Param(name, x.Member(result, name), p.Field("type").Text(), parameterFlags(p)))
	}
	return f
}

// selfType makes the members of the type that a trait requires visible in it.
func (x *extractor) selfType(n node) {
	this := x.This(x.class, 0)
	if n.Count() > 1 {
		required := x.typeOf(n.Last())
		x.Import(facts.Renames, facts.Star, required, facts.Inward, n.Start())
		x.Decl(x.class).Flags |= facts.Dynamic
		this = x.All(this, required)
	}
	if name := nameOf(n.Child(0)); name != "this" && name != "_" {
		x.Bind(name, this)
	}
}

func (x *extractor) enumCases(list node) {
	enum := x.Instance(x.DeclRef(x.class))
	for n := range list.Children() {
		name := n.Field("name")
		if n.Kind() == "annotation" {
			continue
		}
		d := facts.Decl{Name: nameOf(name), Kind: facts.Constant, Flags: facts.Exported | facts.Static, Value: enum}
		if n.Kind() == "full_enum_case" {
			d.Kind, d.Value, d.Bases = facts.Class, unknown, x.List(enum)
		}
		id := x.Declare(d, spanOf(n, name, n.Field("body")))
		outer := x.Begin(id)
		if d.Kind == facts.Class {
			x.typeParameters(n.Field("type_parameters"))
			x.constructor(id, n)
		}
		x.parents(n.Field("extend"))
		x.End(outer)
	}
}
