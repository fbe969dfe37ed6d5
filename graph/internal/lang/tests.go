package lang

import (
	"slices"
	"strings"
)

// A Test is one test to run.
type Test struct {
	Path string
	// Names leads from the outermost suite or class to the test itself.
	Names []string
}

// MaxNamedTests is how many tests a command names before it runs all those around them instead.
const MaxNamedTests = 40

// GroupTests groups tests by what runs them together. The keys are in the order of their first tests.
func GroupTests[K comparable](tests []Test, keyOf func(file string) K) (keys []K, groups map[K][]Test) {
	groups = map[K][]Test{}
	for _, test := range tests {
		key := keyOf(test.Path)
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], test)
	}
	return keys, groups
}

// Filters spells tests for a runner, and drops each that repeats the one before.
func Filters(tests []Test, spell func(Test) string) (filters []string) {
	for _, test := range tests {
		filters = append(filters, spell(test))
	}
	return slices.Compact(filters)
}

// TestFiles returns the files of tests that are sorted by path.
func TestFiles(tests []Test) []string {
	return Filters(tests, func(test Test) string { return test.Path })
}

// AsOperand keeps a path from being taken for an option.
func AsOperand(file string) string {
	if strings.HasPrefix(file, "-") {
		return "./" + file
	}
	return file
}
