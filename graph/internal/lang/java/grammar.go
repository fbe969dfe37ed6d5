package java

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/smacker/go-tree-sitter/java"

	"github.com/diffwake/diffwake/graph/internal/syntax"
)

var grammar = &syntax.Grammar{
	Language:  java.GetLanguage,
	Grouping:  []string{"parenthesized_expression", "inferred_parameters", "enum_body_declarations"},
	Spellings: map[string]func(string) string{"string_literal": spellString},
	Repair:    repair,
}

// spellString drops the indentation that a text block's lines share, as the compiler does.
func spellString(text string) string {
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

// A fix edits the first group of each match into something that the grammar knows.
type fix struct {
	pattern *regexp.Regexp
	edit    func(group []byte)
}

var fixes = sync.OnceValue(func() []fix {
	return []fix{
		{regexp.MustCompile(`(?m)^\s*(import\s+module\s+[\w.]+\s*;)`), syntax.Blank},
		{regexp.MustCompile(`((?:@[\w.]+(?:\([^()]*\))?\s*?)+)\s*\.\.\.`), syntax.Blank},
		{regexp.MustCompile(`\bcase\s+null\s*(,\s*default)\b`), syntax.Blank},
		{regexp.MustCompile(`\b(?:case\s|instanceof\s[\w.]+\()\s*(final)\b`), syntax.Blank},
		{regexp.MustCompile(`\bcase\s+[\w.<>?]+\s+_((?:\s*,\s*[\w.<>?]+\s+_)+)`), syntax.Blank},
		// A record pattern's type becomes one identifier.
		{regexp.MustCompile(`\b(?:case|instanceof)\s+([\w.]+\s*\((?:[^(){};]|\((?:[^(){};]|\([^(){};]*\))*\))*\))`), joinNames},
		// A constructor's call after other statements becomes a method's.
		{regexp.MustCompile(`[;}]\s*(?://.*\s*)*(super|this)\s*\(`), func(keyword []byte) { keyword[0] = '$' }},
	}
})

func joinNames(pattern []byte) { copy(pattern, bytes.ReplaceAll(pattern, []byte("."), []byte("_"))) }

func repair(_ *syntax.Tree, source []byte) bool {
	before := bytes.Clone(source)
	for _, f := range fixes() {
		for _, match := range f.pattern.FindAllSubmatchIndex(source, -1) {
			f.edit(source[match[2]:match[3]])
		}
	}
	return !bytes.Equal(before, source)
}
