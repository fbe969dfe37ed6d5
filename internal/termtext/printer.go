package termtext

import (
	"io"
	"slices"
	"strconv"
	"strings"
)

// Span is a run of text in one style. It need not be clean.
type Span struct {
	Text  string
	Style Style
	// Whole keeps the span on one line, spaces and all, even if that is too wide.
	Whole bool
}

// Text is a run of spans that wraps at its spaces.
type Text []Span

// Location returns path:line, or the path alone for line 0. It is never
// wrapped or cut, so that it stays clickable.
func Location(path string, line int) Span {
	if line > 0 {
		path += ":" + strconv.Itoa(line)
	}
	return Span{Text: path, Style: Cyan, Whole: true}
}

// Printer writes lines and tables that fit a [Terminal]. After a write fails
// it prints nothing more, and Err says why.
type Printer struct {
	w     io.Writer
	term  Terminal
	lines int
	err   error
}

// NewPrinter returns a printer that writes to w.
func NewPrinter(w io.Writer, t Terminal) *Printer { return &Printer{w: w, term: t} }

// Err returns the first error met.
func (p *Printer) Err() error { return p.err }

// Lines returns the number of lines printed so far.
func (p *Printer) Lines() int { return p.lines }

// Blank prints an empty line.
func (p *Printer) Blank() { p.write("") }

// Line prints spans after indent spaces. What does not fit continues on lines
// that are indented further.
func (p *Printer) Line(indent int, spans ...Span) {
	const hang = 2
	first, rest := 0, 0
	if p.term.Width > 0 {
		first, rest = max(p.term.Width-indent, 1), max(p.term.Width-indent-hang, 1)
	}
	margin := strings.Repeat(" ", indent)
	for _, line := range p.term.wrap(splitWords(spans), first, rest) {
		p.write(margin + line)
		margin = strings.Repeat(" ", indent+hang)
	}
}

// write disarms the finished line, since wrapping and joining can form a
// command from harmless parts.
func (p *Printer) write(line string) {
	if p.err == nil {
		p.lines++
		_, p.err = io.WriteString(p.w, disarm(strings.TrimRight(line, " "))+"\n")
	}
}

// word is a run of clean spans with no place to wrap between them.
type word []Span

func (w word) width() int {
	n := 0
	for _, s := range w {
		n += Width(s.Text)
	}
	return n
}

func splitWords(text Text) []word {
	words := []word{nil}
	for _, span := range text {
		parts := []string{Clean(span.Text)}
		if !span.Whole {
			parts = strings.Split(parts[0], " ")
		}
		for i, part := range parts {
			if i > 0 {
				words = append(words, nil)
			}
			if part != "" {
				last := &words[len(words)-1]
				*last = append(*last, Span{part, span.Style, span.Whole})
			}
		}
	}
	return slices.DeleteFunc(words, func(w word) bool { return len(w) == 0 })
}

// pieces breaks a word that is wider than a line, unless part of it must stay whole.
func (w word) pieces(width int) []word {
	if width == 0 || w.width() <= width || slices.ContainsFunc(w, func(s Span) bool { return s.Whole }) {
		return []word{w}
	}
	var pieces []word
	var piece word
	for _, span := range w {
		for span.Text != "" {
			// Two columns always make progress, even with a wide character.
			head, rest := splitAt(span.Text, max(width, 2)-piece.width())
			if head == "" && piece == nil {
				head, rest = rest, ""
			}
			piece = append(piece, Span{Text: head, Style: span.Style})
			if span.Text = rest; rest != "" {
				pieces, piece = append(pieces, piece), nil
			}
		}
	}
	return append(pieces, piece)
}

// wrap fills a line of first columns, then lines of rest columns. Zero means no limit.
func (t Terminal) wrap(words []word, first, rest int) []string {
	var lines []string
	var line word
	limit, used := first, 0
	for _, w := range words {
		for i, piece := range w.pieces(rest) {
			switch {
			case line == nil:
			case i > 0 || limit > 0 && used+1+piece.width() > limit:
				lines, line, limit, used = append(lines, t.join(line)), nil, rest, 0
			default:
				gap := Span{Text: " "}
				if style := line[len(line)-1].Style; style == piece[0].Style {
					gap.Style = style
				}
				line, used = append(line, gap), used+1
			}
			line, used = append(line, piece...), used+piece.width()
		}
	}
	return append(lines, t.join(line))
}

// join paints each run of one style once.
func (t Terminal) join(spans []Span) string {
	var line, run strings.Builder
	for i, s := range spans {
		run.WriteString(s.Text)
		if i+1 == len(spans) || spans[i+1].Style != s.Style {
			line.WriteString(t.paint(s.Style, run.String()))
			run.Reset()
		}
	}
	return line.String()
}
