package typescript

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/diffwake/diffwake/graph/internal/syntax"
)

// A rewrite edits the first group of each match into syntax that the grammar
// knows. Nodes keep the original text, so a match inside a string or a comment
// does no harm as long as the edit leaves its delimiters alone.
type rewrite struct {
	pattern *regexp.Regexp
	edit    func([]byte)
}

var rewrites = sync.OnceValue(func() []rewrite {
	const quoted = `(?:"[^"\n]*"|'[^'\n]*')`
	blank := syntax.Blank
	rule := func(pattern string, edit func([]byte)) rewrite { return rewrite{regexp.MustCompile(pattern), edit} }
	return []rewrite{
		rule(`export\s+(type)\s*\*`, blank),
		rule(`import\s+(defer)\s*\*`, blank),
		rule(`import\s+(source)\s+[\w$]+\s+from`, blank),
		rule(`(?:from|import)\s*`+quoted+`[ \t]*((?:with|assert)\s*\{[^{}]*\})`, blank),
		// Variance, as in <in out T>.
		rule(`(?m)(?:[<,]|\*/|^)\s*(in\s+out|in|out)\s+[A-Z_]`, blank),
		rule(`(?:abstract|declare|accessor|static)\s+(override)\s+[\w$#]`, blank),
		rule(`(?:readonly|override|abstract|static)\s+(accessor)\s+[\w$#]`, blank),
		rule(`for\s*(?:await\s*)?\(((?:await\s+)?using)\s+[\w$]+\s+of\b`, func(text []byte) { blank(text); copy(text, "const") }),
		rule(`keyof\s+(readonly)\b`, blank),
		// An import type becomes one long name, which importedType reads.
		rule(`(import\(`+quoted+`\))\.[A-Z_$]`, toName),
		rule(`typeof\s+(import\(`+quoted+`\))`, toName),
		// The grammar wants a name in a signature: see isAnonymousSignature.
		rule(`(?m)^export (default function) ?[(<](?:[^{};]|\{[^{}]*\})*?\)(?::[^{};\n]*)?(?:;|$)`, func(text []byte) { copy(text, "function _______") }),
		// Labels of a tuple that are also types.
		rule(`[\[,]\s*(?:\.\.\.)?(any|boolean|never|number|object|string|symbol|unknown)\??:`, toName),
		// Members named like keywords, where no semicolon precedes them.
		rule(`(?m)^[ \t]*(abstract|accessor|in|in[\d_$][\w$]*|instanceof|as|satisfies|is|extends)\??:`, toName),
	}
})

func toName(text []byte) {
	for i := range text {
		text[i] = '_'
	}
}

// repair rewrites valid syntax that the grammar predates.
func repair(broken *syntax.Tree, source []byte) bool {
	before := bytes.Clone(source)
	repairTokens(broken, source)
	if !bytes.Equal(before, source) && len(source) > 50_000 {
		return true // The search below is slow, and the next round can still do it.
	}
	for _, r := range rewrites() {
		for _, match := range r.pattern.FindAllSubmatchIndex(source, -1) {
			r.edit(source[match[2]:match[3]])
		}
	}
	return !bytes.Equal(before, source)
}

func repairTokens(broken *syntax.Tree, source []byte) {
	previous := byte(';')
	for n := range broken.Root().Descendants() {
		if n.Kind() == syntax.Error && inJSXText(n) {
			for i := n.Start(); i < n.End(); i++ {
				if source[i] == '&' {
					source[i] = '_'
				}
			}
		}
		if n.Kind() == "comment" || n.Start() == n.End() || hasChildren(n) {
			continue
		}
		if at := n.Start(); source[at] == '<' && endsType(previous) && opensSignature(source, at) {
			source[at-1] = ';'
		}
		previous = source[n.End()-1]
	}
}

func hasChildren(n node) bool {
	for range n.All() {
		return true
	}
	return false
}

func inJSXText(n node) bool {
	parent := n.Parent()
	return parent.Kind() == "jsx_element" || parent.Kind() == "string" || parent.Has("jsx_opening_element") || n.Has("jsx_opening_element")
}

func endsType(last byte) bool {
	return isNameByte(last) || bytes.IndexByte([]byte(">])}'\"`"), last) >= 0
}

func isNameByte(c byte) bool {
	return c == '_' || c == '$' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' || c >= 0x80
}

// opensSignature reports whether an indented line starts with "<...>(" at an offset.
func opensSignature(source []byte, at int) bool {
	before := bytes.TrimRight(source[:at], " \t")
	if len(before) == at || !bytes.HasSuffix(before, []byte("\n")) {
		return false
	}
	const longest = 20_000
	depth := 0
	for i := at; i < min(len(source)-1, at+longest); i++ {
		switch {
		case source[i] == '<':
			depth++
		case source[i] == '>' && source[i-1] != '=':
			if depth--; depth == 0 {
				return source[i+1] == '('
			}
		}
	}
	return false
}
