package python

import (
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

type typeReader struct {
	x           *extractor
	at, end     int
	depth       int
	loudStrings bool
	// open says that the last list ended in an ellipsis.
	open bool
}

const maxTypeDepth = 32

// next skips layout and returns the byte that follows, or zero.
func (r *typeReader) next() byte {
	for ; r.at < r.end; r.at++ {
		switch c := r.x.source[r.at]; {
		case c == '#':
			for r.at+1 < r.end && r.x.source[r.at+1] != '\n' {
				r.at++
			}
		case c > ' ' && c != '\\':
			return c
		}
	}
	return 0
}

func (r *typeReader) take(c byte) bool {
	found := r.next() == c
	if found {
		r.at++
	}
	return found
}

func (r *typeReader) word() string {
	r.next()
	start := r.at
	for r.at < r.end && lang.IsWordByte(r.x.source[r.at]) {
		r.at++
	}
	return r.x.source[start:r.at]
}

// quoted skips a string and returns the bounds of its content.
func (r *typeReader) quoted() (start, end int) {
	text := r.x.source[r.at:r.end]
	quote := text[:1]
	if len(text) >= 6 && text[1] == text[0] && text[2] == text[0] {
		quote = text[:3]
	}
	start = r.at + len(quote)
	content, _, _ := strings.Cut(text[len(quote):], quote)
	r.at = min(start+len(content)+len(quote), r.end)
	return start, start + len(content)
}

// skip passes over text up to a comma or a closing bracket.
func (r *typeReader) skip() {
	for depth := 0; ; {
		switch c := r.next(); {
		case c == 0 || depth == 0 && (c == ',' || c == ']' || c == ')' || c == '}'):
			return
		case c == '"' || c == '\'':
			r.quoted()
			continue
		case c == '[' || c == '(' || c == '{':
			depth++
		case c == ']' || c == ')' || c == '}':
			depth--
		}
		r.at++
	}
}

// skipList passes over the rest of a list and its closing bracket.
func (r *typeReader) skipList() {
	for r.skip(); r.take(','); {
		r.skip()
	}
	r.take(']')
}

func (r *typeReader) list(closer byte) []exprID {
	var types []exprID
	open := false
	for r.next() != closer && r.next() != 0 {
		open = r.next() == '.'
		types = append(types, r.union())
		if r.skip(); !r.take(',') {
			break
		}
	}
	r.take(closer)
	r.open = open
	return types
}

func (r *typeReader) union() exprID {
	if r.depth++; r.depth > maxTypeDepth {
		r.at = r.end
	}
	t := r.primary()
	for r.take('|') {
		t = r.x.Union(t, r.primary())
	}
	r.depth--
	return t
}

func (r *typeReader) primary() exprID {
	x := r.x
	switch c := r.next(); {
	case c == '"' || c == '\'':
		inner := typeReader{x: x, depth: r.depth}
		inner.at, inner.end = r.quoted()
		was := x.quiet
		x.quiet = was && !r.loudStrings
		t := inner.union()
		x.quiet = was
		return t
	case r.take('('):
		return x.Union(r.list(')')...)
	case r.take('['):
		return x.Tuple(r.list(']')...)
	case lang.IsWordByte(c) && (c < '0' || c > '9'):
		return r.named()
	}
	return unknown
}

func (r *typeReader) named() exprID {
	x := r.x
	start := r.at
	name := r.word()
	if name == "None" {
		return x.Nothing()
	}
	named, local := x.lookupType(name)
	from, recorded := x.originOfName(name), !local || x.isImported(named)
	for r.take('.') {
		if recorded {
			x.refer(facts.References, named, start, 0)
		}
		r.next()
		start, from.name = r.at, r.word()
		named, recorded = x.Member(named, from.name), true
	}
	if r.next() == '(' {
		return unknown
	}
	subscripted := r.take('[')
	if t, ok := r.special(from, subscripted); ok {
		return t
	}
	if recorded {
		x.refer(facts.UsesType, x.As(facts.AsType, named), start, 0)
	}
	if subscripted {
		return x.Instance(named, r.list(']')...)
	}
	if e := x.Expr(named); e.Op == facts.OpThis && e.Flags == 0 {
		return named // a type variable that stands for the receiver
	}
	if x.isTypeVariable(named, from) && !slices.Contains(x.typeVariables, x.As(facts.AsType, named)) {
		x.typeVariables = append(x.typeVariables, x.As(facts.AsType, named))
	}
	return x.Instance(named)
}
