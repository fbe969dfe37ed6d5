package cfamily

import "strings"

func (x *extractor) statement(n node) {
	switch kind := n.Kind(); {
	case kind == "for_range_loop":
		x.rangeLoop(n)
	case kind == "compound_statement" || kind == "for_statement" || kind == "if_statement" || kind == "while_statement" ||
		kind == "switch_statement" || kind == "catch_clause":
		x.Open()
		x.items(n)
		x.Close()
	case kind == "parameter_list":
		x.parameters(n)
	case strings.HasSuffix(kind, "_statement") || strings.HasSuffix(kind, "_clause"):
		x.items(n)
	default:
		x.value(n)
	}
}

func (x *extractor) rangeLoop(n node) {
	x.Open()
	x.item(n.Field("initializer"))
	d := n.Field("declarator")
	element := x.pointee(x.Take(x.value(n.Field("right")), "begin"))
	if written := n.Field("type"); written.Kind() != "placeholder_type_specifier" {
		element = x.derived(x.typeOf(written), d)
	}
	if name := x.declarator(d).name; name.Kind() == "structured_binding_declarator" {
		x.destructure(name, element)
	} else {
		x.Bind(name.Text(), element)
	}
	x.item(n.Field("body"))
	x.Close()
}
