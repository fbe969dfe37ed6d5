package php

import (
	"bytes"
	"strings"

	"github.com/smacker/go-tree-sitter/php"

	"github.com/diffwake/diffwake/graph/internal/syntax"
)

var grammar = &syntax.Grammar{
	Language: php.GetLanguage,
	Layout:   []string{"php_tag", "?>"},
	Grouping: []string{"parenthesized_expression"},
	Atoms:    []string{"string", "encapsed_string", "heredoc", "nowdoc"},
	Spell:    spell,
	Repair:   repair,
}

func spell(n node) string {
	if n.Kind() == "heredoc" || n.Kind() == "nowdoc" {
		return spellHeredoc(n.Text())
	}
	return spellString(n.Text())
}

// spellString drops the style of quotes where both mean the same.
func spellString(text string) string {
	if len(text) < 2 || strings.ContainsAny(text, `\$`) {
		return text
	}
	return "'" + text[1:len(text)-1]
}

// spellHeredoc drops the indentation of the closing marker from every line, as PHP does.
func spellHeredoc(text string) string {
	last := text[strings.LastIndexByte(text, '\n')+1:]
	return strings.ReplaceAll(text, "\n"+last[:len(last)-len(strings.TrimLeft(last, " \t"))], "\n")
}

// Syntax of PHP 8.4 and later, which the grammar predates.
var newerSyntax = syntax.Pattern(`\b(?:public|protected)\s+((?:private|protected|public)\(set\))` +
	`|\b(?:private|protected|public)(\(set\))` +
	`|\b(new)\s+[\w\\]+(\()` +
	`|(\|>)` +
	`|[\w\]'")]\s*(\{)\s*(?:final\s+)?&?[gs]et\s*(?:[;{(]|=>)`)

// repair rewrites newer syntax as the nearest that the grammar knows.
func repair(_ *syntax.Tree, source []byte) {
	before := bytes.Clone(source)
	for _, m := range newerSyntax().FindAllSubmatchIndex(before, -1) {
		switch {
		case m[2] >= 0:
			syntax.Blank(source[m[2]:m[3]])
		case m[4] >= 0:
			syntax.Blank(source[m[4]:m[5]])
		case m[6] >= 0: // new C()->m() reads as a call of the class
			if rest := after(before, m[8], '(', ')'); bytes.HasPrefix(rest, []byte("->")) || bytes.HasPrefix(rest, []byte("?->")) {
				syntax.Blank(source[m[6]:m[7]])
			}
		case m[10] >= 0:
			copy(source[m[10]:], "||")
		default:
			blankHooks(source, m[12])
		}
	}
	for _, m := range enumHeader().FindAllIndex(source, -1) {
		repairEnum(source[m[1] : len(source)-len(after(source, m[1]-1, '{', '}'))])
	}
}

var (
	enumHeader = syntax.Pattern(`(?m)^\s*enum\s+\w+[^{;]*\{`)
	enumMember = syntax.Pattern(`(?m)^[ \t]*((?:(?:final|public|protected|private)\s+)*)(const|case)\s+((?:[\w?|\\]+\s+)?)\w+\s*` +
		`(=(?:[^;'"/]|//.*|/|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")*);`)
)

// repairEnum turns constants into cases and drops computed values: the grammar allows an enum neither.
func repairEnum(members []byte) {
	for _, m := range enumMember().FindAllSubmatchIndex(members, -1) {
		value := members[m[8]:m[9]]
		if string(members[m[4]:m[5]]) == "case" && !bytes.ContainsAny(value, "-+*.:<|") {
			continue
		}
		syntax.Blank(members[m[2]:m[7]])
		syntax.Blank(value)
		copy(members[m[4]:], "case")
	}
}

// after returns the code that follows the bracket that closes the one at an offset.
func after(source []byte, at int, opening, closing byte) []byte {
	for depth := 0; at < len(source); at++ {
		switch source[at] {
		case opening:
			depth++
		case closing:
			if depth--; depth == 0 {
				return bytes.TrimLeft(source[at+1:], " \t\n")
			}
		}
	}
	return nil
}

// blankHooks removes the block of a property's hooks.
func blankHooks(source []byte, at int) {
	rest := after(source, at, '{', '}')
	if source[at] != '{' || len(rest) == 0 {
		return
	}
	syntax.Blank(source[at : len(source)-len(rest)])
	if rest[0] != ',' && rest[0] != ')' {
		source[at] = ';'
	}
}
