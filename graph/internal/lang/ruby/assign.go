package ruby

import "github.com/diffwake/diffwake/graph/internal/facts"

func (x *extractor) assignment(n node) exprID {
	left, right, operator := n.Field("left"), n.Field("right"), n.Field("operator").Text()
	if isConstant(left) {
		x.assignConstant(n, left, right)
		return unknown
	}
	if !x.IsLocal(left.Text()) && left.Kind() == "identifier" {
		x.Bind(left.Text(), x.Nothing())
	}
	value := x.value(right)
	if operator != "" && operator != "||=" {
		value = unknown
	}
	x.assign(left, value, operator != "")
	return value
}

// assign stores a value. An update reads the target first, and may keep what it held.
func (x *extractor) assign(target node, value exprID, updates bool) {
	switch target.Kind() {
	case "identifier":
		old, known := x.Local(target.Text())
		if !known {
			x.Bind(target.Text(), unknown)
		} else if updates || x.conditional {
			value = x.Union(old, value)
		}
		x.Assign(target.Text(), x.Deduced(value))
	case "instance_variable", "class_variable":
		x.assignField(target, value)
	case "call":
		of, method := x.value(target.Field("receiver")), target.Field("method")
		if updates {
			x.invoke(x.Member(of, method.Text()), method, nil)
		}
		x.invoke(x.Member(of, method.Text()+"="), method, []exprID{unknown})
	case "element_reference":
		x.index(target, "[]=", unknown)
	case "constant":
		x.declareConstant(facts.Decl{Kind: facts.Constant}, target, spanOf(target, target))
	default:
		for part := range target.Children() {
			x.assign(part, unknown, false)
		}
	}
}

// assignField declares a variable at its first assignment. It holds whatever any of them gives it.
func (x *extractor) assignField(n node, value exprID) {
	if x.foreign || x.class == facts.Root {
		return
	}
	key := memberKey{x.class, n.Text(), x.static && n.Kind() == "instance_variable"}
	id, ok := x.members[key]
	if !ok {
		d := facts.Decl{Name: key.name, Kind: facts.Field, Flags: facts.Assigned, Value: x.Nothing()}
		switch {
		case !x.inType():
			d.Flags |= facts.Local
		case key.static:
			d.Flags |= facts.Static
		case n.Kind() == "class_variable":
			d.Kind = facts.Variable
		}
		id = x.DeclareIn(x.class, d, spanOf(n, n))
		x.members[key] = id
	}
	x.SetValue(id, x.Deduced(x.Union(x.Decl(id).Value, value)))
	x.field(n)
}

// bindPattern makes variables of the names that a pattern captures.
func (x *extractor) bindPattern(pattern node) {
	for n := range pattern.Descendants() {
		captures := n.Kind() == "identifier" && n.Parent().Kind() != "call" && n.Parent().Kind() != "variable_reference_pattern"
		if captures || n.Kind() == "hash_key_symbol" && !n.Parent().Field("value").Exists() {
			x.Bind(n.Text(), unknown)
		}
	}
}
