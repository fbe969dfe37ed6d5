package resolve

import (
	"slices"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// A site is the arguments of a call, as far as they are known.
type site struct {
	unit *Unit
	args []facts.ExprID
	// total counts all arguments, those not in args too; it is negative if unknown.
	total int
	flags facts.ExprFlags
}

func siteOf(u *Unit, call *facts.Expr) site {
	args := u.facts.List(call.List)
	return site{unit: u, args: args, total: len(args), flags: call.Flags}
}

// signaturesOf returns a function's OpFunc expressions. There is at least one.
func signaturesOf(function *value) []*facts.Expr {
	f := function.unit.facts
	x := f.Expr(function.expr)
	if x.Op != facts.OpOverloads || x.List == 0 {
		return []*facts.Expr{x}
	}
	var all []*facts.Expr
	for _, id := range f.List(x.List) {
		all = append(all, f.Expr(id))
	}
	return all
}

// call returns the result of calling a value.
func (e *evaluator) call(callee *value, s site) *value {
	v := e.force(callee)
	if e.spent() {
		return unknown
	}
	if rules := &s.unit.Language.Rules; callee.kind == declaredKind && callee.declaration().Kind == facts.Property && rules.FunctionsAreNoValues && !rules.Receivers {
		return v // it was called by its getter's name
	}
	switch v.kind {
	case externalKind:
		// What goes into a library may come out again.
		if s.total == 0 || s.flags&facts.New != 0 || s.unit.Language.Rules.LibrariesAreOpaque {
			return v
		}
	case moduleKind:
		if v.module.Status == lang.External {
			return e.call(e.instance(v, nil), s)
		}
	case unionKind:
		return each(v, func(part *value) *value { return e.call(part, s) })
	case functionKind:
		fn, sure := e.overload(v, s)
		result := e.substitute(e.valueOf(v.unit, fn.A), v.env)
		if result.is(hasParam) {
			result = e.substitute(result, e.infer(v, fn, s, callee))
		}
		if fn.Flags&facts.Listless != 0 && s.total > 0 {
			result = e.call(result, s)
		}
		if !sure {
			return result.with(inferred, 0)
		}
		return result.resting(v)
	case instanceKind, paramKind, recordKind, allKind:
		if v.is(static) {
			return e.construct(v, s)
		}
		name := s.unit.Language.Rules.CallMember
		if s.flags&facts.New != 0 {
			name = s.unit.Language.Rules.NewMember
		}
		if callable := e.callableBy(v, name, s.unit); callable.kind == functionKind || callable.kind == unionKind {
			return e.call(callable, s)
		}
	}
	return unknown
}

// callable returns the function that a value is, or is made from, or has as
// its call member.
func (e *evaluator) callable(v *value, from *Unit) *value {
	return e.callableBy(v, from.Language.Rules.CallMember, from)
}

func (e *evaluator) callableBy(v *value, member string, from *Unit) *value {
	if e.spent() {
		return unknown
	}
	switch v.kind {
	case functionKind:
		return v
	case paramKind:
		return e.callableBy(e.bound(v), member, from)
	case allKind, unionKind:
		for _, part := range v.parts {
			if found := e.callableBy(part, member, from); found.kind == functionKind {
				return found.resting(v)
			}
		}
	case instanceKind, recordKind:
		if member != "" {
			if found := e.member(v, query{name: member, from: from}); found.kind > missingKind {
				return e.force(found)
			}
		}
		if v.kind == instanceKind {
			return e.inheritedCallable(v, member, from)
		}
	}
	return unknown
}

// inheritedCallable finds a function type that a type is made from or extends,
// or the one abstract method that a lambda can stand in for.
func (e *evaluator) inheritedCallable(v *value, member string, from *Unit) *value {
	d := v.declaration()
	if d.Kind == facts.Type && d.Underlying != facts.Unknown {
		return e.callableBy(e.substitute(e.valueOf(v.unit, d.Underlying), e.typeEnv(v.symbol(), v.parts, nil)), member, from).resting(v)
	}
	for _, ancestor := range e.lineage(v.symbol()) {
		if ancestor.kind == functionKind {
			return e.substitute(ancestor, e.typeEnv(v.symbol(), v.parts, nil)).resting(v)
		}
	}
	if from.Language.Rules.SingleMethods {
		return e.singleMethod(v, from)
	}
	return unknown
}

// construct returns an instance of a class, with the type arguments that its
// constructor's arguments imply.
func (e *evaluator) construct(class *value, s site) *value {
	made := class.with(0, static|super)
	if class.kind != instanceKind || len(class.parts) > 0 || class.declaration().TypeParams == 0 {
		return made
	}
	own := e.ownInstance(class.symbol())
	n := &env{}
	if constructor := e.initialiser(own, s); constructor.kind == functionKind {
		fn, _ := e.overload(constructor, s)
		n = e.infer(constructor, fn, s, constructor)
	}
	args := e.withDefaults(class.symbol(), nil)
	for i, param := range own.parts {
		if i == len(args) {
			args = append(args, param)
		}
		if param.kind == paramKind {
			args[i] = orElse(n.lookup(param.symbol()), args[i])
		}
	}
	return made.holding(args)
}

// initialiser returns the function that takes a construction's arguments.
func (e *evaluator) initialiser(class *value, s site) *value {
	for _, name := range slices.Backward(constructorNames(class)) {
		if found := e.constructor(class, name); found.kind > missingKind {
			found, _ = e.choose(found, s)
			return e.force(found).leaves()[0]
		}
	}
	return e.generatedConstructor(class)
}

// constructorNames has one name that means nothing where constructors are named after their class.
func constructorNames(class *value) []string {
	if rules := &class.unit.Language.Rules; !rules.NamedConstructors {
		return rules.Constructors
	}
	return []string{""}
}

func (e *evaluator) generatedConstructor(class *value) *value {
	return e.substitute(e.valueOf(class.unit, class.declaration().Value), e.typeEnv(class.symbol(), class.parts, nil))
}

// constructor returns the constructor of a name that a class has or inherits.
// A generated one is a function with the class that it belongs to as its owner.
func (e *evaluator) constructor(class *value, name string) *value {
	constructors, named := constructorNames(class), class.unit.Language.Rules.NamedConstructors
	receiver := class.with(0, static|super)
	for i, ancestor := range append([]*value{receiver}, e.lineage(class.symbol())...) {
		if ancestor.is(promised) || i == 0 && class.is(super) {
			continue
		}
		if ancestor.kind != instanceKind {
			return unknown
		}
		if i > 0 {
			ancestor = e.substitute(ancestor, e.typeEnv(class.symbol(), class.parts, nil))
		}
		q := query{name: name, from: class.unit, constructor: named}
		if named {
			q.name = ancestor.declaration().Name
		}
		if found := e.ownMember(ancestor, receiver, q); found != nil {
			if class.unit.Language.Rules.Labels {
				found = e.withInherited(found, ancestor, receiver, q)
			}
			return found.resting(ancestor)
		}
		if name == constructors[len(constructors)-1] {
			if generated := e.generatedConstructor(ancestor); generated.kind == functionKind {
				copied := *generated
				copied.owner = ancestor
				return &copied
			}
		}
		if e.lacking(ancestor).kind == externalKind {
			return external
		}
		if named {
			break
		}
	}
	return missing
}

// passesReceiver reports whether a method is called on its class, so that the
// first argument is its receiver.
func passesReceiver(callee *value, fn *facts.Expr) bool {
	leaf := callee.leaves()[0]
	if leaf.kind == declaredKind && leaf.declaration().Is(facts.Extending) && leaf.declaration().Underlying != facts.Unknown {
		return fn.Flags&facts.TakesSelf != 0 && !isLent(leaf)
	}
	return fn.Flags&facts.TakesSelf != 0 && leaf.kind == declaredKind && leaf.receiver != nil &&
		leaf.receiver.is(static) && !leaf.declaration().Is(facts.Static)
}

// paramFor returns the parameter that takes a keyword, or else a position.
func paramFor(f *facts.File, fn *facts.Expr, position int, keyword string) facts.ExprID {
	if fn.Flags&facts.Labelled != 0 {
		return labelledParam(f, fn, position, keyword)
	}
	if params := f.List(fn.List); keyword == facts.LastParam && len(params) > 0 {
		return params[len(params)-1]
	}
	for i, id := range f.List(fn.List) {
		switch p := f.Expr(id); {
		case keyword != "":
			if f.Name(p.Name) == keyword || p.Flags&facts.Keywords != 0 {
				return id
			}
		case p.Flags&(facts.KeywordOnly|facts.Keywords) != 0:
		case i == position || i < position && p.Flags&facts.Variadic != 0:
			return id
		}
	}
	return facts.Unknown
}

// pair calls visit with each argument and the type of the parameter that takes it.
func (e *evaluator) pair(function *value, fn *facts.Expr, s site, skip int, visit func(param *value, arg facts.ExprID) bool) bool {
	for i, id := range s.args {
		keyword := ""
		switch arg := s.unit.facts.Expr(id); {
		case arg.Op == facts.OpKeyword:
			keyword = s.unit.facts.Name(arg.Name)
		case arg.Op == facts.OpSpread && arg.Flags&facts.IfTuple != 0:
			id = arg.A
		case arg.Op == facts.OpSpread:
			return true
		}
		param := paramFor(function.unit.facts, fn, i-skip, keyword)
		if !visit(e.substitute(e.eval(function.unit, param), function.env), id) {
			return false
		}
	}
	return true
}

// infer binds a function's type parameters from its arguments.
func (e *evaluator) infer(function *value, fn *facts.Expr, s site, callee *value) *env {
	n, skip := &env{}, 0
	if passesReceiver(callee, fn) {
		skip = 1
	}
	if results := e.passedOn(s); results != nil {
		for i, result := range results {
			param := paramFor(function.unit.facts, fn, i-skip, "")
			e.unify(e.substitute(e.eval(function.unit, param), function.env), result, n)
		}
		return n
	}
	e.pair(function, fn, s, skip, func(param *value, arg facts.ExprID) bool {
		if param.is(hasParam) {
			v, f := e.valueOf(s.unit, arg), function.unit.facts
			if s.unit.Language.Rules.ArrayType != "" && isArray(v) && !isArray(param) && len(s.args) == len(f.List(fn.List)) &&
				arg == s.args[len(s.args)-1] && f.Expr(f.List(fn.List)[len(s.args)-1]).Flags&facts.Variadic != 0 {
				v = v.parts[0] // the array stands for the arguments
			}
			e.unify(param, v, n)
		}
		return true
	})
	return n
}

// passedOn returns the results of g in f(g()), if they are several arguments.
func (e *evaluator) passedOn(s site) []*value {
	if len(s.args) != 1 {
		return nil
	}
	if arg := s.unit.facts.Expr(s.args[0]); arg.Op == facts.OpSpread && arg.Flags&facts.IfTuple != 0 {
		if v := e.valueOf(s.unit, arg.A); v.kind == tupleKind {
			return v.parts
		}
	}
	return nil
}

// expected returns the type that a callee wants for its next argument.
func (e *evaluator) expected(callee *value, u *Unit, x *facts.Expr) *value {
	s := site{unit: u, args: u.facts.List(x.List), total: int(x.Number)}
	var wants []*value
	callee, _ = e.choose(callee, s)
	for _, v := range e.force(callee).leaves() {
		if v.kind == instanceKind && v.is(static) {
			v = e.initialiser(v, s)
		}
		function := e.callable(v, u)
		if function.kind != functionKind {
			continue
		}
		for _, fn := range e.applicable(function, s) {
			param := paramFor(function.unit.facts, fn, len(s.args), u.facts.Name(x.Name))
			want := e.substitute(e.eval(function.unit, param), function.env)
			if want.is(hasParam) {
				want = e.substitute(want, e.infer(function, fn, s, callee))
			}
			if want.known() {
				wants = append(wants, want.resting(function))
			}
		}
	}
	switch len(wants) {
	case 0:
		return unknown
	case 1:
		return wants[0]
	}
	// Whoever uses the type takes the first overload that has what it needs.
	return (&value{kind: allKind, traits: inferred}).holding(wants)
}

// paramOf returns the type of a function type's parameter.
func (e *evaluator) paramOf(v *value, position int, from *Unit) *value {
	if (v.kind == unionKind || v.kind == allKind) && !e.spent() {
		for _, part := range v.parts {
			if param := e.paramOf(part, position, from); param.known() {
				return param.resting(v)
			}
		}
		return unknown
	}
	function := e.callable(v, from)
	if function.kind != functionKind {
		return unknown
	}
	param := paramFor(function.unit.facts, signaturesOf(function)[0], position, "")
	return e.substitute(e.eval(function.unit, param), function.env).resting(function)
}
