package rust

import (
	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// typeOf returns a value of a written type, and records the types that it uses.
func (e *extractor) typeOf(n node) expr {
	switch n.Kind() {
	case "type_identifier", "identifier", "scoped_type_identifier", "scoped_identifier", "generic_type", "generic_type_with_turbofish":
		return e.namedType(n, facts.UsesType)
	case "primitive_type":
		return e.Instance(e.Name(n.Text()))
	case "reference_type", "pointer_type", "higher_ranked_trait_bound":
		return e.typeOf(n.Field("type"))
	case "dynamic_type", "abstract_type":
		return e.typeOf(n.Field("trait"))
	case "bounded_type":
		return e.allOf(e.bounds(n, facts.UsesType))
	case "array_type":
		e.value(n.Field("length"))
		return e.Builtin("Slice", e.typeOf(n.Field("element")))
	case "tuple_type":
		parts := n.Values(e.typeOf)
		if len(parts) == 1 && !n.Has(",") {
			return parts[0]
		}
		return e.Tuple(parts...)
	case "function_type":
		f := facts.Func{Result: e.typeOf(n.Field("return_type"))}
		for p := range n.Field("parameters").Children() {
			if p.Kind() == "parameter" {
				p = p.Field("type")
			}
			f.Params = append(f.Params, e.Param("", e.typeOf(p), p.Text(), facts.PositionalOnly))
		}
		return e.Func(f)
	case "never_type":
		return e.Nothing()
	case "macro_invocation", "block":
		e.value(n)
	}
	return facts.Unknown
}

// yieldedBy names the associated type that the library takes as a trait's type argument.
func yieldedBy(trait string) string {
	switch trait {
	case "Iterator", "IntoIterator", "DoubleEndedIterator", "ExactSizeIterator":
		return "Item"
	case "Future", "Index":
		return "Output"
	}
	return ""
}

func (e *extractor) namedType(n node, relation facts.Relation) expr {
	var args []expr
	if list := n.Field("type_arguments"); list.Exists() {
		n = n.Field("type")
		args = e.typeArguments(list, yieldedBy(lastName(n).Text()))
	}
	name := lastName(n)
	switch kind := n.Kind(); {
	case kind != "type_identifier" && kind != "identifier" && kind != "scoped_type_identifier" && kind != "scoped_identifier", n.Text() == "_":
		return facts.Unknown
	case n.Text() == "Self":
		return e.self
	case n.Field("path").Text() == "Self" && e.associated[name.Text()] != facts.Unknown:
		return e.associated[name.Text()]
	}
	named := e.As(facts.AsType, e.path(n))
	e.Refer(relation, named, e.at(name))
	if n.Field("path").Text() == "Self" {
		return e.Deduced(e.Instance(named, args...)) // only its bounds are known here
	}
	return e.Instance(named, args...)
}

func (e *extractor) typeArguments(list node, associated string) (args []expr) {
	for arg := range list.Children() {
		switch arg.Kind() {
		case "lifetime", "trait_bounds":
		case "type_binding":
			if t := e.typeOf(arg.Field("type")); arg.Field("name").Text() == associated {
				args = append(args, t)
			}
		default:
			args = append(args, e.typeOf(arg))
		}
	}
	return args
}

var isMarker = lang.OneOf("Send Sync Sized Unpin Copy")

func (e *extractor) bounds(list node, relation facts.Relation) (traits []expr) {
	for n := range list.Children() {
		var t expr
		switch kind := n.Kind(); {
		case kind == "lifetime" || kind == "removed_trait_bound" || isMarker(n.Text()):
			continue
		case relation == facts.Extends && kind != "function_type" && kind != "higher_ranked_trait_bound":
			t = e.namedType(n, relation)
		default:
			t = e.typeOf(n)
		}
		traits = append(traits, t)
	}
	return traits
}

func (e *extractor) allOf(traits []expr) expr {
	if len(traits) == 0 {
		return facts.Unknown
	}
	return e.All(traits...)
}

// typeParams declares an item's type parameters with their bounds, and binds their names.
func (e *extractor) typeParams(item node) (params []expr) {
	list := item.Field("type_parameters")
	own := map[string]facts.DeclID{}
	for n := range list.Children() {
		if name := paramName(n); name != "" {
			own[name] = e.DeclareTypeParam(name)
			params = append(params, e.DeclRef(own[name]))
		}
	}
	constrain := func(n node) {
		name := n.Field("left").Text()
		traits := e.bounds(n.Field("bounds"), facts.UsesType)
		id, ok := own[name]
		if !ok {
			// A method may ask more of its impl's parameter, which is then shared by its siblings.
			outer, _ := e.Local(name)
			id, ok = e.DeclOf(outer)
		}
		if !ok {
			return
		}
		if earlier := e.Decl(id).Underlying; earlier != facts.Unknown {
			traits = append([]expr{earlier}, traits...)
		}
		e.SetUnderlying(id, e.allOf(traits))
	}
	for n := range list.Children() {
		if n.Kind() == "optional_type_parameter" {
			if t, id := e.typeOf(n.Field("default_type")), own[paramName(n)]; id != facts.Root {
				e.SetValue(id, t)
			}
			n = n.Field("name")
		}
		if n.Kind() == "constrained_type_parameter" {
			constrain(n)
		}
	}
	for n := range item.Find("where_clause").Children() {
		constrain(n)
	}
	return params
}

func paramName(n node) string {
	switch n.Kind() {
	case "type_identifier", "identifier":
		return n.Text()
	case "constrained_type_parameter":
		return paramName(n.Field("left"))
	case "optional_type_parameter", "const_parameter":
		return paramName(n.Field("name"))
	}
	return ""
}
