package markup

import (
	"iter"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

func isName(text string) bool {
	for i := range len(text) {
		if !lang.IsNameByte(text[i]) {
			return false
		}
	}
	return text != "" && (text[0] < '0' || text[0] > '9')
}

// Camel turns my-name into myName.
func Camel(name string) string {
	parts := strings.Split(name, "-")
	for i := 1; i < len(parts); i++ {
		parts[i] = Capital(parts[i])
	}
	return strings.Join(parts, "")
}

// Capital turns myName into MyName.
func Capital(name string) string {
	if name == "" || name[0] < 'a' || name[0] > 'z' {
		return name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// outermost yields the offsets in a range of JavaScript that lie in no bracket,
// literal or comment. An opening bracket is outside itself.
func (s *scanner) outermost(r facts.Range) iter.Seq[int] {
	return func(yield func(int) bool) {
		var open []byte // brackets, and the backticks of template literals
		previous := byte('(')
		for at := r.Start; at < r.End; at++ {
			c, rest := s.source[at], s.source[at:r.End]
			if len(open) == 0 && !yield(at) {
				return
			}
			switch inText := len(open) > 0 && open[len(open)-1] == '`'; {
			case c == '\\':
				at++
			case inText && strings.HasPrefix(rest, "${"):
				open, at = append(open, '{'), at+1
			case inText && c == '`', !inText && len(open) > 0 && (c == ')' || c == ']' || c == '}'):
				open = open[:len(open)-1]
			case inText:
			case c == '(' || c == '[' || c == '{' || c == '`':
				open = append(open, c)
			default:
				at += literalLength(rest, previous) - 1
			}
			if c > ' ' {
				previous = c
			}
		}
	}
}

// literalLength measures the string, regular expression or comment that code
// starts with. Anything else has the length one.
func literalLength(code string, previous byte) int {
	switch quote := code[0]; {
	case strings.HasPrefix(code, "//"):
		line, _, _ := strings.Cut(code, "\n")
		return len(line)
	case strings.HasPrefix(code, "/*"):
		comment, _, _ := strings.Cut(code[2:], "*/")
		return len(comment) + len("/**/")
	case quote == '"' || quote == '\'' || quote == '/' && strings.IndexByte("(,=:[!&|?{;>", previous) >= 0:
		inClass := false
		for i := 1; i < len(code) && code[i] != '\n'; i++ {
			switch c := code[i]; {
			case c == '\\':
				i++
			case quote == '/' && (c == '[' || c == ']'):
				inClass = c == '['
			case c == quote && !inClass:
				return i + 1
			}
		}
	}
	return 1
}

// braced passes {code} and returns the code.
func (s *scanner) braced() facts.Range {
	code := facts.Range{Start: s.at + 1, End: len(s.source)}
	for at := range s.outermost(code) {
		if s.source[at] == '}' {
			s.at = at + 1
			return facts.Range{Start: code.Start, End: at}
		}
	}
	s.Unclosed, s.at = append(s.Unclosed, s.at), code.End
	return code
}

// cut splits code at the last outermost use of a word. Without one, after is empty.
func (s *scanner) cut(r facts.Range, word string) (before, after facts.Range, found bool) {
	before, after = r, facts.Range{Start: r.End, End: r.End}
	for at := range s.outermost(r) {
		end := at + len(word)
		if at > r.Start && end <= r.End && s.source[at:end] == word && strings.IndexByte(space+")]}", s.source[at-1]) >= 0 &&
			(end == r.End || !lang.IsNameByte(s.source[end])) {
			before.End, after.Start, found = at, end, true
		}
	}
	return s.trim(before), s.trim(after), found
}

func (s *scanner) trim(r facts.Range) facts.Range {
	r.Start = r.End - len(strings.TrimLeft(s.text(r), space))
	r.End = r.Start + len(strings.TrimRight(s.text(r), space))
	return r
}

// expression writes code as a statement, unless it is only space or a comment.
func (s *scanner) expression(r facts.Range, code string) {
	if strings.TrimSpace(code) != "" {
		s.emitFor("[", r, code, "];\n")
	}
}

// loop opens a block in which the patterns are an item of a collection and its position.
func (s *scanner) loop(patterns, collection facts.Range) {
	s.copy("for (const [", patterns, "] of "+Each)
	s.copy("(", collection, ")) {\n")
}
