package cfamily

import (
	"sort"

	"github.com/diffwake/diffwake/graph/internal/syntax"
)

// A preparer decides which tokens the parser sees. It goes by where a word
// stands, since the macros of other files are not known.
type preparer struct {
	*lexed
	cpp bool
	// standIns replace hidden text where the grammar needs something, by offset.
	standIns map[int]string
	// heads are the macros that open a function body, like TEST(a, b), by offset.
	heads map[int][]token
	// emptied are the offsets of the parentheses whose content is hidden.
	emptied map[int]bool
	// inBody says, by token, that it lies in a function or an initialiser.
	inBody []bool
}

type regionKind uint8

const (
	atFile regionKind = iota
	inClass
	inEnum
	inCode
)

// A region is what a pair of braces holds.
type region struct {
	kind regionKind
	name string
}

var absent token

func (p *preparer) at(i int) *token {
	if i < 0 || i >= len(p.code) {
		return &absent
	}
	return &p.code[i]
}

// next and previous step over hidden tokens.
func (p *preparer) next(i int) int {
	for i++; i < len(p.code) && p.code[i].fate != parsed; {
		i++
	}
	return i
}

func (p *preparer) previous(i int) int {
	for i--; i >= 0 && p.at(i).fate != parsed; {
		i--
	}
	return i
}

// indexAt returns the first token that starts at an offset or later.
func (p *preparer) indexAt(offset int) int {
	return sort.Search(len(p.code), func(i int) bool { return p.code[i].start >= offset })
}

// callEnd returns the parenthesis that closes a word's arguments, or else the word.
func (p *preparer) callEnd(i int) int {
	if open := p.at(p.next(i)); open.text == "(" && open.partner > 0 {
		return int(open.partner)
	}
	return i
}

func (p *preparer) hide(first, last int, as fate) { hide(p.code[first:last+1], as) }

func (p *preparer) isTag(word string) bool { return isTagWord(word) || p.cpp && word == "class" }

func (p *preparer) qualifies(word string) bool {
	return isQualifier(word) || p.cpp && isCppQualifier(word)
}

func (p *preparer) controls(word string) bool {
	return isControlWord(word) || p.cpp && isCppControlWord(word)
}

// isName reports whether a token is an identifier and no keyword.
func (p *preparer) isName(t *token) bool {
	return t.kind == identifier && !isTypeWord(t.text) && !p.isTag(t.text) && !p.qualifies(t.text) && !p.controls(t.text)
}

func (p *preparer) isMacro(t *token) bool {
	return t.kind == identifier && looksLikeMacro(t.text) && p.isName(t)
}

func prepare(l *lexed, cpp bool) *preparer {
	p := &preparer{lexed: l, cpp: cpp, standIns: map[int]string{}, heads: map[int][]token{}, emptied: map[int]bool{}, inBody: make([]bool, len(l.code))}
	p.pairBrackets()
	p.hideExtensions()
	regions := []region{{}}
	for i := p.next(-1); i < len(p.code); i = p.next(i) {
		here := regions[len(regions)-1]
		p.inBody[i] = here.kind == inCode
		switch t := &p.code[i]; {
		case t.text == "{":
			regions = append(regions, p.regionAt(i, here))
		case t.text == "}" && len(regions) > 1:
			regions = regions[:len(regions)-1]
		case t.text == ";" && here.kind == inClass && p.isStray(i):
			p.hide(i, i, dead)
		case t.kind == identifier:
			p.word(i, here)
		}
	}
	return p
}

// isStray reports whether a semicolon follows a method's body or another semicolon.
func (p *preparer) isStray(i int) bool {
	before := p.at(p.previous(i))
	if before.text != "}" {
		return before.text == ";"
	}
	head := p.previous(int(before.partner))
	for p.qualifies(p.at(head).text) || p.at(head).text == "noexcept" {
		head = p.previous(head)
	}
	return p.at(head).text == ")" && p.at(int(p.at(head).partner)-1).text != "]"
}

func (p *preparer) pairBrackets() {
	var open []int
	for i := p.next(-1); i < len(p.code); i = p.next(i) {
		switch t := &p.code[i]; t.text {
		case "(", "{", "[":
			open = append(open, i)
		case ")", "}", "]":
			if last := len(open) - 1; last >= 0 {
				if pair := p.code[open[last]].text + t.text; pair == "()" || pair == "{}" || pair == "[]" {
					t.partner, p.code[open[last]].partner = int32(open[last]), int32(i)
				}
				open = open[:last]
			}
		}
	}
}

func (p *preparer) hideExtensions() {
	for i := p.next(-1); i < len(p.code); i = p.next(i) {
		switch t := &p.code[i]; {
		case t.text == "[" && p.at(i+1).text == "[" && t.partner > 0:
			p.hide(i, int(t.partner), attribute)
		case t.kind != identifier:
			p.simplify(i)
		case isExtension(t.text):
			p.hide(i, i, attribute)
		case isExtensionCall(t.text):
			last := i
			for p.at(last+1).kind == identifier { // asm volatile
				last++
			}
			if end := p.callEnd(last); end > last {
				p.hide(i, end, attribute)
				p.hideSemicolon(i, end)
			}
		}
	}
}

// simplify hides the part of some C++ that the grammar lacks: pointers to
// members, new T*[n], and empty braces as a default argument.
func (p *preparer) simplify(i int) {
	switch before, t, next := p.at(i-1).text, &p.code[i], p.at(i+1).text; {
	case !p.cpp:
	case t.text == "::" && next == "*" && i > 0:
		p.hide(i, i, dead)
		for i--; p.at(i).kind == identifier; i -= 2 {
			if p.hide(i, i, dead); p.at(i-1).text != "::" {
				break
			}
			p.hide(i-1, i-1, dead)
		}
	case (t.text == "->" || t.text == ".") && next == "*" && before != "operator", t.text == "*" && next == "[" && before != "(":
		p.hide(i, i, dead)
	case t.text == "{" && before == "=" && next == "}" && (p.at(i+2).text == ")" || p.at(i+2).text == ","):
		p.hide(i, i+1, dead)
		p.standIns[t.start] = "0"
	}
}

// hideSemicolon hides the semicolon that a hidden declaration leaves.
func (p *preparer) hideSemicolon(first, last int) {
	if before := p.at(p.previous(first)).text; p.at(last+1).text == ";" && (before == "" || before == ";" || before == "{") {
		p.hide(last+1, last+1, loose)
	}
}

// regionAt classifies a brace by the words before it.
func (p *preparer) regionAt(brace int, outer region) region {
	called := false
	for i := p.previous(brace); i >= 0; i = p.previous(i) {
		switch t := &p.code[i]; {
		case t.text == ";" || t.text == "{" || t.text == "}" || t.text == "=" || t.text == "(":
			return region{kind: inCode}
		case t.text == ")":
			called, i = true, min(i, int(t.partner))
		case called:
			return region{kind: inCode}
		case t.text == "enum" || p.isTag(t.text) && p.at(p.previous(i)).text == "enum":
			return region{kind: inEnum}
		case p.isTag(t.text):
			name := p.next(i)
			for p.at(name+1).text == "::" {
				name += 2
			}
			return region{inClass, p.at(name).text}
		case outer.kind == atFile && (t.text == "namespace" && p.cpp || t.text == "extern"):
			return outer
		}
	}
	return region{kind: inCode}
}

// text returns what the parser reads.
func (p *preparer) text(source string) string {
	text := []byte(source)
	for _, r := range p.comments {
		syntax.Blank(text[r.Start:r.End])
	}
	for i := range p.directives {
		syntax.Blank(text[p.directives[i].Start:p.directives[i].End])
	}
	for i := range p.code {
		if t := &p.code[i]; t.fate != parsed {
			syntax.Blank(text[t.start:t.end()])
		}
	}
	for at, standIn := range p.standIns {
		copy(text[at:], standIn)
	}
	return string(text)
}
