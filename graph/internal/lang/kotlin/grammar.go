package kotlin

import (
	"github.com/smacker/go-tree-sitter/kotlin"

	"github.com/diffwake/diffwake/graph/internal/syntax"
)

var grammar = &syntax.Grammar{
	Language: kotlin.GetLanguage,
	Grouping: []string{"parenthesized_expression"},
	Atoms:    []string{"string_literal", "character_literal"},
}
