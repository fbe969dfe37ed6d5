package typescript

import (
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// Notes on a file, for the project.
const (
	// scriptNote says that the file is no module, so all its names are global.
	scriptNote = "script"
	// globalNote is followed by a name that the file declares to be global.
	globalNote = "global "
)

// exports is what a file's exports leave to be done at its end.
type exports struct {
	isModule, isCommon bool
	// names are declarations that are exported by a separate statement.
	names map[scoped]bool
	// augmented is the module that the current "declare module" adds to.
	augmented exprID
	global    bool
}

func starExposes(_ *facts.File, name string) bool {
	return name != defaultExport && name != facts.ModuleKey
}

func (x *extractor) bind(relation facts.Relation, name string, target exprID, reach facts.Reach, at node) {
	x.Flagged(x.suppression(at.Start(), at.End()), func() { x.Import(relation, name, target, reach, at.Start()) })
}

// exportOf returns a module's export.
func (x *extractor) exportOf(source node, name string) exprID {
	if name == defaultExport {
		return x.Imported(x.Module(unquote(source), 0), name)
	}
	return x.Imported(x.Module(unquote(source), facts.Whole), name)
}

func (x *extractor) importStatement(n node) {
	source, clause := n.Field("source"), n.Find("import_clause")
	if required := n.Find("import_require_clause"); required.Exists() {
		x.Ignore(n.Range())
		x.bind(facts.Imports, required.Child(0).Text(), x.Module(unquote(required.Field("source")), facts.Whole), facts.Inward, required)
		return
	}
	if !isLiteralText(source) {
		return
	}
	x.Ignore(n.Range())
	if !clause.Exists() || clause.Text() == "{}" {
		x.refer(facts.Imports, x.Module(unquote(source), 0), source, 0)
	}
	// An error about the module stands on its name, so a directive there covers all.
	x.Flagged(x.suppression(source.Start(), source.End()), func() {
		for part := range clause.Children() {
			switch part.Kind() {
			case "identifier":
				x.bind(facts.Imports, part.Text(), x.exportOf(source, defaultExport), facts.Inward, part)
			case "namespace_import":
				x.bind(facts.Imports, part.Child(0).Text(), x.Module(unquote(source), facts.Whole), facts.Inward, part)
			case "named_imports":
				x.specifiers(part, source, facts.Inward)
			}
		}
	})
}

func (x *extractor) specifiers(list, source node, reach facts.Reach) {
	for specifier := range list.Children() {
		name := specifier.Field("name")
		if !name.Exists() {
			continue
		}
		alias := keyName(specifier.Last())
		if source.Exists() {
			x.bind(facts.Imports, alias, x.exportOf(source, keyName(name)), reach, name)
		} else {
			x.exportName(alias, name)
		}
	}
}

// exportName exports, under an alias, what a name means in the file.
func (x *extractor) exportName(alias string, name node) {
	x.bind(facts.Renames, alias, x.As(0, x.Name(name.Text())), facts.Outward, name)
	x.markExported(name.Text())
}

func (x *extractor) markExported(name string) {
	if x.exports.names == nil {
		x.exports.names = map[scoped]bool{}
	}
	x.exports.names[scoped{x.Scope, name}] = true
}

func (x *extractor) importAlias(n node, at site) {
	reach := facts.Inward
	if at.flags&facts.Importable != 0 {
		reach |= facts.Outward
	}
	target := n.Last()
	value := x.As(0, x.Name(target.Text()))
	if target.Kind() == "nested_identifier" {
		value = x.Imported(x.qualifier(target.Child(0)), target.Last().Text())
	}
	x.bind(facts.Imports, n.Child(0).Text(), value, reach, target)
}

func (x *extractor) exportStatement(n node) {
	declaration, source := n.Field("declaration"), n.Field("source")
	switch {
	case declaration.Exists() && n.Has("default"):
		name := declaration.Field("name")
		if !name.Exists() {
			return
		}
		x.declaration(declaration, siteOf(n, facts.Exported))
		if declaration.Kind() != "function_signature" || !n.Next().Has("default") {
			x.exportName(defaultExport, name)
		}
	case isAnonymousSignature(n):
		id := x.declareFunction(declaration, n.Find("export"), defaultExport, facts.Function, siteOf(n, facts.Exported|facts.Unlisted), signature{})
		x.bind(facts.Renames, defaultExport, x.DeclRef(id), facts.Outward, n)
	case declaration.Exists():
		x.declaration(declaration, siteOf(n, facts.Public))
	case n.Has("default"):
		x.exportValue(defaultExport, n.Find("default"), n.Field("value"), siteOf(n, 0))
	case n.Has("="):
		x.replaceModule(n.Find("="), n.Last(), siteOf(n, 0))
	case n.Has("export_clause"):
		x.Ignore(n.Range())
		x.specifiers(n.Find("export_clause"), source, facts.Outward)
	case source.Exists():
		x.Ignore(n.Range())
		name := facts.Star
		if namespace := n.Find("namespace_export"); namespace.Exists() {
			name = strings.Trim(namespace.Text()[strings.LastIndexAny(namespace.Text(), " \t\n")+1:], `"'`)
		}
		x.bind(facts.Imports, name, x.Module(unquote(source), 0), facts.Outward, source)
	}
}

// isAnonymousSignature recognises "export default function (): T" after its repair.
func isAnonymousSignature(n node) bool {
	return n.Field("declaration").Exists() && strings.HasPrefix(n.Text(), "export default ")
}

// exportValue exports an expression under a name, and returns what that name means.
func (x *extractor) exportValue(name string, key, value node, at site) exprID {
	inner := value
	if unwrap(value).Kind() == "identifier" && value.Kind() == "satisfies_expression" {
		inner = unwrap(value)
	}
	var target exprID
	switch {
	case x.local:
		target = x.value(value)
	case inner.Kind() == "identifier":
		x.exportName(name, inner)
		return x.As(0, x.Name(inner.Text()))
	case x.required(value) != unknown:
		target = x.required(value)
		x.bind(facts.Imports, name, target, facts.Outward, value)
		return target
	default:
		h := holding{name: name, key: key, value: value, kind: facts.Constant}
		if own := unwrap(value).Field("name"); own.Exists() && name == defaultExport && (isCode(value) || unwrap(value).Kind() == "class") {
			h.name, h.key = own.Text(), own
		}
		if x.exports.isCommon {
			h.self.this = x.Deduced(x.ownModule())
		}
		at.flags = facts.Exported | facts.Unlisted
		target = x.DeclRef(x.declareValue(h, at))
	}
	x.bind(facts.Renames, name, target, facts.Outward, key)
	return target
}

// finishExports marks what separate statements export, and notes what is global.
func (x *extractor) finishExports() {
	if len(x.exports.names) > 0 {
		for id := range x.File.Decls {
			if d := &x.File.Decls[id]; !d.Is(facts.Hidden) && x.exports.names[scoped{d.Parent, d.Name}] {
				d.Flags |= facts.Exported
			}
		}
	}
	hasDefault := slices.ContainsFunc(x.File.Bindings, func(b facts.Binding) bool {
		return b.Name == defaultExport && b.Reach&facts.Outward != 0
	})
	if x.exports.isCommon && !hasDefault {
		// An ES module that imports CommonJS gets all of it as the default.
		x.Import(facts.Renames, defaultExport, x.ownModule(), facts.Outward, 0)
	}
	if !x.exports.isModule && !x.exports.isCommon && len(x.File.Bindings) == 0 {
		x.Note(scriptNote)
	}
}

func (x *extractor) namespace(n node, at site) {
	name, body := n.Field("name"), n.Field("body")
	if x.local {
		x.statement(body)
		return
	}
	outer, scope, augmented := x.Current(), x.Scope, x.exports.augmented
	x.exports.augmented = unknown
	parts := strings.Split(name.Text(), ".")
	if name.Kind() == "string" {
		parts, at.flags = []string{name.Text()}, at.flags|facts.Unlisted
		if x.exports.isModule {
			x.exports.augmented = x.Module(unquote(name), facts.Whole)
		}
	}
	for _, part := range parts {
		x.Scope = x.declare(strings.TrimSpace(part), facts.Namespace, at.flags, at.span(name, body))
		x.Enter(x.Scope)
		at.flags = facts.Public
	}
	global := x.exports.global
	x.exports.global = false
	x.exportedStatements(body, x.ambient || !hasCode(body))
	x.exports.augmented, x.exports.global, x.Scope = augmented, global, scope
	x.Enter(outer)
}

// hasCode reports whether a namespace holds anything that runs. If not, it may
// be in a declaration file, which only the path tells, and export everything.
func hasCode(body node) bool {
	for n := range body.Descendants() {
		switch parent := n.Parent().Kind(); {
		case n.Kind() == "statement_block" && parent != "internal_module" && parent != "module",
			n.Role() == "value" && parent == "variable_declarator":
			return true
		}
	}
	return false
}

// exportedStatements walks a namespace's body, which may export all without saying so.
func (x *extractor) exportedStatements(body node, all bool) {
	for n := range body.Children() {
		declaration := n
		if n.Kind() == "expression_statement" {
			declaration = n.Child(0)
		}
		if !all || !x.declaration(declaration, siteOf(n, facts.Public)) {
			x.statement(n)
		}
	}
}

func (x *extractor) ambientDeclaration(n node, at site) {
	ambient, first := x.ambient, len(x.File.Decls)
	x.ambient = true
	if n.Has("global") {
		x.exports.global = true
		x.exportedStatements(n.Find("statement_block"), true)
		x.exports.global = false
		x.noteGlobals(declID(first))
	} else {
		x.declaration(n.Child(0), at)
	}
	x.ambient = ambient
}

// noteGlobals lists the declarations from first on as global. It leaves out
// interfaces that only add computed members: no name leads to those, and a
// library may have a file for each.
func (x *extractor) noteGlobals(first declID) {
	for id := first; int(id) < len(x.File.Decls); id++ {
		d := x.Decl(id)
		if parent := x.Decl(d.Parent); parent.Kind == facts.Interface && d.IsSymbol() && !strings.HasPrefix(d.Name, "[") {
			d = parent
		} else if d.Kind == facts.Interface && d.Bases == 0 {
			continue
		}
		if note := globalNote + d.Name; d.Parent == facts.Root && d.Nameable() && !slices.Contains(x.File.Notes, note) {
			x.Note(note)
		}
	}
}

// augmentation declares an interface that adds members to one declared elsewhere.
func (x *extractor) augmentation(name node) (declID, bool) {
	var extended exprID
	switch {
	case x.local:
		return 0, false
	case x.exports.augmented != unknown:
		extended = x.Instance(x.Member(x.exports.augmented, name.Text()))
	case (x.exports.global || !x.exports.isModule && x.Scope == facts.Root) && isGlobal(name.Text()):
		extended = x.Builtin(name.Text())
	default:
		return 0, false
	}
	return x.Declare(facts.Decl{Name: name.Text(), Kind: facts.Extension, Underlying: extended}, facts.Span{}), true
}
