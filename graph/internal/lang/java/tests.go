package java

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// SetUp is the member under which a class offers the methods that run around its tests.
const SetUp = "<set-up>"

// The annotations of JUnit and TestNG, by simple name.
var (
	MarksTest  = lang.OneOf("Test ParameterizedTest RepeatedTest TestFactory TestTemplate Theory Property")
	MarksSetUp = lang.OneOf(`Before After BeforeClass AfterClass BeforeEach AfterEach BeforeAll AfterAll BeforeMethod AfterMethod
		BeforeTest AfterTest BeforeSuite AfterSuite BeforeGroups AfterGroups Parameters DataProvider`)
)

// testRole marks the current method as a test or as set-up, and ties the two together.
func (x *extractor) testRole(id declID, n node, m modifiers) {
	d, at := x.Decl(id), x.Span(id).Name
	if d.Kind != facts.Method || d.Is(facts.Local) {
		return
	}
	// JUnit 3 goes by names, and TestNG lets a class's annotation stand for its methods'.
	plain := n.Field("type").Kind() == "void_type" && d.Is(facts.Exported) && !d.Is(facts.Static)
	byName := plain && d.Suffix == "()" && x.class.node.Field("superclass").Exists()
	switch {
	case !m.annotated(MarksTest) && m.annotated(MarksSetUp), byName && (d.Name == "setUp" || d.Name == "tearDown"):
		x.Import(facts.Renames, SetUp, x.DeclRef(id), facts.Outward, at)
		x.ReferWith(facts.References, x.Imported(x.Super(x.class.id, 0), SetUp), at, facts.Implicit)
	case m.annotated(MarksTest), byName && strings.HasPrefix(d.Name, "test"), plain && modifiersOf(x.class.node).annotated(MarksTest):
		d.Flags |= facts.TestCase
		for c := x.class; c != nil; c = c.outer {
			x.ReferWith(facts.References, x.Imported(x.This(c.id, 0), SetUp), at, facts.Implicit)
		}
		for annotation := range m.Children() {
			if annotationName(annotation) == "MethodSource" {
				x.methodSources(annotation, id)
			}
		}
	}
}

// methodSources refers to the methods that supply a test's arguments.
func (x *extractor) methodSources(annotation node, test declID) {
	if annotation.Field("arguments").Count() == 0 {
		x.ReferWith(facts.Calls, x.Call(x.Name(x.Decl(test).Name), 0), annotation.Start(), facts.Implicit)
	}
	for n := range annotation.Descendants() {
		if n.Kind() != "string_fragment" {
			continue
		}
		source := x.Name(n.Text())
		if owner, name, ok := strings.Cut(n.Text(), "#"); ok {
			source = x.Member(x.Global(strings.ReplaceAll(owner, "$", ".")), name)
		}
		x.ReferWith(facts.References, x.As(facts.AsCallee, source), n.Start(), facts.Implicit)
	}
}
