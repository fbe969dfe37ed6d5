package resolve

import (
	"slices"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// writtenMember is member, falling back on extending functions and on what an
// index signature promises.
func (e *evaluator) writtenMember(of *value, q query) *value {
	if of.kind == missingKind && of.is(qualifier) {
		return lacked(q.name, qualifier)
	}
	found := e.member(of, q)
	if found.kind <= missingKind && of.known() {
		if lent := e.lentMember(e.force(of), q); lent != nil {
			return lent
		}
	}
	if found == missing && of.is(self) && q.from.Language.Rules.Reopens { // a top-level function is everyone's method
		return orElse(e.inNamespace("", q, &trail{}), found).with(inferred, 0)
	}
	// Extending functions step in where no member takes the arguments.
	if found.kind > missingKind && q.want == facts.AsCallee && q.from.Language.Rules.Overloads {
		if lent := e.lentMember(e.force(of), q); lent != nil {
			return combine(choiceKind, slices.Concat(found.leaves(), lent.leaves())).resting(found)
		}
	}
	if q.name = q.from.Language.Rules.IndexMember; found.kind == unknownKind && of.known() && q.name != "" {
		if item := e.force(e.member(of, q)); item.kind > missingKind {
			return item.with(inferred, 0)
		}
	}
	return found
}

// member resolves of.name.
func (e *evaluator) member(of *value, q query) *value {
	if of.module != nil && of.kind != moduleKind {
		if found := e.inModule(of.module, q, facts.Outward, &trail{}); found != nil {
			return found
		}
	}
	if of.kind == declaredKind && of.declaration().Kind == facts.Function {
		if added := e.inScope(of.unit, of.decl, q, facts.Inward, &trail{}); added != nil && added.leaves()[0].kind == declaredKind && added.leaves()[0].declaration().Is(facts.Static) {
			return added.resting(of) // as in f.cancel = function () {}
		}
	}
	v := e.force(of)
	if e.spent() {
		return unknown
	}
	switch v.kind {
	case externalKind:
		return external
	case moduleKind:
		return e.moduleMember(v.module, q, &trail{}).resting(v)
	case instanceKind:
		return e.typeMember(v, v, q).resting(v)
	case paramKind:
		return e.paramMember(v, q).resting(v)
	case tupleKind:
		return e.member(e.tupleInstance(v, q.from), q)
	case recordKind:
		return e.recordMember(v, q).resting(v)
	case functionKind:
		if v.unit.facts.Expr(v.expr).Flags&facts.Wrapped != 0 {
			return unknown
		}
		return external
	case unionKind:
		return e.unionMember(v, q).resting(v)
	case allKind:
		return e.firstMember(v.parts, q).resting(v)
	}
	return unknown
}

// weaker merges two failed lookups: a name is missing only if both lack it.
func weaker(a, b *value) *value {
	if a.kind == missingKind || b.kind == unknownKind {
		return b
	}
	return a
}

func (e *evaluator) firstMember(of []*value, q query) *value {
	failure := missing
	for _, part := range of {
		found := e.member(part, q)
		if found.kind > missingKind {
			return found
		}
		failure = weaker(failure, found)
	}
	return failure
}

func (e *evaluator) unionMember(union *value, q query) *value {
	var found []*value
	failure := missing
	for _, part := range union.parts {
		if m := e.member(part, q); m.kind > missingKind {
			found = append(found, m)
		} else {
			failure = weaker(failure, m)
		}
	}
	if len(found) == 0 {
		return failure
	}
	if len(found) < len(union.parts) {
		return combine(choiceKind, found).with(inferred, 0)
	}
	return combine(choiceKind, found)
}

func (e *evaluator) bound(param *value) *value {
	d := param.declaration()
	bound := e.valueOf(param.unit, d.Underlying)
	if !bound.known() {
		bound = e.valueOf(param.unit, d.Value).with(inferred, 0)
	}
	if param.is(static) {
		return classOf(bound)
	}
	return bound
}

func (e *evaluator) paramMember(param *value, q query) *value {
	bound := e.bound(param)
	if bound.kind == instanceKind {
		return e.typeMember(bound, param, q).resting(bound)
	}
	return e.member(bound, q)
}

func (e *evaluator) tupleInstance(tuple *value, from *Unit) *value {
	class := e.builtin(query{name: from.Language.Rules.TupleType, want: facts.AsType, from: from})
	if class == nil {
		return external
	}
	return e.instance(class, []*value{combine(unionKind, tuple.parts)}).resting(tuple)
}

func (e *evaluator) recordMember(record *value, q query) *value {
	f := record.unit.facts
	failure := missing
	for _, id := range slices.Backward(f.List(f.Expr(record.expr).List)) {
		switch entry := f.Expr(id); {
		case entry.Op == facts.OpKeyword && f.Name(entry.Name) == q.name:
			return e.entryValue(record, entry, q.name)
		case entry.Op != facts.OpKeyword:
			found := e.member(e.substitute(e.valueOf(record.unit, entry.A), record.env), q)
			if found.kind > missingKind {
				return found
			}
			failure = weaker(failure, found)
		}
	}
	return failure
}

// entryValue keeps a declaration's identity only under its own name, since a
// reverse search could not find it under another.
func (e *evaluator) entryValue(record *value, entry *facts.Expr, name string) *value {
	meaning := e.eval(record.unit, entry.A)
	if meaning.kind == declaredKind && meaning.owner == nil && meaning.declaration().Name == name {
		copied := *meaning
		copied.owner, copied.receiver = record, record
		return &copied
	}
	if content := e.substitute(e.force(meaning), record.env); content.known() {
		return content
	}
	// The entry exists, whatever it holds.
	return &value{kind: allKind, parts: []*value{unknown}}
}

// typeMember looks in a type, its ancestors and what it is made from.
func (e *evaluator) typeMember(v, receiver *value, q query) *value {
	found, rules := e.nearestMember(v, receiver, q), &q.from.Language.Rules
	switch {
	case found.kind > missingKind && rules.Overloads:
		return e.withInherited(found, v, receiver, q)
	case found.kind > missingKind || rules.DerefMember == "" || v.is(static) || q.name == rules.DerefMember:
		return found
	}
	deref := e.nearestMember(v, receiver, query{name: rules.DerefMember, want: facts.AsCallee, from: q.from})
	if deref.kind <= missingKind {
		return found
	}
	further := e.member(e.call(deref, site{unit: q.from}), q)
	if further.kind > missingKind {
		return further
	}
	return weaker(found, further)
}

func (e *evaluator) nearestMember(v, receiver *value, q query) *value {
	var assigned *value
	if !v.is(super) {
		own := e.ownMember(v, receiver, q)
		if own != nil && !onlyAssigned(own) {
			return own
		}
		assigned = own
	}
	found := e.inheritedMember(v, receiver, q, assigned)
	if found == missing && q.want != facts.AsCallee && (hasDynamicFields(v) || slices.ContainsFunc(e.lineage(v.symbol()), hasDynamicFields)) {
		return unknown
	}
	if universal := v.unit.Language.Rules.IsUniversal; found == missing && universal != nil && universal(q.name) {
		return external
	}
	if d := v.declaration(); found.kind <= missingKind && d.Kind == facts.Type && d.Underlying != facts.Unknown {
		underlying := e.substitute(e.valueOf(v.unit, d.Underlying), e.typeEnv(v.symbol(), v.parts, nil))
		made := e.member(underlying, q)
		if made.kind > missingKind {
			return made
		}
		// A type made from a number, a container or a function gets no methods from it.
		if underlying.kind <= externalKind && !underlying.is(predeclared) {
			return weaker(found, made)
		}
	}
	return found
}

func (e *evaluator) inheritedMember(v, receiver *value, q query, assigned *value) *value {
	failure := e.lacking(v)
	hidden := false // an ancestor that we cannot see into came first
	for _, ancestor := range e.lineage(v.symbol()) {
		if ancestor.is(promised) && !v.unit.Language.Rules.InterfacesGiveMembers && !v.declaration().Is(facts.Abstract) && v.declaration().Kind != facts.Interface {
			continue
		}
		if ancestor.is(promised) && ancestor.kind == externalKind && v.unit.Language.Rules.ClosedTypes {
			continue
		}
		found := e.ancestorMember(v, ancestor, receiver, q)
		switch {
		case found.kind <= missingKind:
			failure, hidden = weaker(failure, found), hidden || found.kind != missingKind
		case onlyAssigned(found):
			assigned = orElse(assigned, found)
		case assigned != nil && !e.force(found).known():
			return assigned
		case hidden:
			return found.with(inferred, 0)
		default:
			return found.resting(ancestor)
		}
	}
	return orElse(assigned, failure)
}

func (e *evaluator) ancestorMember(v, ancestor, receiver *value, q query) *value {
	if ancestor.kind != instanceKind {
		return e.member(e.substitute(ancestor, e.typeEnv(v.symbol(), v.parts, nil)), q)
	}
	found := e.ownMember(ancestor, receiver, q)
	if found == nil {
		return e.lacking(ancestor)
	}
	if ancestor.is(hasParam) && len(v.parts) > 0 {
		return e.ownMember(e.substitute(ancestor, e.typeEnv(v.symbol(), v.parts, nil)), receiver, q)
	}
	return found
}

func hasDynamicFields(t *value) bool {
	return t.kind == instanceKind && t.declaration().Is(facts.DynamicFields)
}

func onlyAssigned(found *value) bool {
	leaf := found.leaves()[0]
	return leaf.kind == declaredKind && leaf.declaration().Is(facts.Assigned)
}

// lacking says what it means that a type does not show a member.
func (e *evaluator) lacking(t *value) *value {
	d := t.declaration()
	switch {
	case t.unit.File < 0 && slices.Contains(t.unit.Language.Rules.CompleteBases, d.Name):
		return missing
	case t.unit.File < 0:
		return external
	case d.Is(facts.Dynamic) || len(t.unit.facts.Errors) > 0,
		slices.ContainsFunc(e.program.parts(t.symbol()), func(s Symbol) bool { return s.Decl().Is(facts.Dynamic) || len(s.Unit.facts.Errors) > 0 }):
		return unknown
	}
	return missing
}

// ownMember returns what a type itself declares under a name, or nil.
func (e *evaluator) ownMember(owner, receiver *value, q query) *value {
	var buffer [4]*value
	found := buffer[:0]
	add := func(holder Symbol) {
		for _, entry := range holder.Unit.facts.Lookup(holder.ID, q.name) {
			if entry >= 0 && holder.Decl().Kind == facts.Namespace && !holder.Unit.facts.Decls[entry].Is(facts.Importable) {
				continue
			}
			if entry >= 0 {
				found = append(found, &value{kind: declaredKind, unit: holder.Unit, decl: facts.DeclID(entry), owner: owner, receiver: receiver})
			} else if holder.Unit.facts.Bindings[^entry].Reach&facts.Outward != 0 {
				found = append(found, orElse(e.follow(holder.Unit, ^entry, &trail{}), unknown).leaves()...)
			}
		}
	}
	add(owner.symbol())
	if len(found) == 0 && owner.declaration().Kind == facts.Namespace && !e.spent() {
		if exported := e.throughStars(owner.unit, owner.decl, q, facts.Outward, &trail{}); exported != nil {
			return exported
		}
	}
	for _, block := range e.program.extensionCandidates(owner.symbol()) {
		if len(block.Unit.facts.Lookup(block.ID, q.name)) > 0 && e.sees(q.from, block.Unit) && e.extends(block, owner.symbol()) {
			add(block)
		}
	}
	if owner.unit.Language.Rules.Reopens {
		found = e.reopenedMembers(found, owner, receiver, q)
	}
	if len(found) > 1 && owner.unit.Language.Rules.Variants {
		found = preferring(found, func(v *value) bool { return v.kind != declaredKind || suitability(v, q) > 0 })
		found = preferring(found, func(v *value) bool { return v.kind != declaredKind || !v.declaration().Is(facts.Overriding) })
	}
	if len(found) > 1 && owner.unit.Language.Rules.Labels {
		found = preferring(found, func(v *value) bool {
			return v.kind != declaredKind || v.unit == q.from || v.declaration().Is(facts.Importable) || v.declaration().Kind == facts.Constructor
		})
	}
	if len(found) > 1 && owner.unit.Language.Rules.StaticsApart {
		found = preferring(found, func(v *value) bool {
			return v.kind != declaredKind || v.declaration().Is(facts.Static) == receiver.is(static)
		})
	}
	if len(found) > 1 && owner.unit.Language.Rules.Labels {
		found = unshadowed(found, q)
	}
	return wanted(found, q)
}
