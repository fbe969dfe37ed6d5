package cfamily

import (
	"slices"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// repair hides the arguments around each error, since a macro takes any tokens,
// or else the statement, if it has a macro. It reports whether it hid anything.
func (p *preparer) repair(errors []facts.Range) (changed bool) {
	for _, r := range errors {
		first := p.indexAt(r.Start)
		last := max(first, p.indexAt(r.End)) - 1
		if first < len(p.code) && p.code[first].fate == parsed {
			changed = p.emptyCall(first, last) || p.hideStatement(first, last) || changed
		}
	}
	return changed
}

func isBoundary(text string) bool { return text == ";" || text == "{" || text == "}" || text == "" }

func (p *preparer) emptyCall(first, last int) bool {
	for i := p.previous(first); i >= 0 && !isBoundary(p.code[i].text); i = p.previous(i) {
		open, callee := &p.code[i], p.at(p.previous(i))
		if open.text == "(" && int(open.partner) > last && int(open.partner) >= first && !p.emptied[open.start] && p.isName(callee) &&
			(p.inBody[i] || slices.ContainsFunc(p.code[p.previous(i):open.partner], func(t token) bool { return p.isMacro(&t) })) {
			p.hide(i+1, int(open.partner)-1, loose)
			p.emptied[open.start] = true
			return true
		}
	}
	return false
}

func (p *preparer) hideStatement(first, last int) bool {
	for !isBoundary(p.at(p.previous(first)).text) {
		first = p.previous(first)
	}
	for last = max(first, last); !isBoundary(p.at(last).text); {
		last = p.next(last)
	}
	if last >= len(p.code) || !p.inBody[first] || first == last {
		return false
	}
	hasMacro := false
	for i := first; i < last; i = p.next(i) {
		t := &p.code[i]
		if isBoundary(t.text) || t.partner > 0 && (int(t.partner) < first || int(t.partner) >= last) || t.text == "(" && t.partner == 0 {
			return false
		}
		hasMacro = hasMacro || p.isMacro(t)
	}
	if hasMacro {
		p.hide(first, last-1, loose)
	}
	return hasMacro
}
