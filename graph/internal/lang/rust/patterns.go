package rust

import (
	"strconv"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// bind declares the variables of a pattern that matches a value.
func (e *extractor) bind(n node, value expr) {
	switch n.Kind() {
	case "identifier":
		if lang.IsCapitalised(n.Text()) {
			e.value(n)
		} else {
			e.Bind(nameOf(n), value)
		}
	case "scoped_identifier", "macro_invocation":
		e.value(n)
	case "tuple_pattern":
		e.bindPositions(n, func(i int) expr { return e.Part(value, strconv.Itoa(i), i, 0) })
	case "tuple_struct_pattern":
		e.bindVariant(n, value)
	case "struct_pattern":
		e.bindFields(n)
	case "slice_pattern":
		for child := range n.Children() {
			if child.Has("remaining_field_pattern") {
				e.bind(child, value)
			} else {
				e.bind(child, e.Part(value, indexed, -1, 0))
			}
		}
	case "match_pattern":
		for child := range n.Children() {
			if child.Role() == "condition" {
				e.value(child)
			} else {
				e.bind(child, value)
			}
		}
	default:
		for child := range n.Children() {
			e.bind(child, value)
		}
	}
}

// bindPositions binds the parts of a tuple. The positions after a ".." are not known.
func (e *extractor) bindPositions(n node, part func(int) expr) {
	position, skipped := 0, false
	for child := range n.All() {
		switch {
		case child.Kind() == ",":
			position++
		case child.Kind() == "remaining_field_pattern":
			skipped = true
		case !child.IsNamed() || child.Role() == "type":
		case skipped:
			e.bind(child, facts.Unknown)
		default:
			e.bind(child, part(position))
		}
	}
}

func (e *extractor) bindVariant(n node, value expr) {
	name := lastName(n.Field("type"))
	variant := e.path(n.Field("type"))
	e.Refer(facts.References, variant, e.at(name))
	e.bindPositions(n, func(i int) expr {
		switch n.Field("type").Text() {
		case "Some", "Ok":
			return e.Part(value, unwrapped, -1, 0)
		case "Err":
			return e.Part(value, failure, -1, 0)
		}
		return e.First(e.Part(value, payload(name.Text(), i), -1, 0), e.ParamOf(variant, i), e.Part(e.Instance(variant), strconv.Itoa(i), -1, 0))
	})
}

func (e *extractor) bindFields(n node) {
	of := e.namedType(n.Field("type"), facts.UsesType)
	for field := range n.OfKind("field_pattern") {
		name := field.Field("name")
		member := e.Member(of, nameOf(name))
		e.Refer(facts.References, member, e.at(name))
		if pattern := field.Field("pattern"); pattern.Exists() {
			e.bind(pattern, member)
		} else {
			e.Bind(nameOf(name), member)
		}
	}
}
