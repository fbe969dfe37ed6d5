package swift

import (
	"slices"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

var isSetUp = lang.OneOf("setUp setUpWithError tearDown tearDownWithError")

// linkTests makes the current type's tests use what the runner calls around
// them. A class without tests uses its set-up itself, on behalf of its heirs.
func (x *extractor) linkTests() {
	var tests, setUp, initializers []declID
	for id, d := range x.DeclsIn(x.class) {
		switch {
		case d.Is(facts.TestCase):
			tests = append(tests, id)
		case d.Kind == facts.Method && isSetUp(d.Name):
			setUp = append(setUp, id)
		case d.Kind == facts.Constructor:
			initializers = append(initializers, id)
		}
	}
	if len(tests) == 0 {
		tests, initializers = []declID{x.class}, nil
	}
	for _, test := range tests {
		x.Enter(test)
		for _, id := range slices.Concat(setUp, initializers) {
			x.ReferWith(facts.References, x.DeclRef(id), x.Span(test).Name, facts.Implicit)
		}
	}
	x.Enter(x.class)
}
