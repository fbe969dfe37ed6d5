package csharp

import (
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// marksTest also accepts derived attributes, such as SkippableFact.
func marksTest(attribute string) bool {
	return attribute == "Test" || attribute == "TestCase" || attribute == "TestCaseSource" ||
		strings.HasSuffix(attribute, "Fact") || strings.HasSuffix(attribute, "Theory") || strings.HasSuffix(attribute, "TestMethod")
}

var (
	marksSetUp = lang.OneOf("SetUp TearDown OneTimeSetUp OneTimeTearDown TestInitialize TestCleanup ClassInitialize ClassCleanup")
	isLifetime = lang.OneOf("Dispose DisposeAsync InitializeAsync")
)

// linkTests makes the current class's tests use what the runner calls around
// them. A class without tests uses its set-up itself, on behalf of its heirs.
func (x *extractor) linkTests(body node) {
	var setUp []string
	var users []declID
	for id, d := range x.DeclsIn(x.class) {
		if d.Is(facts.TestCase) {
			users = append(users, id)
		}
	}
	for member := range body.Children() {
		if name := nameOf(member.Field("name")); hasAttribute(member, marksSetUp) || len(users) > 0 && isLifetime(name) {
			setUp = append(setUp, name)
		}
	}
	if len(users) == 0 {
		users = append(users, x.class)
	}
	for _, user := range users {
		x.Enter(user)
		at := x.Span(user).Name
		for id, d := range x.DeclsIn(x.class) {
			if slices.Contains(setUp, d.Name) || d.Kind == facts.Constructor && user != x.class {
				x.ReferWith(facts.References, x.DeclRef(id), at, facts.Implicit)
			}
		}
	}
	x.Enter(x.class)
}
