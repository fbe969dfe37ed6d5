package typescript

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/lang"
)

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
