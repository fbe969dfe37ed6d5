package cfamily

import "slices"

// word hides the macro that starts at a token, if its place gives it away.
func (p *preparer) word(i int, here region) {
	t, before := &p.code[i], p.at(p.previous(i))
	named := p.isName(t)
	if p.isTag(t.text) {
		p.classMacro(i)
	}
	if p.cpp && named && here.kind == inCode && isBoundary(before.text) {
		p.braceArguments(i)
	}
	switch {
	case named && p.joinsStrings(i, before):
		p.hide(i, p.callEnd(i), loose)
	case named && here.kind == inEnum:
		p.enumerator(i, before)
	case named && p.startsStatement(i, before, here) && p.statementMacro(i, here):
	case named && here.kind != inCode && looksLikeMacro(t.text) && p.followsParameters(i):
		p.hide(i, p.callEnd(i), attribute)
	case named && here.kind == atFile && p.wrapsType(i, before):
		p.hide(i+1, p.callEnd(i), attribute)
	case named && before.text == "(" && p.isConvention(i):
		p.hide(i, i, attribute)
	case !p.controls(t.text) && before.text != "::" && (before.kind != identifier || p.controls(before.text)):
		if p.surplusWords(i, before); named && t.fate == parsed && here.kind == inCode {
			p.typeArguments(i)
		}
	}
}

// braceArguments has Table t(options()); read as the variable that it is, and not as a prototype.
func (p *preparer) braceArguments(typeName int) {
	name := p.nameEnd(typeName) + 1
	if end := p.callEnd(name); p.isName(p.at(name)) && !p.at(name).startsRow && end > name+2 && p.at(name+1).text == "(" && p.at(end+1).text == ";" {
		p.standIns[p.code[name+1].start], p.standIns[p.code[end].start] = "{", "}"
	}
}

func isString(t *token) bool { return t.kind == quoted && t.text[len(t.text)-1] == '"' }

// joinsStrings finds the macro in "%" PRIu64.
func (p *preparer) joinsStrings(i int, before *token) bool {
	if isString(before) {
		return before.end() < p.code[i].start && p.at(p.previous(p.previous(i))).text != "extern" && before.text != `""`
	}
	for p.isMacro(p.at(p.next(p.callEnd(i)))) && p.isMacro(p.at(i)) {
		i = p.next(p.callEnd(i))
	}
	return isString(p.at(p.next(p.callEnd(i))))
}

// enumerator hides a macro that stands for several enumerators, or annotates one.
func (p *preparer) enumerator(i int, before *token) {
	end := p.callEnd(i)
	following := p.at(p.next(end))
	switch starts := before.text == "{" || before.text == ","; {
	case starts && (end > i || following.kind == identifier && following.startsRow):
		if following.text == "," {
			end = p.next(end)
		}
		p.hide(i, end, loose)
	case p.isName(before):
		p.hide(i, end, attribute)
	case end > i:
		p.hide(p.next(i), end, loose)
	}
}

func (p *preparer) startsStatement(i int, before *token, here region) bool {
	if before.text == ":" {
		label := p.at(p.previous(p.previous(i))).text
		return here.kind == inCode && p.code[i].startsRow || label == "public" || label == "private" || label == "protected"
	}
	return isBoundary(before.text) || before.text == "else" || before.text == "static" && here.kind == atFile && p.callEnd(i) > i
}

// statementMacro hides a macro that is a whole statement or declaration, or the head of one.
func (p *preparer) statementMacro(i int, here region) bool {
	t, end := &p.code[i], p.callEnd(i)
	next := p.next(end)
	following, macro := p.at(next), looksLikeMacro(t.text)
	declares := here.kind != inCode && p.isName(following) && !looksLikeMacro(following.text) && p.callEnd(next) > next && following.text != here.name
	switch {
	case t.text == here.name || p.at(p.previous(i)).text == "}" && !t.startsRow:
		return false
	case end == i:
		alone := following.text == "" || here.kind == inClass && following.text == "}" || following.startsRow && (following.kind == identifier || following.text == "}" || following.text == "~")
		if here.kind == inClass && following.text == ";" {
			end = next
		} else if !alone || declares || here.kind == inCode && following.text == "}" && p.at(p.previous(i)).text == "{" {
			return false
		}
		if !macro {
			return false
		}
	case here.kind == inCode:
		if following.text != "{" && following.kind != identifier && (following.text != "}" || !macro) {
			return false
		}
	case macro && p.wrapsDeclaration(i, end):
		p.hide(i, i+1, attribute)
		p.hide(end, end, attribute)
		return true
	case following.text == "{" && (macro || here.kind == atFile && p.cpp) && len(t.text) > 2:
		p.hide(i+2, end-1, dead)
		p.heads[t.start], p.standIns[t.start] = i, "T f"
		return true
	case macro && (declares || following.text == "*" || p.isName(following) && !following.startsRow && isBoundary(p.at(p.next(next)).text)):
		p.hide(i+1, end, attribute) // API(int) f(void)
		return true
	case following.text == ";" && (macro || here.kind == atFile):
		end = next
	case !macro && (here.kind != atFile || !following.startsRow && following.text != "") || following.kind != identifier && following.text != "}" && following.text != "":
		return false
	}
	if p.at(p.previous(i)).text == "static" {
		i = p.previous(i)
	}
	if following.startsRow || following.kind != identifier {
		p.hide(i, end, loose)
	} else {
		p.hide(i, end, attribute)
	}
	return true
}

// wrapsType finds the macro in extern API(int) count.
func (p *preparer) wrapsType(i int, before *token) bool {
	end := p.callEnd(i)
	return before.text == "extern" && end > i && p.isMacro(p.at(i)) && p.isName(p.at(end+1)) && !p.isMacro(p.at(end+1))
}

// wrapsDeclaration finds the macro in UNUSED(static void f(void)).
func (p *preparer) wrapsDeclaration(macro, end int) bool {
	first, last := p.at(macro+2).text, p.at(end-1)
	if last.text != ")" || !p.qualifies(first) && !isTypeWord(first) && !p.isTag(first) || int(last.partner) <= macro+2 {
		return false
	}
	return !slices.ContainsFunc(p.code[macro+2:last.partner], func(t token) bool { return t.text == "," })
}

// followsParameters finds the macro in void f() const REQUIRES(lock).
func (p *preparer) followsParameters(i int) bool {
	at := p.previous(i)
	for p.qualifies(p.at(at).text) || p.at(at).text == "noexcept" {
		at = p.previous(at)
	}
	closer, following := p.at(at), p.at(p.next(p.callEnd(i)))
	if closer.text != ")" && closer.text != "]" || closer.partner == 0 || !isBoundary(following.text) && following.kind != identifier && following.text != "=" && following.text != ":" {
		return false
	}
	callee := p.previous(int(closer.partner))
	return p.isName(p.at(callee)) || p.at(callee).text == ")" || p.at(callee).text == "noexcept" || p.at(callee-1).text == "operator"
}

// isConvention finds the macro in void (WINAPI *f)(void).
func (p *preparer) isConvention(i int) bool {
	name := i + 1
	if p.at(name).text == "*" {
		name++
	}
	return p.isMacro(p.at(i)) && p.isName(p.at(name)) && p.at(name+1).text == ")" && p.at(name+2).text == "("
}

// classMacro hides the macros in class EXPORT Name {.
func (p *preparer) classMacro(tag int) {
	name := p.next(tag)
	for p.isMacro(p.at(name)) && p.isName(p.at(p.next(p.callEnd(name)))) {
		name = p.next(p.callEnd(name))
	}
	switch following := p.at(p.next(name)).text; {
	case name == p.next(tag):
	case following == "{" || following == ":" || following == "final" || following == ";" && p.code[tag].text == "class":
		p.hide(tag+1, name-1, attribute)
	}
}

// A run is words side by side. A declaration has two at most: its type and its name.
type run struct {
	names   [][2]int // first and last tokens
	hasType bool
	end     int
}

func (p *preparer) runAt(i int) (r run) {
	for ; p.at(i).kind == identifier && !p.controls(p.at(i).text); i = p.next(i) {
		switch t := p.at(i); {
		case p.qualifies(t.text):
		case isTypeWord(t.text):
			r.hasType = true
		case p.isTag(t.text):
			if r.hasType = true; p.isName(p.at(p.next(i))) {
				i = p.nameEnd(p.next(i))
			}
		default:
			first := i
			if i = p.nameEnd(i); looksLikeMacro(t.text) && p.at(p.next(p.callEnd(i))).kind == identifier && !p.qualifies(p.at(p.next(p.callEnd(i))).text) && len(r.names) == 0 && !r.hasType {
				i = p.callEnd(i)
			}
			r.names = append(r.names, [2]int{first, i})
		}
	}
	r.end = i
	return r
}

// nameEnd returns the last token of a name such as a::b<c>::d.
func (p *preparer) nameEnd(i int) int {
	for p.cpp {
		if p.at(i+1).text == "<" {
			i = p.angleEnd(i)
		}
		if p.at(i+1).text != "::" || !p.isName(p.at(i+2)) {
			break
		}
		i += 2
	}
	return i
}

func (p *preparer) angleEnd(name int) int {
	const longest = 64
	for i, depth := name+1, 0; i < name+longest; i++ {
		switch text := p.at(i).text; {
		case text == "<":
			depth++
		case text == ">":
			if depth--; depth == 0 {
				return i
			}
		case isBoundary(text) || text == "&&" || text == "||":
			return name
		}
	}
	return name
}

// surplusWords hides the likeliest macros of a run that is too long.
func (p *preparer) surplusWords(i int, before *token) {
	if next := p.at(p.next(i)); next.kind != identifier && next.text != "(" && next.text != "::" && next.text != "<" {
		return
	}
	r, room := p.runAt(i), 2
	switch following := p.at(r.end).text; {
	case following == "*" || following == "&" || following == "operator" && p.cpp || before.text == "*" || before.text == "&":
		room = 1
	case following == "~" || following == "template" && p.cpp:
		room = 0
	case following == "(" && p.at(r.end+1).text == "*" && p.at(int(p.at(r.end).partner)+1).text == "(":
		room = 1
	}
	if r.hasType {
		room--
	}
	for len(r.names) > max(room, 0) {
		best, highest := 0, 0
		for at, name := range r.names {
			if score := p.macroScore(name); score > highest {
				best, highest = at, score
			}
		}
		if highest == 0 && (p.inBody[i] || r.names[0][0] != r.names[0][1]) {
			return
		}
		name := r.names[best]
		if best == len(r.names)-1 && best > 0 && p.at(r.end).text == "(" {
			name[1] = p.callEnd(name[0])
		}
		p.hide(name[0], name[1], attribute)
		r.names = slices.Delete(r.names, best, best+1)
	}
}

func (p *preparer) macroScore(name [2]int) int {
	switch word := p.code[name[0]].text; {
	case !looksLikeMacro(word) || name[1] > name[0] && p.code[name[1]].text != ")":
		return 0
	case looksLikeAttribute(word):
		return 2
	}
	return 1
}

// typeArguments puts a zero for each argument that only a macro can take: a type or an operator.
func (p *preparer) typeArguments(callee int) {
	end := p.callEnd(callee)
	if end == callee || p.code[callee].text == "offsetof" {
		return
	}
	first := p.next(p.next(callee))
	for i := first; i <= end; i = p.next(i) {
		if t := &p.code[i]; i == end || t.text == "," {
			if first < i && p.isNoExpression(p.code[first:i]) {
				p.hide(first, i-1, loose)
				p.standIns[p.code[first].start] = "0"
			}
			first = p.next(i)
		} else if int(t.partner) > i {
			i = int(t.partner)
		}
	}
}

func (p *preparer) isNoExpression(argument []token) bool {
	if !slices.ContainsFunc(argument, func(t token) bool { return t.kind != punctuation || t.partner > 0 || t.text == "." }) {
		return true
	}
	first := argument[0].text
	return (isTypeWord(first) || p.isTag(first) || first == "const" || argument[len(argument)-1].text == "*") &&
		!slices.ContainsFunc(argument, func(t token) bool { return t.kind != identifier && t.text != "*" })
}
