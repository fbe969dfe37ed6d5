package graph

import (
	"path"
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/resolve"
)

// Fate is what became of a reference that resolved in an earlier graph.
type Fate int

// Fates.
const (
	// Unsure references might now mean anything, or something outside the repository.
	Unsure Fate = iota
	// Resolves references mean a symbol, though perhaps another.
	Resolves
	// Gone references name something that their scope is known to lack.
	Gone
	// Hidden references name a member that is now private.
	Hidden
)

// A Verdict says how a reference in this graph stands to a node of an earlier one.
type Verdict struct {
	// Edge leads from this graph to the earlier node.
	Edge Edge
	Fate Fate
	// Now is what the reference means, if it Resolves.
	Now Node
	// Mismatch says why arguments that fitted before cannot fit now, and Drift
	// how a call that still fits may have changed its meaning.
	Mismatch, Drift string
	// Certain is false if something that diffwake cannot see may excuse a
	// Mismatch or a Gone or Hidden target.
	Certain bool
	// Excused says that the code is prepared for a failure, or is not written at all.
	Excused bool
}

type place struct {
	unit *resolve.Unit
	ref  int
}

func (p place) reference() *facts.Ref { return &p.unit.Facts().Refs[p.ref] }

// Recheck takes the references to some nodes of an earlier graph, finds those
// that are still here, and resolves them again. changed maps the earlier path of
// each changed file to its path here, or to "" if it is gone; an added file
// maps from its own path.
func (g *Graph) Recheck(earlier []Node, changed map[string]string) (verdicts []Verdict) {
	if len(earlier) == 0 {
		return nil
	}
	base := earlier[0].graph
	finder := counterparts{base: base, head: g, changed: changed, shapes: map[shapeKey]map[uint64][]int{}}
	type judgement struct {
		target int
		at     place
	}
	judged := map[judgement]bool{}
	for _, use := range base.program.Uses(symbolsOf(earlier), false) {
		before := place{use.Unit, use.Ref}
		for _, after := range finder.of(before) {
			if !judged[judgement{use.Target, after}] {
				judged[judgement{use.Target, after}] = true
				verdicts = append(verdicts, g.judge(earlier[use.Target], use, before, after))
			}
		}
	}
	return verdicts
}

func (g *Graph) newVerdict(earlier Node, use resolve.Use, at place) Verdict {
	ref := at.reference()
	return Verdict{
		Edge: Edge{
			From: g.node(g.user(at.unit, ref.Owner)), To: earlier, Line: int(ref.Line),
			Relation: relations[max(use.Relation, facts.Calls)], Confidence: confidenceOf(use.Inferred),
		},
		Certain: !at.unit.Language.Rules.OnlyWarns && !at.unit.Facts().Broken(ref.Line, ref.Line),
		Excused: ref.Flags&(facts.Guarded|facts.Implicit) != 0,
	}
}

func (g *Graph) judge(earlier Node, use resolve.Use, before, after place) Verdict {
	base, v := earlier.graph, g.newVerdict(earlier, use, after)
	if use.Relation == facts.Renames {
		v.Edge.Relation = Imports
	}
	switch resolution := g.program.Resolve(after.unit, after.reference()); resolution.Status {
	case resolve.Missing:
		// A construction names the class; its constructor is not what is missing.
		if earlier.decl().Name != after.unit.Facts().Name(after.reference().Key) && earlier.isConstructor() {
			return v
		}
		if resolution.Installable != "" && !before.unit.Finds(resolution.Installable) || g.importsFromOutside(before, after) {
			return v
		}
		if after.unit.Language.Rules.IgnoresCase && g.recased(earlier) {
			v.Excused = true
			return v
		}
		v.Fate, v.Certain = Gone, v.Certain && !gainedStar(before.unit.Facts(), after.unit.Facts())
		v.Certain = v.Certain && !earlier.decl().Is(facts.Conditional)
		v.Certain = v.Certain && (!after.unit.Language.Rules.OpenGlobals || !before.namesGlobal(earlier))
		if after.unit.Language.Rules.ClosedTypes && earlier.decl().Is(facts.Overriding) && len(base.program.Overridden(earlier.symbol)) == 0 {
			v.Certain = false
		}
		unchecked := after.reference().Flags&facts.Unchecked != 0
		if (unchecked || after.unit.Language.Rules.ReadsAnyMember) && use.Relation == facts.References && earlier.decl().Parent != facts.Root {
			v.Certain = false
		}
		v.Certain = v.Certain && (!unchecked && !after.unit.Language.Rules.Duck || !g.program.Supplied(after.unit, after.reference(), earlier.Qualified()))
	case resolve.Elsewhere:
		// An outside type may have a member of that name, but it had none before.
		if earlier.decl().Is(facts.Extending) && after.unit.Language.Rules.Overloads {
			v.Fate, v.Certain = Gone, false
		}
	case resolve.Resolved:
		targets := resolution.Targets
		at := slices.IndexFunc(targets, func(t resolve.Target) bool { return t.Symbol.Decl().Name == earlier.decl().Name })
		v.Fate, v.Now = Resolves, g.node(targets[max(at, 0)].Symbol)
		if earlier.lostItsDefinition(targets) {
			v.Fate, v.Now, v.Certain = Gone, Node{}, v.Certain && !earlier.decl().Is(facts.Conditional)
		} else if v.Now.hiddenFrom(after) && !earlier.hiddenFrom(before) {
			v.Fate = Hidden
		} else if old, _, ok := base.program.Call(before.unit, before.reference()); ok {
			g.judgeCall(&v, old, after, old.Symbol == earlier.symbol)
		}
	}
	return v
}

// recased reports whether a node is still in its file, with its name in another letter case.
func (g *Graph) recased(earlier Node) bool {
	return !earlier.decl().Kind.IsStorage() && slices.ContainsFunc(g.program.Tree().List(path.Dir(earlier.Path())), func(file string) bool {
		if !strings.EqualFold(file, earlier.Path()) {
			return false
		}
		f := g.program.Tree().Facts(file)
		for id := 1; f != nil && id < len(f.Decls); id++ {
			if f.Decls[id].Name != earlier.decl().Name && strings.EqualFold(f.Qualified(facts.DeclID(id)), earlier.Qualified()) {
				return true
			}
		}
		return false
	})
}

// lostItsDefinition reports whether a use of a function now finds only prototypes, and so cannot link.
func (n Node) lostItsDefinition(targets []resolve.Target) bool {
	return n.decl().Kind.IsCallable() && n.decl().Kind != facts.Macro && !n.decl().Is(facts.Forward|facts.Abstract) &&
		!slices.ContainsFunc(targets, func(t resolve.Target) bool { return !t.Symbol.Decl().Is(facts.Forward) })
}

// gainedStar reports whether a file imports a further whole namespace, which may
// be an outside one that has the missing name.
func gainedStar(before, after *facts.File) bool {
	return after.Namespaced && before != after && slices.ContainsFunc(after.Bindings, func(b facts.Binding) bool {
		return b.Name == facts.Star && !slices.ContainsFunc(before.Bindings, func(old facts.Binding) bool { return keyOf(before, old) == keyOf(after, b) })
	})
}

// importsFromOutside reports whether a reference starts from a name that its file
// now imports from a namespace that lacks it here, as a dependency's would.
func (g *Graph) importsFromOutside(before, after place) bool {
	old, f := before.unit.Facts(), after.unit.Facts()
	x := f.Expr(f.Named(after.reference().Expr))
	for x.Op == facts.OpMember {
		x = f.Expr(x.A)
	}
	return f.Namespaced && x.Op == facts.OpName && slices.ContainsFunc(f.Bindings, func(b facts.Binding) bool {
		return b.Name == f.Name(x.Name) &&
			!slices.ContainsFunc(old.Bindings, func(was facts.Binding) bool { return keyOf(old, was) == keyOf(f, b) }) &&
			len(g.program.Bound(after.unit, b)) == 0
	})
}

// namesGlobal reports whether a reference reaches another file's node without an import.
func (p place) namesGlobal(n Node) bool {
	f := p.unit.Facts()
	x := f.Expr(f.Named(p.reference().Expr))
	return x.Op == facts.OpName && p.unit != n.symbol.Unit && len(f.Lookup(facts.Root, f.Name(x.Name))) == 0
}

func (n Node) isConstructor() bool {
	return n.decl().Kind == facts.Constructor || slices.Contains(n.symbol.Unit.Language.Rules.Constructors, n.decl().Name)
}

func (n Node) hiddenFrom(at place) bool {
	f := n.symbol.Unit.Facts()
	user := resolve.Symbol{Unit: at.unit, ID: at.reference().Owner}
	if !n.decl().Is(facts.Private) {
		return resolve.Hides(user, n.symbol)
	}
	inside := at.unit == n.symbol.Unit && f.Outermost(user.ID) == f.Outermost(n.symbol.ID)
	return !inside && n.graph.node(user).TopLevel() != n.TopLevel()
}

// judgeCall compares a call's arguments with the old callee and with the new.
// A construction is judged once, for the node that took its arguments.
func (g *Graph) judgeCall(v *Verdict, old resolve.Callee, at place, tookArguments bool) {
	callee, args, ok := g.program.Call(at.unit, at.reference())
	if !ok || !tookArguments {
		return
	}
	fits := func(s resolve.Signature) bool { return s.Mismatch(args) == "" }
	was := slices.IndexFunc(old.Signatures, fits)
	if was >= 0 && slices.ContainsFunc(callee.Signatures, old.Signatures[was].Equal) && slices.ContainsFunc(callee.Signatures, fits) {
		return
	}
	v.Now = g.node(callee.Symbol)
	if now := slices.IndexFunc(callee.Signatures, fits); now >= 0 {
		if was >= 0 {
			v.Drift = callee.Signatures[now].Drift(old.Signatures[was], args)
		}
		return
	}
	if was < 0 {
		return // it did not fit before either
	}
	v.Mismatch = callee.Signatures[0].Mismatch(args)
	enforced := !slices.ContainsFunc(callee.Signatures, func(s resolve.Signature) bool { return !s.Enforced() })
	dropped := at.unit.Language.Rules.DropsSurplus && fits(callee.Signatures[0].WithSurplus())
	if dropped || !at.unit.Language.Rules.ChecksArguments || at.reference().Flags&facts.Unchecked != 0 || slices.ContainsFunc(callee.Signatures, resolve.Signature.Lenient) {
		v.Mismatch, v.Drift = "", v.Mismatch
	}
	v.Certain = v.Certain && enforced && args.Exact() && at.reference().Flags&facts.Doubtful == 0
}

// Refit judges this graph's calls of a node against the parameters that it had
// earlier. Unlike Recheck, it sees calls that the earlier graph lacks.
func (g *Graph) Refit(earlier, now Node) (verdicts []Verdict) {
	old, ok := earlier.graph.program.CalleeOf(earlier.symbol)
	if !ok {
		return nil
	}
	for _, use := range g.program.Uses([]resolve.Symbol{now.symbol}, false) {
		at := place{use.Unit, use.Ref}
		v := g.newVerdict(earlier, use, at)
		if callee, _, ok := g.program.Call(at.unit, at.reference()); ok && !callee.PassesReceiver {
			v.Fate, v.Now = Resolves, now
			if g.judgeCall(&v, old, at, callee.Symbol == now.symbol); v.Mismatch != "" {
				verdicts = append(verdicts, v)
			}
		}
	}
	return verdicts
}

// Unimplemented returns the abstract members that a concrete type inherits or
// promises and surely lacks. That is not certain to be a fault where a class
// with subclasses may be abstract without saying so.
func (n Node) Unimplemented() (lacked []Node, certain bool) {
	program := n.graph.program
	lacked = n.graph.nodes(program.Unimplemented(n.symbol))
	return lacked, len(lacked) > 0 && (!n.symbol.Unit.Language.Rules.Duck || len(program.Subtypes(n.symbol)) == 0)
}

// Unsatisfied returns the members of a structural interface that a type surely
// lacks, or has with another signature.
func (n Node) Unsatisfied(iface Node) []Node {
	if !iface.decl().Is(facts.Structural) {
		return nil
	}
	return n.graph.nodes(n.graph.program.Unsatisfied(n.symbol, iface.symbol))
}

// PromisedAt returns where a type takes on an abstract member: at its own name,
// or at a block that implements the member's interface for it.
func (n Node) PromisedAt(member Node) (path string, line int) {
	u, line := n.graph.program.Promise(n.symbol, member.symbol)
	return u.Path, line
}
