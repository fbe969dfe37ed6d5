package typescript

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// testKind returns whether a callee such as it.only or describe.each(rows)
// declares a test or a suite.
func (x *extractor) testKind(callee node) (facts.Kind, bool) {
	switch callee.Kind() {
	case "identifier":
		switch callee.Text() {
		case "it", "test", "specify", "fit", "xit", "xtest":
			return facts.Test, !x.isOwnFunction(callee.Text())
		case "describe", "suite", "context", "fdescribe", "xdescribe":
			return facts.Suite, !x.isOwnFunction(callee.Text())
		}
	case "call_expression":
		if inner := callee.Field("function"); inner.Kind() == "member_expression" {
			return x.testKind(inner)
		}
	case "member_expression":
		switch callee.Field("property").Text() {
		case "only", "skip", "todo", "each", "for", "concurrent", "sequential", "serial", "parallel", "shuffle",
			"fails", "failing", "fixme", "skipIf", "runIf", "if", "ignore":
			return x.testKind(callee.Field("object"))
		case "describe":
			return facts.Suite, callee.Text() == "test.describe"
		case "test":
			return facts.Test, callee.Text() == "Deno.test"
		}
	}
	return 0, false
}

// isOwnFunction reports whether a name is the file's own, and so no runner's.
func (x *extractor) isOwnFunction(name string) bool {
	return x.IsLocal(name) || x.Decl(x.declared[scoped{facts.Root, name}]).Kind == facts.Function
}

// test walks a call if it declares a test or a suite. Hooks and helpers are
// simply the code of the suite or file around them.
func (x *extractor) test(call, callee node) bool {
	kind, ok := x.testKind(callee)
	if !ok {
		return false
	}
	arguments := call.Field("arguments")
	title := arguments.Child(0)
	name, ok := titleOf(title, arguments)
	parent := x.Current()
	if !ok || x.Decl(parent).Is(facts.Local) {
		return false
	}
	d := facts.Decl{Name: name, Kind: kind, Flags: facts.Unlisted}
	if kind == facts.Test {
		d.Flags |= facts.TestCase
	}
	// The header is the title alone, so that a table of cases counts as body.
	span := facts.Span{Whole: call.Range(), Header: title.Range(), Name: title.Start()}
	id := x.Declare(d, span)
	x.Enter(id)
	if x.Decl(parent).Kind.IsCallable() {
		// A function that declares tests also sets them up.
		x.refer(facts.References, x.DeclRef(parent), title, facts.Implicit)
	}
	x.invoke(call, callee, 0)
	x.Enter(parent)
	return true
}

// maxTitle is in bytes, and only bounds titles that are computed.
const maxTitle = 200

// titleOf names a test, provided that its call looks like one.
func titleOf(title, arguments node) (name string, ok bool) {
	if arguments.Kind() != "arguments" || !title.Next().Exists() {
		return "", false
	}
	literal := title.Kind() == "string" || title.Kind() == "template_string"
	for argument := title.Next(); argument.Exists(); argument = argument.Next() {
		ok = ok || isFunction(argument) || literal && (argument.Kind() == "identifier" || argument.Kind() == "call_expression")
	}
	switch name = title.Text(); {
	case literal:
		name = unquote(title)
	case len(name) > maxTitle:
		name = ""
	}
	if strings.Contains(name, "\n") {
		name = lang.SingleSpaced(name)
	}
	if name == "" {
		name = "(untitled)"
	}
	return name, ok
}
