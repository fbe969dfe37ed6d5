package java

import (
	"strings"

	"github.com/smacker/go-tree-sitter/java"

	"github.com/diffwake/diffwake/graph/internal/syntax"
)

var grammar = &syntax.Grammar{
	Language: java.GetLanguage,
	Grouping: []string{"parenthesized_expression", "inferred_parameters", "enum_body_declarations"},
	Atoms:    []string{"string_literal"},
	Spell:    spellString,
	Repair:   rewrites.Repair,
}

// spellString drops the indentation that a text block's lines share, as the compiler does.
func spellString(n node) string {
	text := n.Text()
	if !strings.HasPrefix(text, `"""`) {
		return text
	}
	lines, shared := strings.Split(text, "\n")[1:], len(text)
	for _, line := range lines {
		if rest := strings.TrimLeft(line, " \t"); rest != "" {
			shared = min(shared, len(line)-len(rest))
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line[min(shared, len(line)):], " \t")
	}
	return strings.Join(lines, "\n")
}

var rewrites = syntax.Rewrites{
	syntax.Blanking(`(?m)^\s*(import\s+module\s+[\w.]+\s*;)`),
	syntax.Blanking(`((?:@[\w.]+(?:\([^()]*\))?\s*?)+)\s*\.\.\.`),
	syntax.Blanking(`\bcase\s+null\s*(,\s*default)\b`),
	syntax.Blanking(`\b(?:case\s|instanceof\s[\w.]+\()\s*(final)\b`),
	syntax.Blanking(`\bcase\s+[\w.<>?]+\s+_((?:\s*,\s*[\w.<>?]+\s+_)+)`),
	// A record pattern's type becomes one identifier.
	syntax.Editing(`\b(?:case|instanceof)\s+([\w.]+\s*\((?:[^(){};]|\((?:[^(){};]|\([^(){};]*\))*\))*\))`, joinNames),
	// A constructor's call after other statements becomes a method's.
	syntax.Editing(`[;}]\s*(?://.*\s*)*(super|this)\s*\(`, func(keyword []byte) { keyword[0] = '$' }),
}

func joinNames(pattern []byte) { syntax.Replace(pattern, ".", "_") }
