package rust

import (
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// A file's notes start with one of these. A modNote is its module's spec too.
const (
	// modNote is followed by the inline modules around, the name and the path attribute, split by tabs.
	modNote = "mod\t"
	// privateNote is followed by a name that is imported and not re-exported.
	privateNote = "use\t"
	// externNote is followed by the name of a crate.
	externNote = "extern\t"
)

func (e *extractor) module(n node, a attributes, in holder) {
	name, body := n.Field("name"), n.Field("body")
	if !body.Exists() {
		var around []string
		for _, id := range e.modules {
			around = append(around, e.Decl(id).Name)
		}
		file := ""
		if attribute := a.named("path"); attribute.Exists() {
			file = strings.Trim(attribute.Field("value").Text(), `"`)
		}
		spec := modNote + strings.Join(around, "/") + "\t" + nameOf(name) + "\t" + file
		if slices.ContainsFunc(a, func(n node) bool { return strings.Contains(n.Text(), "cfg_attr") && strings.Contains(n.Text(), "path") }) {
			spec = "" // which file it is depends on the build
		}
		e.Note(spec)
		e.Ignore(e.withAttributes(n, a))
		e.Import(facts.Imports, nameOf(name), e.Module(spec, 0), facts.Inward|facts.Outward, e.at(name))
		return
	}
	id, outer := e.declare(n, body, facts.Namespace, a, in), e.Scope
	e.Scope, e.modules = id, append(e.modules, id)
	e.within(id, func() { e.items(body, holder{id: id}) })
	e.Scope, e.modules = outer, e.modules[:len(e.modules)-1]
}

func (e *extractor) externCrate(n node) {
	name, alias := n.Field("name"), n.Field("alias")
	if !alias.Exists() {
		alias = name
	}
	spec := name.Text()
	if spec == "self" {
		spec = "crate"
	}
	e.Ignore(e.rangeOf(n))
	e.Note(externNote + alias.Text())
	e.Import(facts.Imports, alias.Text(), e.Module(spec, 0), facts.Inward|facts.Outward, e.at(name))
}

// use binds the leaves of a use tree. Private imports reach outwards too, since child modules see them.
func (e *extractor) use(n node, prefix expr, public bool) {
	path, name := n, ""
	switch n.Kind() {
	case "use_list":
		for child := range n.Children() {
			e.use(child, prefix, public)
		}
		return
	case "scoped_use_list":
		if n.Field("path").Exists() {
			prefix = e.usePath(n.Field("path"), prefix, facts.AsType)
		}
		e.use(n.Field("list"), prefix, public)
		return
	case "use_wildcard":
		path, name = n.Child(0), facts.Star
	case "use_as_clause":
		path, name = n.Field("path"), nameOf(n.Field("alias"))
	}
	target, at := prefix, e.at(n)
	if path.Exists() {
		target, at = e.usePath(path, prefix, 0), e.at(lastName(path))
	}
	if name == "" {
		name = e.File.Spelling(target)
	}
	if !public && e.Scope == facts.Root {
		e.Note(privateNote + name)
	}
	e.Import(facts.Imports, name, target, facts.Inward|facts.Outward, at)
}

func (e *extractor) usePath(n node, prefix expr, want facts.ExprFlags) expr {
	if module, ok := e.relative(n); ok && prefix == facts.Unknown {
		return module
	}
	switch {
	case n.Kind() == "scoped_identifier" && n.Field("path").Exists():
		return e.As(want, e.Member(e.usePath(n.Field("path"), prefix, facts.AsType), nameOf(n.Field("name"))))
	case n.Kind() == "scoped_identifier":
		return e.Module(n.Field("name").Text(), 0)
	case n.Kind() == "self":
		return prefix
	case prefix != facts.Unknown:
		return e.As(want, e.Member(prefix, nameOf(n)))
	}
	return e.As(want, e.Name(nameOf(n)))
}

// relative returns the module that a path of only crate, self and super means.
func (e *extractor) relative(n node) (expr, bool) {
	if n.Kind() == "crate" {
		return e.Module("crate", 0), true
	}
	up := 0
	for ; n.Kind() == "scoped_identifier" && n.Field("name").Kind() == "super"; n = n.Field("path") {
		up++
	}
	if n.Kind() == "super" {
		up++
	} else if n.Kind() != "self" {
		return facts.Unknown, false
	}
	if up < len(e.modules) {
		return e.DeclRef(e.modules[len(e.modules)-1-up]), true
	}
	return e.Module("self"+strings.Repeat("::super", up-len(e.modules)), 0), true
}

// path returns what a path names, and records the types that qualify it.
func (e *extractor) path(n node) expr {
	if module, ok := e.relative(n); ok {
		return module
	}
	switch n.Kind() {
	case "identifier", "type_identifier":
		name := nameOf(n)
		if local, ok := e.Local(name); ok && lang.IsCapitalised(name) {
			return local
		}
		if name == "Self" {
			return e.ClassOf(e.self)
		}
		if e.inRules && strings.HasPrefix(name, "_") {
			return facts.Unknown
		}
		return e.Name(name)
	case "scoped_identifier", "scoped_type_identifier":
		qualifier, name := n.Field("path"), nameOf(n.Field("name"))
		if !qualifier.Exists() {
			return e.Module(name, 0)
		}
		of := e.As(facts.AsType, e.path(qualifier))
		if last := lastName(qualifier); lang.IsCapitalised(last.Text()) && e.Expr(of).Op != facts.OpClassOf {
			e.Refer(facts.UsesType, of, e.at(last))
		}
		return e.Member(of, name)
	case "bracketed_type":
		inner := n.Child(0)
		if inner.Kind() == "qualified_type" {
			e.typeOf(inner.Field("type"))
			inner = inner.Field("alias")
		}
		return e.ClassOf(e.typeOf(inner))
	}
	return e.ClassOf(e.typeOf(n))
}

// starExposes keeps a file's private names from glob imports, unless it has
// child modules, which see them.
func starExposes(file *facts.File, name string) bool {
	entries := file.Lookup(facts.Root, name)
	if len(entries) == 0 || slices.ContainsFunc(file.Notes, func(note string) bool { return strings.HasPrefix(note, modNote) }) ||
		slices.ContainsFunc(file.Decls, func(d facts.Decl) bool { return d.Kind == facts.Namespace && d.IsSymbol() && !d.Is(facts.TestOnly) }) {
		return true
	}
	return slices.ContainsFunc(entries, func(entry int32) bool {
		if entry < 0 {
			return !slices.Contains(file.Notes, privateNote+name)
		}
		return !isPrivate(&file.Decls[entry])
	})
}

func isPrivate(d *facts.Decl) bool {
	return !d.Is(facts.Exported) && !strings.HasPrefix(d.Signature, "pub")
}
