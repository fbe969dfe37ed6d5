package typescript

import (
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

func (x *extractor) classExpression(n node) exprID {
	id := x.DeclareHidden(n.Field("name").Text(), facts.Class)
	x.namedClass(n, id, siteOf(n, 0))
	return x.DeclRef(id)
}

// namedClass is class for an expression, whose own name only its body sees.
func (x *extractor) namedClass(n node, id declID, at site) {
	x.Open()
	if name := n.Field("name").Text(); name != "" && (name != x.Decl(id).Name || x.Decl(id).Is(facts.Unlisted)) {
		x.Bind(name, x.DeclRef(id))
	}
	x.class(n, id, at)
	x.Close()
}

// within runs the code of a type's declaration, with its type parameters in reach.
func (x *extractor) within(id declID, n node, run func()) {
	outer, self, holder := x.Begin(id), x.self, x.holder
	x.holder = false
	x.SetTypeParams(id, x.typeParameters(n.Field("type_parameters")))
	run()
	x.self, x.holder = self, holder
	x.End(outer)
}

func (x *extractor) class(n node, id declID, at site) {
	if n.Kind() == "abstract_class_declaration" {
		x.Decl(id).Flags |= facts.Abstract
	}
	x.within(id, n, func() {
		if at.node != n {
			x.decorators(at.node)
		}
		x.decorators(n)
		heritage := n.Find("class_heritage")
		if clause := heritage.Find("extends_clause"); clause.Exists() {
			x.superclass(id, clause)
		}
		interfaces := x.supertypes(heritage.Find("implements_clause"), facts.Implements)
		x.Decl(id).Interfaces = interfaces
		x.members(n.Field("body"), 0)
	})
}

// inheriting returns a relation of the current type. A local type's references
// belong to the function around it, which inherits nothing.
func (x *extractor) inheriting(relation facts.Relation) facts.Relation {
	if x.Decl(x.Current()).Is(facts.Local) {
		return facts.UsesType
	}
	return relation
}

func (x *extractor) superclass(id declID, clause node) {
	t := x.callee(clause.Field("value"))
	base := x.instanceOf(t.value, x.typeArguments(clause.Field("type_arguments"))...)
	if t.name.Exists() {
		x.refer(x.inheriting(facts.Extends), base, t.name, t.flags)
	} else {
		x.Decl(id).Flags |= facts.Dynamic // a mixin adds members of its own
	}
	if base != unknown {
		x.Decl(id).Bases = x.List(base)
	}
}

func (x *extractor) supertypes(clause node, relation facts.Relation) facts.ListID {
	var types []exprID
	for n := range clause.Children() {
		if t := x.namedType(n, x.inheriting(relation)); x.Expr(t).Op == facts.OpInstance {
			types = append(types, t)
		} else if relation == facts.Extends {
			x.Decl(x.Current()).Flags |= facts.Dynamic
		}
	}
	return x.List(types...)
}

func (x *extractor) interfaceDeclaration(n, name node, at site) {
	at.flags |= facts.TypeOnly | facts.Abstract
	body := n.Field("body")
	id, ok := x.augmentation(name)
	if !ok {
		id = x.declareStatement(name, facts.Interface, at, body)
	}
	x.within(id, n, func() {
		bases := x.supertypes(n.Find("extends_type_clause"), facts.Extends)
		x.Decl(id).Bases = bases
		x.members(body, facts.Abstract)
	})
}

// mergeInterfaces gives a class the members of an interface of its own name,
// which it has without implementing them.
func (x *extractor) mergeInterfaces() {
	merged := map[declID]bool{}
	for id := range declID(len(x.File.Decls)) {
		d := x.Decl(id)
		if merged[d.Parent] {
			d.Flags &^= facts.Abstract
		}
		if d.Kind != facts.Interface || d.Is(facts.Local) {
			continue
		}
		if class := x.Decl(x.declared[scoped{d.Parent, d.Name}]); class.Kind == facts.Class {
			merged[id] = true
			own := x.Instance(x.DeclRef(id))
			class.Bases = x.List(append(slices.Clone(x.File.List(class.Bases)), own)...)
			if d.Bases != 0 {
				d.Flags |= facts.Dynamic // whatever those require comes from a mixin
			}
		}
	}
}

func (x *extractor) alias(n, name node, at site) {
	at.flags |= facts.TypeOnly
	value := n.Field("value")
	if !x.local && value.Kind() == "object_type" && !isMapped(value) {
		// It is an interface in all but spelling.
		at.flags |= facts.Abstract
		x.within(x.declareStatement(name, facts.Type, at, value), n, func() { x.members(value, facts.Abstract) })
		return
	}
	id := x.declareStatement(name, facts.Alias, at, value.Absent())
	x.within(id, n, func() {
		x.holder = !x.local
		x.SetUnderlying(id, x.typeOf(value))
	})
}

// members declares the members of the current class, interface or type.
func (x *extractor) members(body node, flags facts.Flags) {
	owner := x.Current()
	var decorators []node
	for n := range body.Children() {
		if n.Kind() == "decorator" {
			decorators = append(decorators, n)
			continue
		}
		at := siteOf(n, flags|modifiers(n))
		if len(decorators) > 0 {
			at.start = decorators[0].Start()
		}
		x.self = x.receiverIn(owner, at.flags&facts.Static != 0)
		if id := x.declareMember(n, at); id != facts.Root {
			x.Enter(id)
		}
		for _, decorator := range decorators {
			x.decorator(decorator)
		}
		decorators = decorators[:0]
		x.Enter(owner)
	}
}

func (x *extractor) receiverIn(class declID, static bool) receiver {
	self := receiver{class: class}
	if static {
		self.flags = facts.OnClass
	}
	self.this = x.This(class, self.flags)
	return self
}

func modifiers(member node) facts.Flags {
	flags := facts.Exported
	for n := range member.All() {
		switch n.Kind() {
		case "static":
			flags |= facts.Static
		case "abstract":
			flags |= facts.Abstract
		case "override_modifier":
			flags |= facts.Overriding
		case "?":
			flags |= facts.Optional
		case "accessibility_modifier", "private_property_identifier":
			if text := n.Text(); text != "public" && text != "protected" {
				flags = flags&^facts.Exported | facts.Private
			}
		}
	}
	return flags
}

// declareMember returns Root for a member that declares nothing.
func (x *extractor) declareMember(n node, at site) declID {
	key := n.Field("name")
	how := signature{self: x.self, doc: x.docBefore(at.start)}
	switch n.Kind() {
	case "method_definition", "method_signature", "abstract_method_signature":
		x.key(key)
		return x.declareFunction(n, key, memberName(key), x.callableKind(n), at, how)
	case "public_field_definition", "property_signature":
		x.key(key)
		return x.declareValue(holding{memberName(key), key, n.Field("type"), n.Field("value"), facts.Field, how}, at)
	case "call_signature", "construct_signature":
		at.flags = facts.Local | at.flags&facts.Unlisted
		return x.declareFunction(n, key, operatorName(n), facts.Method, at, how)
	case "index_signature":
		x.Decl(x.Current()).Flags |= facts.Dynamic
		id := x.declare(indexMember, facts.Field, facts.Local|at.flags&facts.Unlisted, facts.Span{})
		x.SetValue(id, x.typeOf(n.Field("type")))
		return id
	case "class_static_block":
		x.statement(n.Field("body"))
	default:
		x.value(n)
	}
	return facts.Root
}

func operatorName(signature node) string {
	if signature.Kind() == "call_signature" {
		return callMember
	}
	return newMember
}

func (x *extractor) callableKind(method node) facts.Kind {
	switch {
	case method.Has("get") || method.Has("set"):
		return facts.Property
	case x.Current() == x.Scope:
		return facts.Function
	case method.Field("name").Text() == constructor && x.Decl(x.Current()).Kind == facts.Class:
		return facts.Constructor
	}
	return facts.Method
}

func isProperty(parameter node) bool {
	return parameter.Has("accessibility_modifier") || parameter.Has("readonly") || parameter.Has("override_modifier")
}

func (x *extractor) parameterProperty(parameter, name node, value exprID) {
	if x.self.class != 0 {
		field := facts.Decl{Name: name.Text(), Kind: facts.Field, Flags: modifiers(parameter), Value: value}
		x.DeclareIn(x.self.class, field, siteOf(parameter, 0).span(name, parameter.Field("value")))
	}
}

// An assignedField is an assignment to a member of this in JavaScript.
type assignedField struct {
	self   receiver
	target node
	value  exprID
}

func (x *extractor) assignField(target, source node) exprID {
	declared, annotated := x.docType(x.docBefore(target.Start()))
	value := x.expression(source, declared)
	x.forget(target.Text())
	if !annotated {
		declared = x.Deduced(value)
	}
	if x.self.class != 0 && target.Parent().Kind() == "assignment_expression" {
		x.fields = append(x.fields, assignedField{x.self, target, declared})
	}
	return value
}

// declareAssignedFields runs last, when it is known what the classes declare themselves.
func (x *extractor) declareAssignedFields() {
	for _, f := range x.fields {
		name := f.target.Field("property")
		key := scoped{f.self.class, name.Text()}
		id, ok := x.declared[key]
		if !ok {
			d := facts.Decl{Name: key.name, Kind: facts.Field, Flags: facts.Exported | facts.Assigned}
			if f.self.flags == facts.OnClass {
				d.Flags |= facts.Static
			}
			id = x.DeclareIn(key.scope, d, f.target.Span(name, f.target.Absent()))
			x.declared[key] = id
		}
		if d := x.Decl(id); d.Kind == facts.Field && d.Value == unknown && !x.evolving[id] {
			x.evolving[id], d.Value = true, f.value
		} else if x.evolving[id] {
			d.Value = x.widened(d.Value, f.value)
		}
	}
}

// isConstructorFunction reports whether a function is a class in the old style.
func (x *extractor) isConstructorFunction(name string) bool {
	return x.untyped && lang.IsCapitalisedASCII(name) && strings.Contains(x.source, "\n"+name+".prototype")
}

func (x *extractor) constructorFunction(n node, id declID, how signature) {
	outer := x.Enter(id)
	how.self = x.receiverIn(id, false)
	x.SetValue(id, x.function(n, how))
	// Its bases are set by calls, which are not followed.
	x.Decl(id).Flags |= facts.Dynamic
	x.Enter(outer)
}
