package cfamily

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

var (
	isGoogleTest = lang.OneOf(`TEST TEST_F TEST_P TYPED_TEST TYPED_TEST_P`)
	hasFixture   = lang.OneOf(`TEST_F TEST_P TYPED_TEST TYPED_TEST_P TEST_CASE_METHOD SCENARIO_METHOD`)
	isTestFolder = lang.OneOf(`test tests testing unittest unittests`)
)

// macroFunction reads a body that a macro opens: a test, or a function whose name the macro makes.
func (x *extractor) macroFunction(n node, head []token) {
	macro := head[0]
	var words []string
	title := ""
	for _, t := range head[1:] {
		if t.kind == identifier {
			words = append(words, t.text)
		} else if isString(&t) && title == "" {
			title = strings.ReplaceAll(strings.TrimSuffix(t.text[1:], `"`), `\"`, `"`)
		}
	}
	d := facts.Decl{Name: macro.text, Kind: facts.Function, Flags: facts.Unlisted}
	switch {
	case title != "":
		d.Name = title
	case isGoogleTest(macro.text) && len(words) == 2:
		d.Name = words[0] + "." + words[1]
	case len(words) > 0:
		d.Name = words[0]
	}
	if strings.Contains(macro.text, "TEST") || strings.HasPrefix(macro.text, "SCENARIO") {
		d.Kind, d.Flags = facts.Test, d.Flags|facts.TestCase
	}
	fixture := facts.Root
	if hasFixture(macro.text) && len(words) > 0 {
		fixture = x.extensionOf(words[0]+"::", words[0], x.Name(words[0]))
	}
	body := n.Field("body")
	x.within(x.Declare(d, x.span(n, n.Field("type"), body)), func([]exprID) {
		x.Refer(facts.References, x.Name(macro.text), macro.start)
		if fixture != facts.Root {
			x.useFixture(fixture, macro.start)
		}
		x.inFunction = true
		x.item(body)
	})
}

// useFixture makes a test a member of its fixture, which it also sets up.
func (x *extractor) useFixture(fixture declID, at int) {
	class := x.Named(x.Decl(fixture).Underlying)
	x.Refer(facts.UsesType, class, at)
	x.ReferWith(facts.Calls, x.Call(class, facts.New), at, facts.Implicit)
	x.Scope, x.class = fixture, fixture
	for _, hook := range [...]string{"SetUp", "TearDown", "SetUpTestSuite", "TearDownTestSuite", "~" + x.Decl(fixture).Name} {
		x.ReferWith(facts.References, x.Member(x.This(fixture, 0), hook), at, facts.Implicit)
	}
}
