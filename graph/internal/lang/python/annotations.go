package python

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// annotation returns a value of the type that a node spells.
func (x *extractor) annotation(n node) exprID {
	if !n.Exists() {
		return unknown
	}
	if strings.Contains(n.Text(), "(") {
		x.callsIn(n)
	}
	return x.typeBetween(n.Start(), n.End())
}

// callsIn reads the code in an annotation, as in Annotated[Db, Depends(connect)].
func (x *extractor) callsIn(n node) {
	for child := range n.Children() {
		if child.Kind() == "call" {
			x.value(child)
		} else {
			x.callsIn(child)
		}
	}
}

// peekType reads as a type what has been read as a value.
func (x *extractor) peekType(n node) exprID {
	return x.peek(func() exprID { return x.typeBetween(n.Start(), n.End()) })
}

func (x *extractor) typeBetween(start, end int) exprID { return x.readType(start, end, false) }

// readType reads a type from the text, because strings and comments hold types
// as well. With loudStrings, names in strings are recorded even while peeking.
func (x *extractor) readType(start, end int, loudStrings bool) exprID {
	r := typeReader{x: x, at: start, end: end, loudStrings: loudStrings}
	return r.union()
}

// typesBetween reads a list of types in square brackets.
func (x *extractor) typesBetween(start, end int) []exprID {
	r := typeReader{x: x, at: start, end: end}
	if !r.take('[') {
		return nil
	}
	return r.list(']')
}

// lookupType is lookup, except that a field or method does not hide a type.
func (x *extractor) lookupType(name string) (named exprID, local bool) {
	if s := x.scope; s.kind == classScope {
		if id, ok := x.members[member{s.decl, name}]; ok && !x.Decl(id).Kind.IsType() && x.Decl(id).Underlying == unknown {
			return x.Name(name), false
		}
	}
	return x.lookup(name)
}

// isTypeVariable goes by spelling for one that is imported.
func (x *extractor) isTypeVariable(named exprID, from origin) bool {
	if e := x.Expr(named); e.Op == facts.OpName {
		if id, ok := x.members[member{declID(e.Number), x.File.Name(e.Name)}]; ok {
			return x.Decl(id).Kind == facts.TypeParam
		}
	}
	name := strings.TrimSuffix(strings.TrimSuffix(strings.TrimLeft(from.name, "_"), "_co"), "_contra")
	return from.module != "" && (len(name) == 1 || strings.HasSuffix(name, "T") && (len(name) == 2 || !isConstant(name)))
}

// special reads the forms of the typing module. Those with brackets are known by
// name alone, since projects pass them on through modules of their own.
func (r *typeReader) special(from origin, subscripted bool) (t exprID, ok bool) {
	x := r.x
	if !subscripted {
		return x.bareForm(from)
	}
	if from.module == "" && !isBuiltin(from.name) && x.members[member{facts.Root, from.name}] != facts.Root {
		return unknown, false
	}
	switch from.name {
	case "Optional", "Union":
		return x.Union(r.list(']')...), true
	case "Annotated", "ClassVar", "Final", "Required", "NotRequired", "ReadOnly", "InitVar", "Mapped":
		t = r.union()
		r.skipList()
	case "Type", "type":
		t = x.classOfType(r.union())
		r.skipList()
	case "TypeGuard", "TypeIs":
		t = x.Predicate(0, r.union())
		r.skipList()
	case "Literal":
		t = r.literal()
		r.skipList()
	case "Tuple", "tuple":
		items := r.list(']')
		if t = x.Tuple(items...); r.open {
			t = x.Builtin("tuple", items[0])
		}
	case "Callable":
		t = x.callable(r.list(']'))
	default:
		return unknown, false
	}
	return t, true
}

func (x *extractor) bareForm(from origin) (t exprID, ok bool) {
	if from.name == "Self" && (from.module != "" || x.stub) && x.scope.class != nil {
		return x.This(x.scope.class.id, 0), true
	}
	if !from.fromTyping() && from.module != "collections.abc" {
		return unknown, from == origin{name: "type"}
	}
	switch from.name {
	case "NoReturn", "Never":
		return x.Nothing(), true
	case "Any", "Final", "ClassVar", "TypeAlias", "Type", "Callable":
		return unknown, true
	}
	return unknown, false
}

func (x *extractor) classOfType(t exprID) exprID {
	var classes []exprID
	for _, alternative := range x.alternatives(t) {
		classes = append(classes, x.classOf(alternative))
	}
	return x.Union(classes...)
}

func (r *typeReader) literal() exprID {
	if c := r.next(); c == '"' || c == '\'' {
		return r.x.builtin("_Word")
	}
	if word := r.word(); (word == "True" || word == "False") && r.next() == ']' {
		return r.x.builtin("_" + word)
	}
	return unknown
}

// callable makes a function type. Python does not hold calls to its parameters.
func (x *extractor) callable(arguments []exprID) exprID {
	if len(arguments) != 2 {
		return unknown
	}
	f := facts.Func{Result: arguments[1], Flags: facts.Lenient}
	if e := x.Expr(arguments[0]); e.Op == facts.OpTuple {
		for _, t := range x.File.List(e.List) {
			f.Params = append(f.Params, x.Param("", t, "", facts.PositionalOnly))
		}
	}
	return x.Func(f)
}

// typeParameters declares those in square brackets for the current declaration.
func (x *extractor) typeParameters(list node) (locals []write, parameters []exprID) {
	for item := range list.Children() {
		name, bound := item.Child(0), item.Find("constrained_type").Child(1)
		for name.Exists() && name.Kind() != "identifier" {
			name = name.Child(0)
		}
		id := x.DeclareTypeParam(name.Text())
		x.SetUnderlying(id, x.annotation(bound))
		locals, parameters = append(locals, write{name.Text(), x.DeclRef(id)}), append(parameters, x.DeclRef(id))
	}
	return locals, parameters
}
