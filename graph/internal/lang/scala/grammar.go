package scala

import (
	"github.com/smacker/go-tree-sitter/scala"

	"github.com/diffwake/diffwake/graph/internal/syntax"
)

var grammar = &syntax.Grammar{
	Language: scala.GetLanguage,
	Grouping: []string{"parenthesized_expression", "indented_block"},
	Atoms:    []string{"string", "interpolated_string"},
	Repair:   rewrites.Repair,
}

var rewrites = syntax.Rewrites{
	// The keyword moves up, since its column is the definition's indentation.
	syntax.Replacing(`\b((?:private|protected)(?:\[\w+\])? +enum)\b`, "enum"),
	// The grammar takes a line that starts with this variable for an end marker.
	syntax.Replacing(`(?m)^[ \t]*(end) *[-+*/<>=.(]`, "xnd"),
}
