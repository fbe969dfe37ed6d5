package python

import "github.com/diffwake/diffwake/graph/internal/facts"

func (x *extractor) match(n node) bool {
	subject := n.Child(0)
	var subjects []exprID
	for child := range n.InField("subject") {
		subjects = append(subjects, x.value(child))
	}
	value := x.Tuple(subjects...)
	if len(subjects) == 1 {
		value = subjects[0]
	}
	var cases []node
	for clause := range n.Last().Children() {
		cases = append(cases, clause)
	}
	mark := len(x.narrowings)
	continues := x.Branches(len(cases)+1, func(i int) bool {
		if i == len(cases) {
			return i == 0 || cases[i-1].Child(0).Text() != "_"
		}
		for child := range cases[i].Children() {
			switch child.Kind() {
			case "case_pattern":
				if len(subjects) > 1 || cases[i].Has(",") {
					x.pattern(child, unknown)
				} else if matched := x.pattern(child, value); matched != value {
					x.narrow(subject, func(exprID) exprID { return matched })
				}
			case "if_clause":
				x.value(child)
				x.assume(child.Child(0), true)
			}
		}
		return x.block(cases[i].Last())
	})
	x.widen(mark)
	return continues
}

// pattern binds a pattern's names, and returns what a value is once it matched.
func (x *extractor) pattern(n node, value exprID) exprID {
	switch n.Kind() {
	case "case_pattern":
		if n.Child(0).Exists() {
			return x.pattern(n.Child(0), value)
		}
	case "as_pattern":
		value = x.pattern(n.Child(0), value)
		x.bind(n.Last(), value)
	case "union_pattern":
		var matched []exprID
		for child := range n.Children() {
			matched = append(matched, x.pattern(child, value))
		}
		return x.Union(matched...)
	case "class_pattern":
		return x.classPattern(n)
	case "dotted_name":
		if n.Count() > 1 {
			x.dottedName(n)
		} else {
			x.bind(n.Child(0), value)
		}
	case "splat_pattern":
		x.bind(n.Child(0), x.External())
	case "list_pattern", "tuple_pattern":
		position := 0
		for child := range n.Children() {
			if child.Child(0).Kind() == "splat_pattern" {
				position = -n.Count()
			}
			x.pattern(child, x.Part(value, "__getitem__", max(position, -1), 0))
			position++
		}
	case "dict_pattern":
		for child := range n.Children() {
			x.pattern(child, x.Take(value, "__getitem__"))
		}
	}
	return value
}

func (x *extractor) classPattern(n node) exprID {
	instance := x.Deduced(x.Instance(x.dottedName(n.Child(0))))
	for argument := n.Child(1); argument.Exists(); argument = argument.Next() {
		keyword := argument.Child(0)
		if keyword.Kind() != "keyword_pattern" {
			x.pattern(argument, unknown)
			continue
		}
		field := x.Member(instance, keyword.Child(0).Text())
		x.refer(facts.References, field, keyword.Start(), 0)
		x.pattern(keyword.Child(1), field)
	}
	return instance
}

func (x *extractor) dottedName(n node) exprID {
	value := x.value(n.Child(0))
	for name := n.Child(1); name.Exists(); name = name.Next() {
		value = x.Member(value, name.Text())
		x.refer(facts.References, value, name.Start(), 0)
	}
	return value
}
