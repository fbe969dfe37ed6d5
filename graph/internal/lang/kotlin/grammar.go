package kotlin

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/smacker/go-tree-sitter/kotlin"

	"github.com/diffwake/diffwake/graph/internal/syntax"
)

var grammar = &syntax.Grammar{
	Language: kotlin.GetLanguage,
	Grouping: []string{"parenthesized_expression"},
	Atoms:    []string{"string_literal", "character_literal"},
	Repair:   repair,
}

// A fix edits the first group of each match into something that the grammar knows.
type fix struct {
	pattern *regexp.Regexp
	edit    func(group []byte)
}

var fixes = sync.OnceValue(func() []fix {
	return []fix{
		{regexp.MustCompile(`\b(fun)\s+interface\b`), syntax.Blank},
		{regexp.MustCompile(`\.\.(<)`), syntax.Blank},
		{regexp.MustCompile(`[\s(](\$+)"[^\s,)]`), syntax.Blank},
		{regexp.MustCompile(`(?m)^\s*(context\([^()]*\))\s`), syntax.Blank},
		{regexp.MustCompile(`(,)\s*(?:->|[>\]])`), syntax.Blank},
		{regexp.MustCompile(`(?m)^\s*is [\w.]+ (if .*?) ->`), syntax.Blank},
		{regexp.MustCompile(`\b([A-Z]\w*(?:\.[A-Z]\w*)+)(?:<[^()]*>)?\.\(`), func(name []byte) { copy(name, bytes.ReplaceAll(name, []byte("."), []byte("_"))) }},
		// An assignment to an element of a call's result becomes an operation.
		{regexp.MustCompile(`\)[\w.]*\[[^\]\n]*\] (=) `), func(sign []byte) { sign[0] = '%' }},
		// A modifier's word that is used as a name.
		{regexp.MustCompile(`[\s(.](inline|open|operator|annotation|sealed|external|internal|final|infix|const|enum|data|value|inner|actual|expect)(?:\s*=[^=]|[.:\[]|\?\.)`), func(word []byte) { word[0] = '_' }},
		// The last member of a body on one line needs a semicolon.
		{regexp.MustCompile(`(?m)\b(?:class|object|interface)\b.*\{.*[^\s{;]( )\}[\s),]*(?://.*)?$`), func(space []byte) { space[0] = ';' }},
	}
})

func repair(_ *syntax.Tree, source []byte) bool {
	before := bytes.Clone(source)
	for _, f := range fixes() {
		for _, match := range f.pattern.FindAllSubmatchIndex(before, -1) {
			f.edit(source[match[2]:match[3]])
		}
	}
	return !bytes.Equal(before, source)
}
