package php

import (
	"iter"
	"strings"
)

// maxNesting bounds the reading of a documented type.
const maxNesting = 8

func (x *extractor) findComments(root node) {
	for n := range root.Descendants() {
		if n.Kind() != "comment" || !strings.HasPrefix(n.Text(), "/**") {
			continue
		}
		x.comments[len(x.source)-len(strings.TrimLeft(x.source[n.End():], " \t\n"))] = n
		for tag, text := range tags(n.Text()) {
			if strings.HasPrefix(tag, "template") || tag == "type" || tag == "import-type" {
				x.templates[firstWord(text)] = true
			}
		}
	}
}

// comment returns the documentation of a declaration or a statement.
func (x *extractor) comment(n node) string {
	if found, ok := x.comments[n.Start()]; ok {
		return found.Text()
	}
	return n.Find("comment").Text() // it follows the attributes
}

// tags yields each tag, without an analyser's prefix, and the rest of its line.
func tags(comment string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(strings.TrimSuffix(comment, "*/")) {
			line, ok := strings.CutPrefix(strings.TrimLeft(line, "/* \t"), "@")
			tag := firstWord(line)
			if ok && !yield(strings.TrimPrefix(strings.TrimPrefix(tag, "phpstan-"), "psalm-"), strings.TrimSpace(line[len(tag):])) {
				return
			}
		}
	}
}

func firstWord(text string) string {
	if at := strings.IndexAny(text, " \t\n"); at >= 0 {
		return text[:at]
	}
	return text
}

// cutOutside cuts a text at the first of some bytes that no brackets enclose.
func cutOutside(text, separators string) (before, after string, found bool) {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '<' || c == '(' || c == '{':
			depth++
		case c == '>' || c == ')' || c == '}':
			depth--
		case depth == 0 && strings.IndexByte(separators, c) >= 0:
			return text[:i], strings.TrimSpace(text[i+1:]), true
		}
	}
	return text, "", false
}

// documented returns the type that a tag gives, for one variable if that is named.
func documented(comment, wanted, variable string) string {
	for tag, text := range tags(comment) {
		if tag != wanted {
			continue
		}
		written, rest, _ := cutOutside(text, " \t")
		if variable == "" || strings.TrimLeft(firstWord(rest), "&.") == variable {
			return written
		}
	}
	return ""
}

func (x *extractor) documentedType(text string, depth int) exprID {
	text = strings.TrimPrefix(strings.TrimSpace(text), "?")
	if text == "" || depth > maxNesting {
		return unknown
	}
	if first, rest, ok := cutOutside(text, "|"); ok {
		return x.Union(x.documentedType(first, depth+1), x.documentedType(rest, depth+1))
	}
	if first, rest, ok := cutOutside(text, "&"); ok {
		return x.All(x.documentedType(first, depth+1), x.documentedType(rest, depth+1))
	}
	if item, ok := strings.CutSuffix(text, "[]"); ok {
		return x.arrayOf(x.documentedType(item, depth+1))
	}
	if text[0] == '(' && strings.HasSuffix(text, ")") {
		return x.documentedType(text[1:len(text)-1], depth+1)
	}
	name, arguments, generic := strings.Cut(strings.TrimSuffix(text, ">"), "<")
	if generic && isCollection(strings.TrimPrefix(name, `\`)) {
		if _, rest, keyed := cutOutside(arguments, ","); keyed {
			arguments, _, _ = cutOutside(rest, ",")
		}
		return x.arrayOf(x.documentedType(arguments, depth+1))
	}
	if name == "$this" {
		name = "static"
	}
	return x.namedType(name)
}
