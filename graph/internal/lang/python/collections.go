package python

import "strings"

// maxTuple is the most positions that are told apart.
const maxTuple = 12

func (x *extractor) sequence(n node) exprID {
	mark, spread := len(x.arguments), false
	for child := range n.Children() {
		value := x.value(child)
		if strings.HasPrefix(child.Text(), "*") {
			value, spread = x.element(value), true
		}
		x.arguments = append(x.arguments, value)
	}
	items := x.arguments[mark:]
	x.arguments = x.arguments[:mark]
	kind := n.Kind()
	if kind != "list" && kind != "set" {
		if kind = "tuple"; !spread && len(items) <= maxTuple {
			return x.Tuple(items...)
		}
	}
	return x.Builtin(kind, x.anyOf(items))
}

// anyOf is the element type of a display. An empty one may get anything later.
func (x *extractor) anyOf(items []exprID) exprID {
	if len(items) == 0 {
		return unknown
	}
	return x.Deduced(x.Union(items[:min(len(items), maxTuple)]...))
}

func (x *extractor) dictionary(n node) exprID {
	var keyBuffer, valueBuffer [maxTuple]exprID
	keys, values := keyBuffer[:0], valueBuffer[:0]
	for child := range n.Children() {
		var key, value exprID
		if child.Kind() == "pair" {
			key, value = x.value(child.Child(0)), x.value(child.Last())
		} else {
			other := x.value(child)
			key, value = x.element(other), x.Take(other, "__getitem__")
		}
		if len(keys) < maxTuple {
			keys, values = append(keys, key), append(values, value)
		}
	}
	return x.Builtin("dict", x.anyOf(keys), x.anyOf(values))
}

func (x *extractor) comprehension(n node) exprID {
	body, mark := n.Child(0), len(x.narrowings)
	x.Open()
	x.scope.comprehensions++
	for clause := body.Next(); clause.Exists(); clause = clause.Next() {
		if clause.Kind() == "for_in_clause" {
			x.bind(clause.Child(0), x.iterate(clause, clause.Field("right")))
		} else {
			x.children(clause)
			x.assume(clause.Child(0), true)
		}
	}
	var value exprID
	switch n.Kind() {
	case "dictionary_comprehension":
		value = x.Builtin("dict", x.Deduced(x.value(body.Child(0))), x.Deduced(x.value(body.Last())))
	case "generator_expression":
		value = x.Builtin("_Generator", x.Deduced(x.value(body)))
	default:
		value = x.Builtin(strings.TrimSuffix(n.Kind(), "_comprehension"), x.Deduced(x.value(body)))
	}
	x.restore(mark)
	x.scope.comprehensions--
	x.Close()
	return value
}
