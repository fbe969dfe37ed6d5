package scala

import (
	"github.com/smacker/go-tree-sitter/scala"

	"github.com/diffwake/diffwake/graph/internal/syntax"
)

var grammar = &syntax.Grammar{
	Language: scala.GetLanguage,
	Grouping: []string{"parenthesized_expression", "indented_block"},
	Atoms:    []string{"string", "interpolated_string"},
}
