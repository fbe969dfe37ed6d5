package facts

import "slices"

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
