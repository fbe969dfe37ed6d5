package typescript

import "github.com/diffwake/diffwake/graph/internal/facts"

// A block restores what a nested scope changes.
type block struct {
	local, holder bool
	narrowings    int
}

func (x *extractor) openBlock() block {
	outer := block{x.local, x.holder, len(x.narrowings)}
	x.local, x.holder = true, false
	x.Open()
	return outer
}

func (x *extractor) closeBlock(outer block) {
	x.Close()
	x.local, x.holder, x.narrowings = outer.local, outer.holder, x.narrowings[:outer.narrowings]
}

// declaredKind returns what a statement of a kind declares, variables aside.
func declaredKind(kind string) (facts.Kind, bool) {
	switch kind {
	case "function_declaration", "generator_function_declaration", "function_signature":
		return facts.Function, true
	case "class_declaration", "abstract_class_declaration":
		return facts.Class, true
	case "interface_declaration":
		return facts.Interface, true
	case "type_alias_declaration":
		return facts.Alias, true
	case "enum_declaration":
		return facts.Enum, true
	}
	return 0, false
}

// hoist binds the names that a block declares, since a closure may use them
// before their declaration.
func (x *extractor) hoist(block node) {
	for n := range block.Children() {
		switch n.Kind() {
		case "expression_statement", "return_statement", "if_statement":
		case "lexical_declaration":
			x.hoistVariables(n)
		case "switch_case", "switch_default", "ambient_declaration":
			x.hoist(n)
		default:
			if kind, ok := declaredKind(n.Kind()); ok {
				x.localDecl(n.Field("name").Text(), kind)
			}
		}
	}
}

func (x *extractor) hoistVariables(declaration node) {
	for declarator := range declaration.Children() {
		eachName(declarator.Field("name"), x.hoistName)
	}
}

func (x *extractor) hoistName(name node) {
	if !x.InBlock(name.Text()) {
		x.Bind(name.Text(), x.pending)
	}
}

// hoistVar binds the var declarations at any depth of a function's statements.
func (x *extractor) hoistVar(statement node) {
	for n := range statement.Children() {
		switch n.Kind() {
		case "variable_declaration":
			x.hoistVariables(n)
		case "statement_block", "if_statement", "else_clause", "for_statement", "for_in_statement", "while_statement",
			"do_statement", "try_statement", "catch_clause", "finally_clause", "labeled_statement",
			"switch_statement", "switch_body", "switch_case", "switch_default":
			x.hoistVar(n)
		}
	}
}

// asType keeps a local type apart from a value of the same name.
const asType = " type"

// localDecl returns the current block's declaration of a name, making it if need be.
func (x *extractor) localDecl(name string, kind facts.Kind) declID {
	key := name
	if kind == facts.Interface || kind == facts.Alias {
		key += asType
	}
	if x.InBlock(key) {
		value, _ := x.Local(key)
		if id, ok := x.DeclOf(value); ok && x.Decl(id).Kind == kind {
			return id
		}
	}
	id := x.DeclareHidden(name, kind)
	x.Bind(key, x.DeclRef(id))
	return id
}

// slot gives a local a declaration, so that its value can be settled after its uses.
func (x *extractor) slot(name string) declID {
	id := x.DeclareHidden(name, facts.Variable)
	x.Assign(name, x.DeclRef(id))
	return id
}

func (x *extractor) slotOf(name string) (declID, bool) {
	value, _ := x.Local(name)
	id, ok := x.DeclOf(value)
	return id, ok && x.Decl(id).Kind == facts.Variable && x.Decl(id).Name == name
}

// lookup returns what a name means as a value, and whether it is a local.
func (x *extractor) lookup(name string) (value exprID, local bool) {
	value, local = x.Local(name)
	if !local {
		return x.Name(name), false
	}
	if value == x.pending {
		return x.DeclRef(x.slot(name)), true
	}
	if id, ok := x.DeclOf(value); ok && x.Decl(id).Kind == facts.TypeParam {
		return x.Name(name), false
	}
	return value, true
}

// lookupType returns what a name means as a type.
func (x *extractor) lookupType(name string) exprID {
	alias, _ := x.Local(name + asType)
	value, _ := x.Local(name)
	if id, ok := x.DeclOf(value); !ok || !x.Decl(id).Kind.IsType() {
		value = unknown
	}
	// Of two in reach, the later is the inner one.
	if inner := max(alias, value); inner != unknown {
		return inner
	}
	return x.As(facts.AsType, x.Name(name))
}

// define gives a hoisted local its value.
func (x *extractor) define(name string, value exprID) {
	if id, ok := x.slotOf(name); ok {
		x.SetValue(id, value)
	} else if !x.Assign(name, value) {
		x.Bind(name, value)
	}
}

// defineEvolving is define for a variable that starts out empty.
func (x *extractor) defineEvolving(name string) {
	if !x.IsLocal(name) {
		x.Bind(name, x.pending)
	}
	id, ok := x.slotOf(name)
	if !ok {
		id = x.slot(name)
	}
	if !x.evolving[id] {
		x.SetValue(id, x.Nothing())
		x.evolving[id] = true
	}
}

// reassign accounts for an assignment to a name. A variable with a type keeps it.
func (x *extractor) reassign(name string, value exprID) {
	held, local := x.Local(name)
	id, ok := x.slotOf(name)
	if !local {
		id, ok = x.declared[scoped{x.Scope, name}]
	}
	switch {
	case ok && x.evolving[id]:
		x.SetValue(id, x.widened(x.Decl(id).Value, x.Deduced(value)))
	case local && !ok && x.untyped && held != x.pending:
		x.Assign(name, x.Union(held, x.Deduced(value)))
	}
}

// widened is what a variable holds once it is also assigned a value. A value
// that may come from the variable itself, as in node = node.next, would make
// the whole unknown, so it only counts if nothing else is known.
func (x *extractor) widened(held, value exprID) exprID {
	if x.isIndependent(value) {
		return x.Union(held, value)
	}
	return x.First(held, value)
}

// isIndependent reports whether a value's chain starts elsewhere than at this or a variable.
func (x *extractor) isIndependent(value exprID) bool {
	for value != unknown {
		switch e := x.Expr(value); e.Op {
		case facts.OpThis, facts.OpUnion, facts.OpFirst:
			return false
		case facts.OpDecl:
			return x.Decl(declID(e.Number)).Kind != facts.Variable
		case facts.OpName:
			return !x.evolving[x.declared[scoped{declID(e.Number), x.File.Name(e.Name)}]]
		default:
			value = e.A
		}
	}
	return true
}
