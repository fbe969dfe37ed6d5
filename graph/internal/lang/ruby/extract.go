package ruby

import (
	"strings"

	"github.com/smacker/go-tree-sitter/ruby"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/syntax"
)

type (
	node   = syntax.Node
	exprID = facts.ExprID
	declID = facts.DeclID
)

const unknown = facts.Unknown

var grammar = &syntax.Grammar{
	Language: ruby.GetLanguage,
	Layout:   []string{`"`, "empty_statement"},
	Grouping: []string{"argument_list", "method_parameters", "parenthesized_statements"},
	Comments: []string{"uninterpreted"},
}

// A context is where code stands.
type context struct {
	// class is what a def adds to: a class, a module, a suite or the file.
	class declID
	// self is Unknown outside classes, and in foreign blocks.
	self exprID
	// foreign blocks run with a self that cannot be told.
	foreign bool
	// static says that self is the class, and singleton that a def adds to it.
	static, singleton bool
	// visibility is the last of private, public, module_function and so on.
	visibility string
	// method is the name of the method around, which super calls.
	method string
	// described is the class that the suites around are about.
	described exprID
	// conditional code may not run, so its assignments only add to a variable.
	conditional bool
	results     *[]exprID
}

type extractor struct {
	*facts.Builder
	context
	members map[memberKey]declID
}

type memberKey struct {
	class  declID
	name   string
	static bool
}

func extract(source, _ string) (*facts.File, error) {
	return grammar.Extract(source, func(b *facts.Builder, root node) {
		b.File.Namespaced = true
		x := &extractor{Builder: b, members: map[memberKey]declID{}}
		x.sequence(root)
	})
}

// within runs code as part of a declaration, and restores the context after it.
func (x *extractor) within(id declID, run func()) {
	saved, scope, outer := x.context, x.Scope, x.Enter(id)
	run()
	x.context, x.Scope = saved, scope
	x.Enter(outer)
}

// gated is within for def and class, which see no outer variable.
func (x *extractor) gated(id declID, run func()) {
	locals := x.Locals
	x.Locals = facts.Locals{}
	x.within(id, func() {
		x.conditional, x.results = false, nil
		run()
	})
	x.Locals = locals
}

func (x *extractor) inType() bool { return x.Decl(x.class).Kind.IsType() && !x.foreign }

// become makes self the class around, or an instance of it.
func (x *extractor) become(static bool) {
	x.self, x.static = x.receiver(static), static
}

func (x *extractor) receiver(static bool) exprID {
	if !x.inType() {
		return unknown
	}
	return x.This(x.class, side(static))
}

func side(static bool) facts.ExprFlags {
	if static {
		return facts.OnClass
	}
	return 0
}

// own is a method that is named without a receiver.
func (x *extractor) own(name string) exprID {
	if x.self == unknown && !x.foreign {
		return x.Name(name)
	}
	return x.Member(x.self, name)
}

// literal returns the text of a symbol or string that has nothing computed in it.
func literal(n node) string {
	switch n.Kind() {
	case "simple_symbol":
		return strings.TrimPrefix(n.Text(), ":")
	case "hash_key_symbol":
		return n.Text()
	case "string", "delimited_symbol":
		if n.Count() == 1 && n.Child(0).Kind() == "string_content" {
			return n.Child(0).Text()
		}
	}
	return ""
}

func isConstant(n node) bool { return n.Kind() == "constant" || n.Kind() == "scope_resolution" }

// lastName returns B of A::B, or else the node itself.
func lastName(n node) node {
	if n.Kind() == "scope_resolution" {
		return n.Field("name")
	}
	return n
}

// spanOf has a header that ends with the last of the parts that exist.
func spanOf(whole, name node, parts ...node) facts.Span {
	end := name.End()
	for _, part := range parts {
		end = max(end, part.Range().End)
	}
	return facts.Span{Whole: whole.Range(), Header: facts.Range{Start: whole.Start(), End: end}, Name: name.Start()}
}
