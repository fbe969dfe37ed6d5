package kotlin

import (
	"bytes"

	"github.com/smacker/go-tree-sitter/kotlin"

	"github.com/diffwake/diffwake/graph/internal/syntax"
)

var grammar = &syntax.Grammar{
	Language: kotlin.GetLanguage,
	Grouping: []string{"parenthesized_expression"},
	Atoms:    []string{"string_literal", "character_literal"},
	Repair:   repair,
}

var rewrites = syntax.Rewrites{
	syntax.Blanking(`\b(fun)\s+interface\b`),
	syntax.Blanking(`\.\.(<)`),
	syntax.Blanking(`[\s(](\$+)"[^\s,)]`),
	syntax.Blanking(`(?m)^\s*(context\([^()]*\))\s`),
	syntax.Blanking(`(,)\s*(?:->|[>\]])`),
	syntax.Blanking(`(?m)^\s*is [\w.]+ (if .*?) ->`),
	syntax.Editing(`\b([A-Z]\w*(?:\.[A-Z]\w*)+)(?:<[^()]*>)?\.\(`, func(name []byte) { syntax.Replace(name, ".", "_") }),
	// An assignment to an element of a call's result becomes an operation.
	syntax.Replacing(`\)[\w.]*\[[^\]\n]*\] (=) `, "%"),
	// A modifier's word that is used as a name.
	syntax.Editing(`[\s(.](inline|open|operator|annotation|sealed|external|internal|final|infix|const|enum|data|value|inner|actual|expect)(?:\s*=[^=]|[.:\[]|\?\.)`, func(word []byte) { word[0] = '_' }),
	// The last member of a body on one line needs a semicolon.
	syntax.Replacing(`(?m)\b(?:class|object|interface)\b.*\{.*[^\s{;]( )\}[\s),]*(?://.*)?$`, ";"),
}

// repair seeks every pattern in the text as it was before any of them.
func repair(_ *syntax.Tree, source []byte) { rewrites.Apply(source, bytes.Clone(source)) }
