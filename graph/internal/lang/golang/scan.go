package golang

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
	"github.com/diffwake/diffwake/graph/internal/syntax"
)

// scan splits source into tokens and comments, for fingerprints. It is several
// times quicker than go/scanner because it checks nothing and takes each
// punctuation mark on its own. Directives count as code.
func scan(source string) (tokens []facts.Token, comments []facts.Range, err error) {
	tokens = make([]facts.Token, 0, len(source)/4)
	depth := 0
	for at := 0; at < len(source); {
		start := at
		switch c := source[at]; {
		case c <= ' ' || c == ',' || c == ';':
			at++
			continue
		case lang.IsWordByte(c):
			for at < len(source) && lang.IsWordByte(source[at]) {
				at++
			}
		case c == '"' || c == '\'':
			for at++; at < len(source) && source[at] != c && source[at] != '\n'; at++ {
				if source[at] == '\\' {
					at++
				}
			}
			at = min(at+1, len(source))
		case c == '`':
			at = lang.Past(source, at+1, "`")
		case c == '/' && (strings.HasPrefix(source[at:], "//") || strings.HasPrefix(source[at:], "/*")):
			if source[at+1] == '*' {
				at = lang.Past(source, at+2, "*/")
			} else {
				at = start + len(strings.TrimRight(source[start:lang.Past(source, at, "\n")], " \t\n"))
			}
			if comments = append(comments, facts.Range{Start: start, End: at}); !isDirective(source[start:at]) {
				continue
			}
		default:
			at++
			if depth += nesting(c); depth > syntax.MaxDepth {
				return nil, nil, syntax.ErrTooDeep
			}
		}
		tokens = append(tokens, facts.Token{Offset: uint32(start), Hash: facts.HashToken(source[start:at], 0)})
	}
	return tokens, comments, nil
}

func nesting(c byte) int {
	switch c {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}

func isDirective(comment string) bool {
	return strings.HasPrefix(comment, "//go:") && !strings.HasPrefix(comment, "//go:generate") || strings.HasPrefix(comment, "//export ")
}

// withDirectives moves a declaration's start up over the directives right above it.
func withDirectives(source string, start int) int {
	for start > 0 {
		lineStart := strings.LastIndexByte(source[:start], '\n')
		if lineStart < 0 || strings.TrimSpace(source[lineStart:start]) != "" {
			break
		}
		above := strings.TrimLeft(source[strings.LastIndexByte(source[:lineStart], '\n')+1:lineStart], " \t")
		if !isDirective(above) {
			break
		}
		start = lineStart - len(above)
	}
	return start
}
