package kotlin

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

func isAccessor(n node) bool { return n.Kind() == "getter" || n.Kind() == "setter" }

// accessorsOf includes those on later lines, which the grammar puts beside the property.
func accessorsOf(property node) (accessors []node) {
	for n := range property.Children() {
		if isAccessor(n) {
			accessors = append(accessors, n)
		}
	}
	for n := property.Next(); isAccessor(n); n = n.Next() {
		accessors = append(accessors, n)
	}
	return accessors
}

func (x *extractor) property(n node) {
	variable, m, accessors := n.Find("variable_declaration"), modifiersOf(n), accessorsOf(n)
	if !variable.Exists() {
		x.localVariable(n)
		return
	}
	name, extended := variable.Child(0), typeBefore(n, variable)
	d := facts.Decl{Name: nameOf(name), Kind: facts.Property, Flags: x.flags(m), Suffix: receiverSuffix(extended)}
	if m.has("const") {
		d.Kind = facts.Constant
	}
	if d.Is(facts.Abstract) || x.Decl(x.class).Kind == facts.Interface && len(accessors) == 0 {
		d.Flags |= facts.Abstract | facts.Optional // Java implements it under another name
	}
	span := spanOf(n, name, n.Absent())
	if span.Header.End = variable.End(); len(accessors) > 0 {
		span.Whole.End = accessors[len(accessors)-1].Range().End
	}
	id := x.Declare(d, span)
	x.offerAccessors(id, n)
	outer := x.Begin(id)
	x.annotations(m.node)
	x.typeParameters(n)
	value := x.typeOf(typeIn(variable))
	x.extending(id, extended, func() {
		x.initialising(func() { value = x.initialised(n, value) })
		for _, accessor := range accessors {
			if got := x.accessor(accessor, value); value == unknown && accessor.Kind() == "getter" {
				value = x.Deduced(got)
			}
		}
	})
	if extended.Exists() && value == unknown {
		value = x.External() // with no value at all it would stand for its receiver's type
	}
	x.SetValue(id, value)
	x.End(outer)
}

// initialised reads an initialiser or a delegate, and returns the variable's value.
func (x *extractor) initialised(n node, declared exprID) exprID {
	value := x.expression(after(n, "="), declared)
	if delegate := n.Find("property_delegate"); delegate.Exists() {
		of := x.value(delegate.Last())
		value = x.Deduced(x.First(x.operator(of, "getValue", delegate, unknown, unknown), x.Take(of, "value")))
	}
	if declared != unknown {
		return declared
	}
	return value
}

func (x *extractor) accessor(n node, value exprID) exprID {
	x.Open()
	defer x.Close()
	x.annotations(modifiersOf(n).node)
	x.Bind("field", value)
	x.Bind(nameOf(n.Find("parameter_with_optional_type").Find("simple_identifier")), value)
	return x.block(n.Find("function_body"), value)
}

// accessorName is the name of a property's getter or setter on the platform.
func accessorName(verb, property string) string {
	if rest, ok := strings.CutPrefix(property, "is"); ok && lang.IsCapitalisedASCII(rest) {
		if verb == "get" {
			return property
		}
		return verb + rest
	}
	return verb + strings.ToUpper(property[:min(1, len(property))]) + property[min(1, len(property)):]
}

// offerAccessors gives a property the names by which Java calls it.
func (x *extractor) offerAccessors(id declID, n node) {
	d := *x.Decl(id)
	if d.Kind != facts.Property || d.Is(facts.Private|facts.Local) || x.class == facts.Root && !d.Is(facts.Importable) {
		return
	}
	for _, verb := range []string{"get", "set"} {
		if name := accessorName(verb, d.Name); name != d.Name && (verb == "get" || n.Find("binding_pattern_kind").Text() == "var") {
			x.Import(facts.Renames, name, x.DeclRef(id), facts.Outward, x.Span(id).Name)
		}
	}
}

// localVariable reads a val or var in a block, or a when's subject.
func (x *extractor) localVariable(n node) {
	x.annotations(modifiersOf(n).node)
	if variable := n.Find("variable_declaration"); variable.Exists() {
		x.Bind(nameOf(variable.Child(0)), x.initialised(n, x.typeOf(typeIn(variable))))
		return
	}
	x.bindPattern(n.Find("multi_variable_declaration"), x.initialised(n, unknown))
}

// bindPattern binds one variable, or several to a value's components.
func (x *extractor) bindPattern(n node, value exprID) {
	if n.Kind() == "variable_declaration" {
		if declared := x.typeOf(typeIn(n)); declared != unknown {
			value = declared
		}
		x.Bind(nameOf(n.Child(0)), value)
		return
	}
	for position, variable := range n.Numbered() {
		x.bindPattern(variable, x.Call(x.Member(value, component(position)), 0))
	}
}
