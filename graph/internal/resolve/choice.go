package resolve

import (
	"slices"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// What it costs to pass a value as a type. Less is a better match, and an
// ancestor costs its distance.
const (
	asBoxed     = 20
	asGeneric   = 30
	asRoot      = 40
	asUnboxed   = 42
	asUnrelated = 50 // it may fit in a way that we cannot see
	asVariadic  = 200
	asConverted = 400
	impossible  = 1 << 20
)

// withInherited adds to a type's functions of a name the inherited ones that they do not override.
func (e *evaluator) withInherited(found, v, receiver *value, q query) *value {
	if leaf := found.leaves()[0]; leaf.kind != declaredKind || leaf.declaration().Kind != facts.Method && leaf.declaration().Kind != facts.Function &&
		(leaf.declaration().Kind != facts.Constructor || !q.from.Language.Rules.Labels) {
		return found
	}
	all := slices.Clone(found.leaves())
	for _, ancestor := range e.lineage(v.symbol()) {
		if ancestor.kind != instanceKind {
			continue
		}
		nearer := all
		for _, inherited := range e.ancestorMember(v, ancestor, receiver, q).leaves() {
			overrides := func(own *value) bool {
				return own.kind == declaredKind && (own.symbol() == inherited.symbol() || e.overrides(own, inherited))
			}
			if inherited.kind == declaredKind && inherited.declaration().Kind.IsCallable() && !slices.ContainsFunc(nearer, overrides) {
				all = append(all, inherited)
			}
		}
	}
	// What overrides an outside method may have outside overloads too.
	if leaf := all[0]; leaf.declaration().Is(facts.Overriding) && e.overridesOutside(leaf, q) ||
		q.from.Language.Rules.Labels && e.hasUnseenOverloads(v, leaf.declaration().Kind == facts.Constructor) {
		all = append(all, external)
	}
	return combine(choiceKind, all).resting(found)
}

func (e *evaluator) overridesOutside(member *value, q query) (unseen bool) {
	if member.owner == nil || member.owner.kind != instanceKind {
		return false
	}
	for _, ancestor := range e.lineage(member.owner.symbol()) {
		if ancestor.kind == instanceKind && ancestor.symbol().inProject() && e.ownMember(ancestor, ancestor, q) != nil {
			return false
		}
		unseen = unseen || ancestor.kind != instanceKind || e.lacking(ancestor) == external
	}
	return unseen
}

func (e *evaluator) overrides(own, inherited *value) bool {
	return own.declaration().Suffix == inherited.declaration().Suffix || e.sameFunctions(e.force(own), e.force(inherited))
}

// sameParams is false only if two functions surely take different types.
func (e *evaluator) sameParams(a, b Symbol) bool {
	x, y := a.Decl(), b.Decl()
	return !a.rules().Overloads || x.Suffix == y.Suffix || e.sameFunctions(e.valueOf(a.Unit, x.Value), e.valueOf(b.Unit, y.Value))
}

func (e *evaluator) sameFunctions(a, b *value) bool {
	return a.kind == functionKind && b.kind == functionKind && (!a.unit.Language.Rules.Labels || sameLabels(a, b)) && slices.EqualFunc(e.paramTypes(a), e.paramTypes(b), func(x, y *value) bool {
		return e.identical(e.erased(x), e.erased(y))
	})
}

// erased gives the bound of a function's own type parameter, which no subclass can narrow.
func (e *evaluator) erased(t *value) *value {
	if t.kind == paramKind && t.symbol().parent().Decl().Kind.IsCallable() {
		if bound := e.bound(t); bound.kind == instanceKind && len(bound.parts) == 0 {
			return bound
		}
	}
	return t
}

func (e *evaluator) paramTypes(function *value) []*value {
	types := e.valuesOf(function.unit, signaturesOf(function)[0].List)
	for i, t := range types {
		types[i] = e.substitute(t, function.env)
	}
	return types
}

// A contender is one of the functions that a call may mean.
type contender struct {
	meaning, function *value
	cost              int
	// doubtful says that an argument is not known to fit.
	doubtful bool
}

// choose narrows a name's meanings to those that a call's arguments fit best.
// It is not sure if arguments of unknown type leave several signatures.
func (e *evaluator) choose(meaning *value, s site) (best *value, sure bool) {
	if meaning.kind != choiceKind || !s.unit.Language.Rules.Overloads {
		return meaning, true
	}
	args := e.arguments(s)
	var others []*value
	var contenders []contender
	for _, leaf := range meaning.parts {
		if leaf.kind != declaredKind || !leaf.declaration().Kind.IsCallable() {
			others = append(others, leaf)
		} else if function := e.force(leaf); function.kind == functionKind {
			contenders = append(contenders, contender{meaning: leaf, function: function})
		}
	}
	if len(contenders) == 0 {
		return meaning, true
	}
	fits := func(c contender) bool {
		fn := signaturesOf(c.function)[0]
		signature := signatureOf(c.function.unit.facts, fn)
		if passesReceiver(c.meaning, fn) {
			signature = signature.withReceiver()
		}
		return signature.Lenient() || signature.Mismatch(args) == ""
	}
	outside := slices.ContainsFunc(others, func(v *value) bool { return v.kind == externalKind })
	if outside && !slices.ContainsFunc(contenders, func(c contender) bool {
		e.price(&c, s)
		return fits(c) && c.cost < impossible && (!c.doubtful || !extendsOutside(c.meaning))
	}) {
		return external, true
	}
	contenders = preferring(contenders, fits)
	contenders = preferring(contenders, func(c contender) bool {
		return c.meaning.unit == s.unit || !c.meaning.declaration().Is(facts.Private)
	})
	blind := len(s.args) < s.total
	if !oneSignature(contenders) {
		for i := range contenders {
			blind = e.price(&contenders[i], s) || blind
		}
		least := slices.MinFunc(contenders, func(a, b contender) int { return a.cost - b.cost }).cost
		beaten := func(c contender) bool { return c.cost > least }
		if blind && slices.ContainsFunc(contenders, func(c contender) bool { return beaten(c) && c.cost < impossible }) || least >= asUnrelated && least < asVariadic || least >= asConverted {
			meaning = meaning.with(inferred, 0)
		}
		if contenders = slices.DeleteFunc(contenders, beaten); !blind && !contenders[0].doubtful {
			contenders = e.mostSpecific(withoutDefaults(contenders, s))
		}
	}
	others = slices.DeleteFunc(others, func(v *value) bool { return v.kind != declaredKind || !v.declaration().Kind.IsType() })
	// A function may be named after a type, beside its constructors.
	if len(others) > 0 && s.unit.Language.Rules.Receivers {
		if e.price(&contenders[0], s); !fits(contenders[0]) || contenders[0].cost >= impossible {
			return combine(choiceKind, others).resting(meaning), true
		}
		others, meaning = nil, meaning.with(inferred, 0)
	}
	for _, c := range contenders {
		others = append(others, c.meaning)
	}
	return combine(choiceKind, others).resting(meaning), oneSignature(contenders)
}

// oneSignature reports whether the contenders are declarations or variants of one function.
func oneSignature(contenders []contender) bool {
	first := contenders[0].meaning.declaration()
	return !slices.ContainsFunc(contenders, func(c contender) bool {
		d := c.meaning.declaration()
		return d.Suffix != first.Suffix && d.Kind != facts.Macro && first.Kind != facts.Macro
	})
}

// price sets a contender's cost, and reports whether an argument's type is unknown.
func (e *evaluator) price(c *contender, s site) (blind bool) {
	fn, skip := signaturesOf(c.function)[0], 0
	if passesReceiver(c.meaning, fn) {
		skip = 1
	}
	f := c.function.unit.facts
	params := f.List(fn.List)
	variadic := len(params) > 0 && f.Expr(params[len(params)-1]).Flags&facts.Variadic != 0
	if variadic {
		c.cost = asVariadic
	}
	if isLent(c.meaning) && len(s.args) == s.total {
		c.cost += 1 + e.cost(c.meaning.receiver, e.receiverType(c.meaning.symbol()), s.unit)
	} else if skip > 0 && len(s.args) > 0 && c.meaning.declaration().Is(facts.Extending) {
		c.cost += e.cost(e.valueOf(s.unit, s.args[0]), e.receiverType(c.meaning.symbol()), s.unit)
	}
	e.pair(c.function, fn, s, skip, func(param *value, arg facts.ExprID) bool {
		if cost, implicit := e.implicitMemberCost(arg, param, s.unit); implicit {
			c.cost, c.doubtful = c.cost+cost, c.doubtful || cost >= asUnrelated
			return true
		}
		v := e.valueOf(s.unit, arg)
		cost := e.cost(v, param, s.unit)
		// An array can be passed in place of the arguments.
		if variadic && len(s.args)-skip == len(params) && arg == s.args[len(s.args)-1] && isArray(v) {
			if whole := e.cost(v.parts[0], param, s.unit); whole < cost {
				cost = whole - asVariadic
			}
		}
		// A conversion that we cannot see is less likely than any other way to fit.
		if s.unit.Language.Rules.Converts && cost >= asUnrelated && v.kind == instanceKind && param.leaves()[0].kind == instanceKind {
			cost += asConverted
		}
		blind, c.cost, c.doubtful = blind || untyped(v, s.unit), c.cost+cost, c.doubtful || cost >= asUnrelated
		return true
	})
	return blind
}

// untyped reports whether nothing is known of an argument's type, as of an outside member.
func untyped(v *value, from *Unit) bool {
	return v.kind == unknownKind || v.kind == moduleKind || v.kind == externalKind && v.expr == 0 && !from.Language.Rules.LibrariesAreOpaque
}

func isArray(v *value) bool {
	if v.kind != instanceKind || len(v.parts) != 1 || v.unit.File >= 0 {
		return false
	}
	array := v.unit.Language.Rules.ArrayType
	return array == "" || v.declaration().Name == array
}

// boxingCost is the cost of passing a primitive as its box, or a box as its primitive.
func (e *evaluator) boxingCost(v, to *value, from *Unit) (cost int, boxes bool) {
	q := query{name: from.Language.Rules.BoxMember, from: from}
	if q.name == "" || v.kind != instanceKind || to.kind != instanceKind || v.unit.File >= 0 || v.declaration().Is(facts.Primitive) == to.declaration().Is(facts.Primitive) {
		return 0, false
	}
	other := e.ownMember(v, v, q)
	if other == nil {
		return 0, false
	}
	if cost, boxes = e.ancestorCost(e.force(other), to, from); v.declaration().Is(facts.Primitive) {
		return cost + asBoxed, boxes
	}
	return cost + asUnboxed, boxes
}

// withoutDefaults prefers the contenders that have no parameter left over.
func withoutDefaults(contenders []contender, s site) []contender {
	count := func(c contender) int { return len(c.function.unit.facts.List(signaturesOf(c.function)[0].List)) }
	most := s.total
	if s.unit.Language.Rules.Labels { // or else the fewest
		most = max(most, count(slices.MinFunc(contenders, func(a, b contender) int { return count(a) - count(b) })))
	}
	return preferring(contenders, func(c contender) bool { return count(c) <= most })
}

// mostSpecific keeps the signature whose parameters every other's would accept, or else the first.
func (e *evaluator) mostSpecific(contenders []contender) []contender {
	best := contenders[0]
	for _, c := range contenders[1:] {
		narrower := func(a, b contender) bool {
			return slices.EqualFunc(e.paramTypes(a.function), e.paramTypes(b.function), func(x, y *value) bool { return e.cost(x, y, a.function.unit) < asUnrelated })
		}
		if narrower(c, best) && !narrower(best, c) {
			best = c
		}
	}
	return slices.DeleteFunc(contenders, func(c contender) bool { return !oneSignature([]contender{best, c}) })
}

// cost says how well a value does as a type.
func (e *evaluator) cost(v, to *value, from *Unit) int {
	rules := &from.Language.Rules
	switch {
	case untyped(v, from) || e.spent():
		return 0
	case v.kind == unionKind:
		return slices.Max(e.costs(v.parts, func(part *value) int { return e.cost(part, to, from) }))
	case v.kind == allKind && len(v.parts) > 0:
		return slices.Min(e.costs(v.parts, func(part *value) int { return e.cost(part, to, from) }))
	case to.kind == unionKind:
		return slices.Min(e.costs(to.parts, func(part *value) int { return e.cost(v, part, from) }))
	case v.kind == nothingKind:
		if to.kind == instanceKind && to.declaration().Is(facts.Primitive) {
			return impossible
		}
		return 1
	case to.kind == paramKind:
		if v.equal(to) {
			return 0
		}
		if bound := e.valueOf(to.unit, to.declaration().Underlying); bound.known() {
			return min(e.cost(v, bound, from)+1, impossible)
		}
		return asGeneric
	case to.kind == instanceKind && to.unit.File < 0 && to.declaration().Name == rules.RootType && v.kind != functionKind && !sameType(v, to):
		return asRoot
	case v.kind == paramKind:
		if bound := e.bound(v); bound.known() {
			return e.cost(bound, to, from)
		}
		return asUnrelated
	case v.kind == functionKind:
		return e.lambdaCost(v, to, from)
	case v.kind == externalKind && to.kind == externalKind && v.expr == to.expr && v.expr != 0:
		return 0
	}
	if cost, related := e.ancestorCost(v, to, from); related {
		return cost
	}
	if cost, boxes := e.boxingCost(v, to, from); boxes {
		return cost
	}
	if rules.Converts || to.kind != instanceKind && to.kind != externalKind && to.kind != functionKind || e.mayDescend(v, to) {
		return asUnrelated
	}
	return impossible
}

func (e *evaluator) costs(parts []*value, of func(*value) int) []int {
	costs := make([]int, len(parts))
	for i, part := range parts {
		costs[i] = of(part)
	}
	return costs
}

func (e *evaluator) lambdaCost(lambda, to *value, from *Unit) int {
	wanted := e.callable(to, from)
	switch fn := signaturesOf(lambda)[0]; {
	case wanted.kind != functionKind && to.kind == instanceKind && (to.unit.File >= 0 || to.declaration().Kind != facts.Interface) && !from.Language.Rules.Converts:
		return impossible
	case wanted.kind != functionKind:
		return asUnrelated
	case fn.Flags&(facts.Lenient|facts.TakesSelf) != 0:
		return 1
	case len(lambda.unit.facts.List(fn.List)) != len(wanted.unit.facts.List(signaturesOf(wanted)[0].List)):
		return 2 * asUnrelated // a reference to a method may count its receiver
	}
	return 0
}

func (e *evaluator) ancestorCost(v, to *value, from *Unit) (cost int, related bool) {
	if v.kind != instanceKind {
		return 0, false
	}
	if sameType(v, to) {
		// Arrays and the like differ by their elements alone.
		if isArray(v) && len(to.parts) == 1 {
			return min(e.cost(v.parts[0], to.parts[0], from), 2*asUnrelated) / 2, true
		}
		return 0, true
	}
	for _, ancestor := range e.lineage(v.symbol()) {
		if sameType(ancestor, to) || ancestor.kind == externalKind && to.kind == externalKind && ancestor.expr == to.expr && to.expr != 0 {
			return min(max(int(ancestor.distance), 1), asGeneric-1), true
		}
	}
	return 0, false
}

// mayDescend reports whether a value might be of a type through ancestors that we cannot see.
func (e *evaluator) mayDescend(v, to *value) bool {
	if to.kind == instanceKind && (to.unit.File >= 0 || to.declaration().Is(facts.Primitive) || slices.Contains(to.unit.Language.Rules.FinalTypes, to.declaration().Name)) {
		return v.kind == externalKind && v.expr == 0 && to.unit.File < 0 ||
			v.kind == instanceKind && slices.ContainsFunc(e.lineage(v.symbol()), func(a *value) bool { return a.kind == unknownKind })
	}
	if v.kind != instanceKind {
		return true
	}
	unseen := func(a *value) bool {
		return a.kind != instanceKind || a.unit.File < 0 && !a.declaration().Is(facts.Primitive) && to.kind != instanceKind
	}
	return unseen(v) || slices.ContainsFunc(e.lineage(v.symbol()), unseen)
}

// singleMethod returns the one abstract method of an interface, as a function.
func (e *evaluator) singleMethod(v *value, from *Unit) *value {
	if v.declaration().Kind != facts.Interface {
		return unknown
	}
	var name string
	holders := append([]*value{v}, e.lineage(v.symbol())...)
	for i := 0; i < len(holders) && name == ""; i++ {
		if holders[i].kind != instanceKind {
			continue
		}
		for _, member := range children(nil, holders[i].symbol()) {
			if d := member.Decl(); d.Is(facts.Abstract) && d.Kind == facts.Method {
				if name != "" {
					return unknown
				}
				name = d.Name
			}
		}
	}
	for _, method := range e.member(v, query{name: name, want: facts.AsCallee, from: from}).leaves() {
		if method.kind == declaredKind && method.declaration().Is(facts.Abstract) {
			return e.force(method)
		}
	}
	return unknown
}
