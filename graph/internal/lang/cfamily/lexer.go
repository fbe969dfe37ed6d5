package cfamily

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

type tokenKind uint8

const (
	punctuation tokenKind = iota
	identifier
	number
	quoted
)

// A fate says who reads a token.
type fate uint8

const (
	parsed    fate = iota
	loose          // hidden from the parser, and read on its own
	attribute      // loose, and part of the declaration beside it
	dead           // not read at all
)

type token struct {
	text  string
	start int
	// partner is the index of the matching bracket, or zero.
	partner   int32
	kind      tokenKind
	fate      fate
	startsRow bool
}

func (t *token) end() int { return t.start + len(t.text) }

// A directive is a preprocessor line.
type directive struct {
	facts.Range
	name  string
	words []token // after the name
	// before is the index of the code token that follows.
	before int
	// guard marks the lines of an include guard, and dead those under #if 0.
	guard, dead bool
}

// lexed is a file's tokens. Those of directives are apart from the code.
type lexed struct {
	code       []token
	directives []directive
	comments   []facts.Range
}

func lex(source string) *lexed {
	l := &lexed{code: make([]token, 0, len(source)/6)}
	var open *directive
	startsRow := true
	for at := 0; at < len(source); {
		switch c := source[at]; {
		case c == '\n':
			open, startsRow = nil, true
			at++
		case c == '\\' && strings.HasPrefix(source[at+1:], "\n"):
			if open != nil {
				open.End = at + 1
			}
			at += 2
		case c <= ' ':
			at++
		case c == '/' && (strings.HasPrefix(source[at:], "//") || strings.HasPrefix(source[at:], "/*")):
			end := commentEnd(source, at)
			l.comments, at = append(l.comments, facts.Range{Start: at, End: end}), end
		case c == '#' && startsRow:
			l.directives = append(l.directives, directive{Range: facts.Range{Start: at, End: at + 1}, before: len(l.code)})
			open, startsRow = &l.directives[len(l.directives)-1], false
			at++
		default:
			kind, end := scanToken(source, at)
			t := token{text: source[at:end], start: at, kind: kind, startsRow: startsRow}
			switch {
			case open == nil:
				l.code = append(l.code, t)
			case open.name == "":
				open.name, open.End = t.text, end
			default:
				open.words, open.End = append(open.words, t), end
			}
			at, startsRow = end, false
		}
	}
	return l
}

func commentEnd(source string, at int) int {
	if source[at+1] == '*' {
		return lang.Past(source, at+2, "*/")
	}
	for at < len(source) && (source[at] != '\n' || source[at-1] == '\\') {
		at++
	}
	return at
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func scanToken(source string, at int) (kind tokenKind, end int) {
	c, end := source[at], at+1
	switch {
	case c == '"' || c == '\'':
		return quoted, quoteEnd(source, at)
	case isDigit(c):
		for end < len(source) && (lang.IsNameByte(source[end]) || source[end] == '.' || source[end] == '\'') {
			end++
		}
		return number, end
	case lang.IsNameByte(c):
		return scanWord(source, at)
	}
	switch source[at:min(at+2, len(source))] {
	case "::", "->", "##", "&&", "||", "++", "--", "==", "!=":
		end++
	}
	return punctuation, end
}

func scanWord(source string, at int) (kind tokenKind, end int) {
	for end = at; end < len(source) && lang.IsNameByte(source[end]); {
		end++
	}
	if end < len(source) && (source[end] == '"' || source[end] == '\'') {
		switch source[at:end] {
		case "L", "u", "U", "u8":
			return quoted, quoteEnd(source, end)
		case "R", "LR", "uR", "UR", "u8R":
			if delimiter, _, ok := strings.Cut(source[end+1:min(end+18, len(source))], "("); ok {
				return quoted, lang.Past(source, end, ")"+delimiter+`"`)
			}
		}
	}
	return identifier, end
}

// quoteEnd stops at the end of a line, since prose under #if 0 has apostrophes.
func quoteEnd(source string, at int) int {
	for end := at + 1; end < len(source); end++ {
		switch source[end] {
		case '\\':
			end++
		case '\n':
			return end
		case source[at]:
			return end + 1
		}
	}
	return len(source)
}

// hashed returns the tokens that fingerprints are made of, in order.
func (l *lexed) hashed() []facts.Token {
	tokens := make([]facts.Token, 0, len(l.code)+4*len(l.directives))
	add := func(text string, at int) {
		tokens = append(tokens, facts.Token{Offset: uint32(at), Hash: facts.HashToken(text, 0)})
	}
	next := 0
	addCode := func(until int) {
		for ; next < until; next++ {
			if t := &l.code[next]; t.text != "," || next+1 == len(l.code) || l.code[next+1].text != "}" {
				add(t.text, t.start)
			}
		}
	}
	for _, d := range l.directives {
		if addCode(d.before); d.guard || d.name == "include" {
			continue
		}
		add(d.name, d.Start)
		for _, word := range d.words {
			add(word.text, word.start)
		}
	}
	addCode(len(l.code))
	return tokens
}

// looksLikeCpp reports whether a header has syntax that only C++ has.
func (l *lexed) looksLikeCpp() bool {
	for i := 0; i+2 < len(l.code); i++ {
		t, next := &l.code[i], &l.code[i+1]
		if t.fate == dead {
			continue
		}
		switch t.text {
		case "namespace", "class", "using", "virtual", "::":
			if next.kind == identifier || next.text == "{" {
				return true
			}
		case "template", "operator":
			if next.text == "<" || next.text == "==" || next.text == "(" {
				return true
			}
		case "public", "private", "protected":
			if next.text == ":" || next.kind == identifier {
				return true
			}
		}
	}
	return false
}
