package markup

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

const space = " \t\r\n\f"

var isVoid = lang.OneOf("area base br col embed hr img input link meta param source track wbr")

type tag struct {
	name       facts.Range
	attributes []attribute
	empty      bool
}

type attribute struct {
	name, value facts.Range
	// expressions are the parts in braces, in Svelte.
	expressions []facts.Range
}

func (s *scanner) seesTag() bool {
	return s.sees("<") && s.at+1 < len(s.source) && lang.IsNameByte(s.source[s.at+1]) && s.source[s.at+1] >= 'A'
}

func (s *scanner) skipSpace() {
	s.at = len(s.source) - len(strings.TrimLeft(s.source[s.at:], space))
}

// startTag reads a start tag. With braces, its attributes may hold expressions.
func (s *scanner) startTag(braces bool) (t tag) {
	s.at++
	t.name = s.upTo(space + "/>")
	for s.skipSpace(); s.at < len(s.source); s.skipSpace() {
		switch {
		case s.sees(">"), s.sees("/>"):
			t.empty = s.sees("/") || isVoid(s.text(t.name))
			s.past(">")
			return t
		case braces && s.sees("//"):
			s.upTo("\n")
		case braces && s.sees("/*"):
			s.past("*/")
		case braces && s.sees("{"):
			t.attributes = append(t.attributes, attribute{expressions: []facts.Range{s.braced()}})
		default:
			t.attributes = append(t.attributes, s.attribute(braces))
		}
	}
	s.Unclosed = append(s.Unclosed, t.name.Start)
	return t
}

func (s *scanner) attribute(braces bool) (a attribute) {
	s.at++
	a.name = facts.Range{Start: s.at - 1, End: s.at}
	a.name.End = s.upTo(space + "=/>").End
	if s.skipSpace(); !s.sees("=") {
		return a
	}
	s.at++
	s.skipSpace()
	ends, quoted := space+">", s.sees(`"`) || s.sees("'")
	if quoted {
		ends = s.source[s.at : s.at+1]
		s.at++
	}
	a.value.Start = s.at
	for s.at < len(s.source) && strings.IndexByte(ends, s.source[s.at]) < 0 && (quoted || !s.sees("/>")) {
		if braces && s.sees("{") {
			a.expressions = append(a.expressions, s.braced())
		} else {
			s.at++
		}
	}
	a.value.End = s.at
	if quoted {
		s.past(ends)
	}
	return a
}

func (s *scanner) find(t tag, name string) (value string, ok bool) {
	for _, a := range t.attributes {
		if s.text(a.name) == name {
			return s.text(a.value), true
		}
	}
	return "", false
}

// noteAttribute notes an attribute without the expressions in it.
func (s *scanner) noteAttribute(a attribute) {
	s.note(s.text(a.name) + "=")
	at := a.value.Start
	for _, e := range a.expressions {
		if a.value.End > 0 {
			s.note(s.source[at:e.Start])
			at = e.End
		}
	}
	s.note(s.source[at:a.value.End])
}

func (s *scanner) noteTag(t tag) {
	s.note("<" + s.text(t.name))
	for _, a := range t.attributes {
		s.noteAttribute(a)
	}
}

// open begins an element's content, in the scopes that closer ends.
func (s *scanner) open(t tag, closer string) {
	s.stack = append(s.stack, opened{s.text(t.name), closer, t.name.Start})
	if t.empty {
		s.closeFrom(len(s.stack) - 1)
	}
}

func (s *scanner) endTag() {
	s.at += len("</")
	if depth := s.innermost(strings.TrimSpace(s.text(s.past(">")))); depth >= 0 {
		s.closeFrom(depth)
	}
}

// raw passes an element's content, which is no markup, and its end tag.
func (s *scanner) raw(t tag) facts.Range {
	if t.empty {
		return facts.Range{Start: s.at, End: s.at}
	}
	content := s.until("</" + s.text(t.name))
	if s.at < len(s.source) {
		s.past(">")
	}
	return content
}

// opaque passes an element that is only compared.
func (s *scanner) opaque(t tag) {
	s.noteTag(t)
	content := s.text(s.raw(t))
	if s.text(t.name) != "style" {
		s.note(content)
		return
	}
	layout := strings.NewReplacer("{", " { ", "}", " } ", ";", " ", ",", " , ", ": ", ":", "(", " ( ", ")", " ) ", "'", `"`)
	for content != "" {
		rules, rest, _ := strings.Cut(content, "/*")
		s.note(layout.Replace(rules))
		var closed bool
		if _, content, closed = strings.Cut(rest, "*/"); !closed {
			s.note(rest)
		}
	}
}

func (s *scanner) script(t tag, instance bool) {
	language, _ := s.find(t, "lang")
	src, _ := s.find(t, "src")
	s.noteTag(t)
	s.Scripts = append(s.Scripts, Script{s.raw(t), language, src, instance})
	s.afterScript = true
}
