package scala

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

var (
	// takesTitle are the functions that declare a test or a suite, and followsTitle the operators.
	takesTitle   = lang.OneOf("test it they describe property scenario Scenario feature Feature suite")
	followsTitle = lang.OneOf("in should must can when - >>")
)

func isTestMethod(n node) bool {
	for annotation := range n.OfKind("annotation") {
		if strings.HasSuffix("."+annotation.Field("name").Text(), ".Test") {
			return true
		}
	}
	return false
}

// titleOf returns the string in test("title"), or the absent node.
func titleOf(call node) node {
	title := call.Field("arguments").Child(0)
	if call.Kind() == "call_expression" && takesTitle(call.Field("function").Text()) && isString(title) {
		return title
	}
	return call.Absent()
}

func isString(n node) bool {
	return n.Kind() == "string" || n.Kind() == "interpolated_string_expression"
}

// test reads test("title") { code }.
func (x *extractor) test(call, function, code node) bool {
	title := titleOf(function)
	return title.Exists() && x.declareTest(call, title, func() {
		x.value(function)
		x.arguments(unknown, code)
	})
}

// infixTest reads "title" in { code } and its like.
func (x *extractor) infixTest(n node) bool {
	left, operator, code := n.Field("left"), n.Field("operator").Text(), n.Last()
	title := left
	switch left.Kind() {
	case "infix_expression":
		title = left.Last()
	case "call_expression":
		title = titleOf(left)
	}
	isCode := code.Kind() == "block" || code.Kind() == "colon_argument" || operator == "in" || left.Kind() == "call_expression"
	return followsTitle(operator) && isString(title) && isCode && x.declareTest(n, title, func() { x.value(code) })
}

func (x *extractor) declareTest(whole, title node, read func()) bool {
	parent := x.Decl(x.Current())
	if parent.Is(facts.Local) || x.class == facts.Root {
		return false
	}
	if parent.Kind == facts.Test {
		parent.Kind, parent.Flags = facts.Suite, parent.Flags&^facts.TestCase
	}
	name := lang.SingleSpaced(strings.Trim(title.Text(), `"`))
	d := facts.Decl{Name: name, Kind: facts.Test, Flags: facts.Unlisted | facts.TestCase}
	outer := x.Enter(x.Declare(d, facts.Span{Whole: whole.Range(), Header: title.Range(), Name: title.Start()}))
	x.setUp(title)
	read()
	x.Enter(outer)
	return true
}

// setUp ties a test to the methods that frameworks run around it.
func (x *extractor) setUp(at node) {
	for _, name := range [...]string{"beforeEach", "afterEach", "beforeAll", "afterAll", "withFixture", "setUp", "tearDown"} {
		x.ReferWith(facts.References, x.Member(x.self(x.class, "this"), name), at.Start(), facts.Implicit)
	}
}
