package typescript

import (
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"github.com/diffwake/diffwake/graph/internal/lang"
	"github.com/diffwake/diffwake/graph/internal/syntax"
)

var (
	plainGrammar = newGrammar(typescript.GetLanguage)
	jsxGrammar   = newGrammar(tsx.GetLanguage)
)

func newGrammar(language func() *sitter.Language) *syntax.Grammar {
	return &syntax.Grammar{
		Language: language,
		// With the parameter kinds here, x => x equals (x) => x.
		Grouping: []string{"parenthesized_expression", "parenthesized_type", "formal_parameters", "required_parameter", "union_type"},
		Atoms:    []string{"string", "number", "|", ",", "<", "</", "{"},
		Prose:    []string{"jsx_text"},
		Spell:    spell,
		Repair:   repair,
	}
}

// spell undoes the choices that formatters make for a token.
func spell(n node) string {
	text := n.Text()
	switch n.Kind() {
	case ",":
		if !followsHole(n) {
			return ""
		}
	case "|":
		if n.Parent().Start() == n.Start() {
			return ""
		}
	case "<", "</", "{":
		return n.Kind() // in JSX they may swallow the space before them
	case "number":
		return strings.ToLower(text)
	case "string":
		if len(text) < 2 {
			return text
		}
		text = unquote(n)
		if role := n.Role(); role != "key" && role != "name" {
			return `"` + text
		}
	}
	return text
}

// followsHole reports whether a comma skips a position, as in [, second].
func followsHole(comma node) bool {
	if comma.Parent().Kind() != "array_pattern" {
		return false
	}
	empty := false
	for child := range comma.Parent().All() {
		if child == comma {
			break
		}
		empty = !child.IsNamed() && (empty || child.Kind() != "comment")
	}
	return empty
}

// unquote returns a string's content. Only escaped quotes are decoded.
func unquote(n node) string {
	text := n.Text()
	if len(text) < 2 {
		return ""
	}
	text = text[1 : len(text)-1]
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, `\'`, `'`), `\"`, `"`)
}

// unwrap strips what leaves a value as it is: parentheses, casts and "!".
func unwrap(n node) node {
	for {
		switch n.Kind() {
		case "parenthesized_expression", "non_null_expression", "as_expression", "satisfies_expression":
			n = n.Child(0)
		case "type_assertion":
			n = n.Last()
		default:
			return n
		}
	}
}

func isFunction(n node) bool {
	kind := n.Kind()
	return kind == "arrow_function" || kind == "function_expression" || kind == "generator_function"
}

// keyName returns the name of a member or entry, or "" if it is computed.
// Well-known symbols keep their brackets.
func keyName(key node) string {
	switch key.Kind() {
	case "string":
		return unquote(key)
	case "computed_property_name":
		if inner := key.Child(0); inner.Kind() == "string" {
			return unquote(inner)
		}
		if !strings.HasPrefix(key.Text(), "[Symbol.") {
			return ""
		}
	}
	return key.Text()
}

// memberName is keyName for declarations, which need a name even if computed.
func memberName(key node) string {
	if name := keyName(key); name != "" {
		return name
	}
	return lang.Unspaced(key.Text())
}
