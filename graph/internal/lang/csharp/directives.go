package csharp

import (
	"bytes"

	"github.com/diffwake/diffwake/graph/internal/syntax"
)

// A conditional is an #if that has not met its #endif.
type conditional struct {
	// start is where the first branch begins, and rest where the others do, or zero.
	start, rest int
	// never marks #if false, whose first branch need not be code at all.
	never bool
}

// flattenDirectives removes conditionals, which may cut through any construct,
// and turns the other directives into comments.
func flattenDirectives(source []byte) {
	var open []conditional
	end := 0
	for line := range bytes.Lines(source) {
		start := end
		end += len(line)
		text := bytes.TrimLeft(line, " \t")
		if len(text) < 3 || text[0] != '#' {
			continue
		}
		words, last := bytes.TrimSpace(text[1:]), len(open)-1
		switch string(words[:len(words)-len(bytes.TrimLeft(words, "abcdefghijklmnopqrstuvwxyz"))]) {
		case "if":
			open = append(open, conditional{start: end, never: string(words) == "if false"})
		case "else", "elif":
			if last >= 0 && open[last].never {
				syntax.Blank(source[open[last].start:start])
				open[last] = conditional{start: end}
			} else if last >= 0 && open[last].rest == 0 {
				open[last].rest = start
			}
		case "endif":
			if last >= 0 {
				open[last].close(source[:start])
				open = open[:last]
			}
		case "region", "endregion", "pragma", "nullable", "define", "undef", "line", "warning", "error":
			copy(text, "//")
			continue
		default:
			if text[1] == ':' { // what a file-based program asks of its build
				copy(text, "//")
			}
			continue
		}
		syntax.Blank(line)
	}
}

// close blanks the branches that cannot stand beside the first.
func (c conditional) close(source []byte) {
	switch {
	case c.never:
		syntax.Blank(source[c.start:])
	case c.rest > 0 && !standsAlone(source[:c.start], source[c.start:c.rest]):
		syntax.Blank(source[c.rest:])
	}
}

func standsAlone(before, branch []byte) bool {
	endsIn := func(text []byte, marks string) bool {
		last := lastCode(text)
		return last < 0 || bytes.IndexByte([]byte(marks), text[last]) >= 0
	}
	code := bytes.TrimSpace(branch)
	return endsIn(before, ";{}]") && endsIn(branch, ";}]") && bytes.Count(branch, []byte("{")) == bytes.Count(branch, []byte("}")) &&
		!bytes.HasPrefix(code, []byte("else")) && !bytes.HasPrefix(code, []byte("."))
}
