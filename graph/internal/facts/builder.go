package facts

import "slices"

// A Builder collects one file's facts. Extractors walk the syntax once, in
// source order, and call it.
type Builder struct {
	Locals

	// File takes the Package, Notes, Open and Errors fields directly.
	File *File
	// Scope is where free names are looked up from, and where bindings go.
	Scope DeclID
	// RefFlags are added to every reference while they are set.
	RefFlags RefFlags
	// TypedArguments says that which function a call means can depend on its arguments' types.
	TypedArguments bool

	source  string
	current DeclID
	spans   []Span
	ignored []Range

	nameIDs map[string]NameID
	exprIDs map[Expr]ExprID
	listIDs map[uint64]ListID
}

// Range is a half-open range of bytes in the source.
type Range struct{ Start, End int }

// A Span says where a declaration is written.
type Span struct {
	// Whole includes decorators and modifiers, but no leading comment.
	Whole Range
	// Header is the signature. The rest of Whole is the body.
	Header Range
	// Name is the offset of the name's token.
	Name int
	// Salt is hashed with the body: for meaning that the text does not show,
	// such as an enumerator's position.
	Salt string
	// HeaderSalt is hashed with the signature, for a part of it that is written elsewhere.
	HeaderSalt string
}

// NewBuilder starts the facts of a source text.
func NewBuilder(source string) *Builder {
	b := &Builder{
		File: &File{
			Decls: []Decl{{Kind: FileKind}},
			names: []string{""},
			exprs: make([]Expr, 1, 16+len(source)/24),
			lists: []ExprID{0},
		},
		source:  source,
		spans:   []Span{{Whole: Range{0, len(source)}, Name: -1}},
		nameIDs: make(map[string]NameID, len(source)/128),
		exprIDs: make(map[Expr]ExprID, len(source)/32),
		listIDs: make(map[uint64]ListID, len(source)/128),
	}
	b.union = b.Union
	return b
}

// Declare adds a child to the current declaration. Lines, hashes and a missing
// Signature are worked out from the span at the end.
func (b *Builder) Declare(d Decl, span Span) DeclID { return b.DeclareIn(b.current, d, span) }

// DeclareIn adds a child to any declaration.
func (b *Builder) DeclareIn(parent DeclID, d Decl, span Span) DeclID {
	d.Parent = parent
	d.Flags |= b.File.Decls[parent].Flags & Local
	b.File.Decls = append(b.File.Decls, d)
	b.spans = append(b.spans, span)
	return DeclID(len(b.File.Decls) - 1)
}

// DeclareTypeParam adds a type parameter to the current declaration and binds
// its name in the current block.
func (b *Builder) DeclareTypeParam(name string) DeclID {
	id := b.Declare(Decl{Name: name, Kind: TypeParam, Flags: Local | Unlisted}, Span{})
	b.Bind(name, b.DeclRef(id))
	return id
}

// Decl returns a declaration for changing. The pointer holds until the next Declare.
func (b *Builder) Decl(id DeclID) *Decl { return &b.File.Decls[id] }

// SetValue sets a declaration's Value. Unlike an assignment through Decl, it is
// safe when computing the value declares something.
func (b *Builder) SetValue(id DeclID, value ExprID) { b.File.Decls[id].Value = value }

// SetUnderlying is SetValue for the Underlying type.
func (b *Builder) SetUnderlying(id DeclID, t ExprID) { b.File.Decls[id].Underlying = t }

// Span returns a declaration's span for changing, until the next Declare.
func (b *Builder) Span(id DeclID) *Span { return &b.spans[id] }

// Current returns the declaration that is being extracted.
func (b *Builder) Current() DeclID { return b.current }

// Enter makes a declaration current and returns the one that was, to be
// entered again afterwards.
func (b *Builder) Enter(id DeclID) (outer DeclID) {
	outer, b.current = b.current, id
	return outer
}

// Ignore leaves a range out of every hash: imports and documentation strings.
func (b *Builder) Ignore(r Range) { b.ignored = append(b.ignored, r) }

// Refer records a reference by the current declaration. at is the offset of the
// referring name. It does nothing for an unknown expression.
func (b *Builder) Refer(relation Relation, expr ExprID, at int) { b.ReferWith(relation, expr, at, 0) }

// ReferWith is Refer with flags.
func (b *Builder) ReferWith(relation Relation, expr ExprID, at int, flags RefFlags) {
	b.refer(Ref{Relation: relation, Expr: expr, Line: int32(at), Flags: flags})
}

// refer keeps the offset in Line until Finish.
func (b *Builder) refer(ref Ref) {
	named := b.Named(ref.Expr)
	switch e := b.Expr(named); e.Op {
	case OpName, OpMember:
		ref.Key = e.Name
	case OpDecl:
		d := b.Decl(DeclID(e.Number))
		// A local class still leads to the constructor that it inherits.
		if d.Is(Local) && (d.Kind != Class || ref.Relation != Calls) {
			return
		}
		if ref.Key = b.intern(d.Name); d.Is(Local) {
			ref.Key = b.intern(NewKey)
		}
	case OpModule:
		ref.Key = b.intern(ModuleKey)
	case OpThis, OpSuper, OpClassOf:
		if ref.Relation != Calls {
			return
		}
		ref.Key = b.intern(NewKey)
	default:
		return
	}
	if ref.Alias == ref.Key {
		ref.Alias = 0
	}
	if b.Expr(ref.Expr).Op != OpCall {
		ref.Expr = named
	} else if !b.TypedArguments {
		ref.Expr = b.withoutValues(ref.Expr)
	}
	ref.Flags |= b.RefFlags
	for ref.Owner = b.current; b.Decl(ref.Owner).Is(Local); {
		ref.Owner = b.Decl(ref.Owner).Parent
	}
	b.File.Refs = append(b.File.Refs, ref)
}

// withoutValues keeps only the shape of a call's arguments. Calls then share
// their expressions, and most arguments need not be stored at all.
func (b *Builder) withoutValues(id ExprID) ExprID {
	call := b.Expr(id)
	var buffer [8]ExprID
	args := buffer[:0]
	for _, arg := range b.File.List(call.List) {
		switch x := b.Expr(arg); {
		case x.Op == OpSpread && x.Flags&IfTuple != 0:
		case x.Op == OpKeyword || x.Op == OpSpread:
			x.A = Unknown
			arg = b.Make(x)
		default:
			arg = Unknown
		}
		args = append(args, arg)
	}
	if list := b.List(args...); list != call.List {
		call.List = list
		return b.Make(call)
	}
	return id
}

// Named strips a call and type arguments from an expression.
func (b *Builder) Named(id ExprID) ExprID { return b.File.Named(id) }

// Named strips a call and type arguments from an expression.
func (f *File) Named(id ExprID) ExprID {
	if f.exprs[id].Op == OpCall {
		id = f.exprs[id].A
	}
	for f.exprs[id].Op == OpGeneric || f.exprs[id].Op == OpInstance {
		id = f.exprs[id].A
	}
	return id
}

// Import binds a name, or Star, in the current Scope, and records the reference
// to its target. Use relation Imports for a written import or re-export, and
// Renames when the target is the file's own, as in "export default f".
func (b *Builder) Import(relation Relation, name string, target ExprID, reach Reach, at int) {
	b.File.Bindings = append(b.File.Bindings, Binding{Name: name, Target: target, Scope: b.Scope, Reach: reach})
	ref := Ref{Relation: relation, Expr: target, Line: int32(at)}
	if name != Star {
		ref.Alias = b.intern(name)
	}
	b.refer(ref)
}

func (b *Builder) intern(name string) NameID {
	if name == "" {
		return 0
	}
	id, ok := b.nameIDs[name]
	if !ok {
		id = NameID(len(b.File.names))
		b.File.names = append(b.File.names, name)
		b.nameIDs[name] = id
	}
	return id
}

// Expr returns a copy of an expression.
func (b *Builder) Expr(id ExprID) Expr { return b.File.exprs[id] }

// Make interns an expression. The methods named after forms are usually shorter.
func (b *Builder) Make(e Expr) ExprID {
	id, ok := b.exprIDs[e]
	if !ok {
		id = ExprID(len(b.File.exprs))
		b.File.exprs = append(b.File.exprs, e)
		b.exprIDs[e] = id
	}
	return id
}

// List interns a list. It does not keep the slice.
func (b *Builder) List(items ...ExprID) ListID {
	if len(items) == 0 {
		return 0
	}
	hash := uint64(len(items))
	for _, item := range items {
		hash = mix(hash, uint64(item))
	}
	if id, ok := b.listIDs[hash]; ok && slices.Equal(b.File.List(id), items) {
		return id
	}
	id := ListID(len(b.File.lists))
	b.File.lists = append(append(b.File.lists, ExprID(len(items))), items...)
	b.listIDs[hash] = id
	return id
}
