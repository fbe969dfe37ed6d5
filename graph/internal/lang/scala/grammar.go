package scala

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/smacker/go-tree-sitter/scala"

	"github.com/diffwake/diffwake/graph/internal/syntax"
)

var grammar = &syntax.Grammar{
	Language: scala.GetLanguage,
	Grouping: []string{"parenthesized_expression", "indented_block"},
	Atoms:    []string{"string", "interpolated_string"},
	Repair:   repair,
}

var (
	enumAccess = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:private|protected)(?:\[\w+\])? +enum\b`)
	})
	// endVariable starts a line that the grammar takes for an end marker.
	endVariable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[ \t]*(end) *[-+*/<>=.(]`) })
)

func repair(_ *syntax.Tree, source []byte) bool {
	before := bytes.Clone(source)
	for _, match := range enumAccess().FindAllIndex(source, -1) {
		// The keyword moves up, since its column is the definition's indentation.
		syntax.Blank(source[match[0]:match[1]])
		copy(source[match[0]:], "enum")
	}
	for _, match := range endVariable().FindAllSubmatchIndex(source, -1) {
		source[match[2]] = 'x'
	}
	return !bytes.Equal(before, source)
}
