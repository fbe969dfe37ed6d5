package typescript

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// tests holds a file's outermost tests and suites, and the hooks around them all.
type tests struct {
	outermost, hooks []facts.DeclID
}

// testKind returns whether a callee such as it.only or describe.each(rows)
// declares a test or a suite.
func (x *extractor) testKind(callee node) (facts.Kind, bool) {
	switch callee.Kind() {
	case "identifier":
		switch callee.Text() {
		case "it", "test", "specify", "fit", "xit", "xtest":
			return facts.Test, !x.isLocal(callee.Text())
		case "describe", "suite", "context", "fdescribe", "xdescribe":
			return facts.Suite, !x.isLocal(callee.Text())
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

func isHook(callee node) bool {
	switch strings.TrimPrefix(callee.Text(), "test.") {
	case "before", "after", "beforeEach", "afterEach", "beforeAll", "afterAll":
		return true
	}
	return false
}

// test walks a call if it declares a test, a suite or a hook of the whole file.
func (x *extractor) test(call, callee node) bool {
	kind, ok := x.testKind(callee)
	if !ok {
		return x.Current() == facts.Root && isHook(callee) && x.hook(call, callee)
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
	switch x.Decl(parent).Kind {
	case facts.FileKind:
		x.tests.outermost = append(x.tests.outermost, id)
	default:
		// It depends on the hooks and helpers around it.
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
		name = strings.Join(strings.Fields(name), " ")
	}
	if name == "" {
		name = "(untitled)"
	}
	return name, ok
}

func (x *extractor) hook(call, callee node) bool {
	if !isFunction(call.Field("arguments").Last()) {
		return false
	}
	d := facts.Decl{Name: strings.TrimPrefix(callee.Text(), "test."), Kind: facts.Function, Flags: facts.Unlisted}
	id := x.Declare(d, facts.Span{Whole: call.Range(), Header: callee.Range(), Name: callee.Start()})
	x.tests.hooks = append(x.tests.hooks, id)
	outer := x.Enter(id)
	x.invoke(call, callee, 0)
	x.Enter(outer)
	return true
}

// linkHooks makes every test depend on the hooks of its file.
func (x *extractor) linkHooks() {
	for _, id := range x.tests.outermost {
		x.Enter(id)
		for _, hook := range x.tests.hooks {
			x.ReferWith(facts.References, x.DeclRef(hook), x.Span(id).Name, facts.Implicit)
		}
	}
	x.Enter(facts.Root)
}
