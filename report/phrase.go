package report

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/diffwake/diffwake/internal/termtext"
)

// A phrase is a line of wording that no format has escaped yet.
type phrase []span

type span struct {
	kind spanKind
	text string
	path string // that a name links to, if any
	line int    // of a location or a link
}

type spanKind int

const (
	spanWords    spanKind = iota // this package's own, and the only trusted kind
	spanProse                    // a sentence from the report
	spanCode                     // a name or a signature
	spanLocation                 // a path, with a line if known
	spanAside                    // this package's own, of less weight
)

// Longer text is cut, so that one name or message cannot crowd out the rest.
const (
	maxCodeWidth  = 200
	maxProseWidth = 600
)

func words(s string) span { return span{kind: spanWords, text: s} }
func aside(s string) span { return span{kind: spanAside, text: s} }
func prose(s string) span { return span{kind: spanProse, text: oneLine(s, maxProseWidth)} }
func code(s string) span  { return span{kind: spanCode, text: oneLine(s, maxCodeWidth)} }

func location(path string, line int) span {
	return span{kind: spanLocation, text: path, line: line}
}

func oneLine(s string, width int) string {
	// Combining marks take bytes but no width.
	return cutBytes(termtext.Cut(strings.Join(strings.Fields(s), " "), width), 8*width)
}

// cutBytes shortens valid UTF-8 to at most n bytes.
func cutBytes(s string, n int) string {
	if len(s) <= n {
		return s
	}
	return strings.ToValidUTF8(s[:n-len("…")], "") + "…"
}

// linkedTo makes a name lead to its symbol, in formats that have links.
func (s span) linkedTo(symbol *Symbol) span {
	s.path, s.line = symbol.Path, symbol.Line
	return s
}

// groupBy keeps the order of first appearance.
func groupBy[T any, K comparable](list []T, key func(T) K) [][]T {
	var groups [][]T
	position := map[K]int{}
	for _, entry := range list {
		k := key(entry)
		if _, seen := position[k]; !seen {
			position[k], groups = len(groups), append(groups, nil)
		}
		groups[position[k]] = append(groups[position[k]], entry)
	}
	return groups
}

// codeList shows up to limit names, and counts the others.
func codeList(names []string, separator string, limit int) phrase {
	var p phrase
	for i, name := range first(names, limit) {
		if i > 0 {
			p = append(p, words(separator))
		}
		p = append(p, code(name))
	}
	if len(names) > limit {
		p = append(p, words(" and "+number(len(names)-limit)+" more"))
	}
	return p
}

func first[T any](list []T, n int) []T { return list[:min(n, len(list))] }

// number groups digits in threes.
func number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && n > 0; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// count is for nouns whose plural adds an s.
func count(n int, noun string) string { return countAs(n, noun, noun+"s") }

func countAs(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return number(n) + " " + many
}

// name returns a symbol's qualified name, or the path of a file's own symbol.
func (s *Symbol) name() string {
	if s.Kind == "file" {
		return s.Path
	}
	// A test's title may be spelled differently in its ID.
	if name, ok := strings.CutPrefix(s.ID, s.Path+"#"); ok && strings.Contains(name, s.Name) {
		return name
	}
	return s.Name
}

// label puts the package or module before the name, for places that show no path.
func (s *Symbol) label() string {
	module := strings.TrimSuffix(path.Base(s.Path), path.Ext(s.Path))
	if s.Language == "go" || module == "index" || module == "__init__" || module == "mod" {
		module = path.Base(path.Dir(s.Path))
	}
	name := s.name()
	if s.Kind == "file" || module == "." || module == "" || strings.HasPrefix(name+".", module+".") {
		return name
	}
	return module + "." + name
}

// idName is the name within an ID, for symbols of which nothing else is known.
func idName(id string) string {
	file, name, _ := strings.Cut(id, "#")
	return cmp.Or(name, file)
}

func idNames(ids []string) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = idName(id)
	}
	return names
}
