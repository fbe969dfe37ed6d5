package rust

import (
	"strconv"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// bind declares the variables of a pattern that matches a value.
func (x *extractor) bind(n node, value exprID) {
	switch n.Kind() {
	case "identifier":
		if lang.IsCapitalised(n.Text()) {
			x.value(n)
		} else {
			x.Bind(nameOf(n), value)
		}
	case "scoped_identifier", "macro_invocation":
		x.value(n)
	case "tuple_pattern":
		x.bindPositions(n, func(i int) exprID { return x.Part(value, strconv.Itoa(i), i, 0) })
	case "tuple_struct_pattern":
		x.bindVariant(n, value)
	case "struct_pattern":
		x.bindFields(n)
	case "slice_pattern":
		for child := range n.Children() {
			if child.Has("remaining_field_pattern") {
				x.bind(child, value)
			} else {
				x.bind(child, x.Take(value, indexed))
			}
		}
	case "match_pattern":
		for child := range n.Children() {
			if child.Role() == "condition" {
				x.value(child)
			} else {
				x.bind(child, value)
			}
		}
	default:
		for child := range n.Children() {
			x.bind(child, value)
		}
	}
}

// bindPositions binds the parts of a tuple. The positions after a ".." are not known.
func (x *extractor) bindPositions(n node, part func(int) exprID) {
	position, skipped := 0, false
	for child := range n.All() {
		switch {
		case child.Kind() == ",":
			position++
		case child.Kind() == "remaining_field_pattern":
			skipped = true
		case !child.IsNamed() || child.Role() == "type":
		case skipped:
			x.bind(child, unknown)
		default:
			x.bind(child, part(position))
		}
	}
}

func (x *extractor) bindVariant(n node, value exprID) {
	name := lastName(n.Field("type"))
	variant := x.path(n.Field("type"))
	x.Refer(facts.References, variant, x.at(name))
	x.bindPositions(n, func(i int) exprID {
		switch n.Field("type").Text() {
		case "Some", "Ok":
			return x.Take(value, unwrapped)
		case "Err":
			return x.Take(value, failure)
		}
		return x.First(x.Take(value, payload(name.Text(), i)), x.ParamOf(variant, i), x.Take(x.Instance(variant), strconv.Itoa(i)))
	})
}

func (x *extractor) bindFields(n node) {
	of := x.namedType(n.Field("type"), facts.UsesType)
	for field := range n.OfKind("field_pattern") {
		name := field.Field("name")
		member := x.Member(of, nameOf(name))
		x.Refer(facts.References, member, x.at(name))
		if pattern := field.Field("pattern"); pattern.Exists() {
			x.bind(pattern, member)
		} else {
			x.Bind(nameOf(name), member)
		}
	}
}
