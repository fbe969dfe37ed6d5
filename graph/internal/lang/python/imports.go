package python

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

func (x *extractor) importStatement(n node) {
	x.Ignore(n.Range())
	x.RefFlags = x.guard.flags(false)
	defer func() { x.RefFlags = 0 }()
	switch n.Kind() {
	case "import_statement":
		for item := range n.Children() {
			x.importModule(item)
		}
	case "import_from_statement":
		x.importFrom(n)
	}
}

// specOf spells a module without the layout that may lie between its parts.
func specOf(n node) string {
	return strings.Map(func(c rune) rune {
		if c <= ' ' || c == '\\' {
			return -1
		}
		return c
	}, n.Text())
}

func (x *extractor) importModule(item node) {
	if item.Kind() == "aliased_import" {
		spec, alias := specOf(item.Child(0)), item.Last().Text()
		x.bindImport(facts.Imports, alias, origin{spec, lastPart(spec)}, x.Module(spec, 0), item.Start())
		return
	}
	spec := specOf(item)
	top, _, dotted := strings.Cut(spec, ".")
	relation := facts.Imports
	if dotted {
		x.Refer(facts.Imports, x.Module(spec, 0), item.Start())
		relation = facts.Renames
	}
	x.bindImport(relation, top, origin{top, top}, x.Module(top, 0), item.Start())
}

func (x *extractor) importFrom(n node) {
	from := n.Child(0)
	spec := specOf(from)
	module := x.Module(spec, 0)
	if n.Last().Kind() == "wildcard_import" {
		x.Import(facts.Imports, facts.Star, module, facts.Inward|facts.Outward, from.Start())
		return
	}
	// The names below raise the findings. This only says that the module runs.
	x.ReferWith(facts.Imports, module, from.Start(), facts.Implicit)
	for item := from.Next(); item.Exists(); item = item.Next() {
		name, alias := item.Text(), item.Text()
		if item.Kind() == "aliased_import" {
			name, alias = item.Child(0).Text(), item.Last().Text()
		}
		x.bindImport(facts.Imports, alias, origin{spec, name}, x.Imported(module, name), item.Start())
	}
}

func (x *extractor) bindImport(relation facts.Relation, name string, from origin, target exprID, at int) {
	x.imports[name] = from
	s := x.scope
	if s.kind == functionScope && !s.isGlobal(name) {
		if relation != facts.Renames {
			x.Refer(relation, target, at)
		}
		x.setLocal(name, target)
		return
	}
	x.noteFallback(name)
	if s.kind == classScope {
		x.Scope = s.decl
	}
	x.Import(relation, name, target, facts.Inward|facts.Outward, at)
	x.Scope = facts.Root
}
