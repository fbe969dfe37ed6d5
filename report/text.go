package report

import (
	"bufio"
	"cmp"
	"io"
	"math"

	"github.com/diffwake/diffwake/internal/termtext"
)

// TextOptions describe the terminal. The zero value suits a pipe or a log.
type TextOptions struct {
	// Width is the number of columns to fit; 0 means no limit. Locations and
	// commands are never wrapped or cut, so a long one can exceed it.
	Width int
	// Color turns ANSI colours on.
	Color bool
}

// screenLines is how many lines it takes to scroll the verdict out of sight.
const screenLines = 40

// WriteText writes r for a terminal, in the order and words of [Report.WriteMarkdown].
func (r *Report) WriteText(w io.Writer, opts TextOptions) error {
	// A terminal cannot fold, so its background lists are shorter.
	o := r.outline(limits{findingGroups: 25, findings: 25, callers: 5, reached: 3, list: 10, testFiles: 10, subjects: math.MaxInt, commandBytes: 1000})
	buf := bufio.NewWriter(w)
	t := textWriter{termtext.NewPrinter(buf, termtext.Terminal{Width: opts.Width, Color: opts.Color}), opts.Width}
	headline := termtext.Span{Text: "diffwake: " + o.verdict.headline, Style: o.verdict.tone.style()}
	t.Line(0, headline)
	if len(o.verdict.detail) > 0 {
		t.phrase(0, o.verdict.detail)
	}
	for _, s := range o.sections {
		t.section(s)
	}
	t.Blank()
	t.phrase(0, o.footer)
	if t.Lines() > screenLines {
		t.Line(0, headline)
	}
	return cmp.Or(t.Err(), buf.Flush())
}

func (t tone) style() termtext.Style {
	switch t {
	case toneGood:
		return termtext.Green
	case toneWarning:
		return termtext.Yellow
	case toneError:
		return termtext.Red
	}
	return termtext.Bold
}

type textWriter struct {
	*termtext.Printer
	width int
}

const indentStep = 2

func (t textWriter) section(s section) {
	t.Blank()
	indent := 0
	if s.title != "" {
		t.Line(0, termtext.Span{Text: s.title, Style: s.tone.style()})
		indent = indentStep
	}
	for i, b := range s.blocks {
		if i > 0 {
			t.Blank()
		}
		t.block(indent, b)
	}
}

func (t textWriter) block(indent int, b block) {
	if len(b.lead) > 0 {
		t.phrase(indent, b.lead)
		indent += indentStep
	}
	t.items(indent, b.items)
	if b.table != nil {
		t.table(indent, b.table)
	}
	for _, command := range b.commands {
		t.Line(indent, termtext.Span{Text: command, Style: termtext.Bold, Whole: true})
	}
}

func (t textWriter) items(indent int, items []item) {
	for _, it := range items {
		t.phrase(indent, it.text)
		if source := code(it.source).text; source != "" {
			source = termtext.Cut("│ "+source, t.room(indent))
			t.Line(indent+indentStep, termtext.Span{Text: source, Style: termtext.Dim})
		}
		t.items(indent+indentStep, it.items)
	}
}

func (t textWriter) table(indent int, tab *table) {
	rows := make([][]termtext.Text, len(tab.rows))
	for i, row := range tab.rows {
		for _, cell := range row {
			rows[i] = append(rows[i], styled(cell, t.room(indent)))
		}
	}
	t.Table(indent, tab.header, rows)
}

func (t textWriter) phrase(indent int, p phrase) { t.Line(indent, styled(p, t.room(indent))...) }

// room is the width left one step inside indent, or 0 for no limit.
func (t textWriter) room(indent int) int {
	if t.width < 1 {
		return 0
	}
	return max(t.width-indent-indentStep, 1)
}

// styled keeps each name or signature on one line if it fits there with a
// punctuation mark after it.
func styled(p phrase, room int) termtext.Text {
	text := make(termtext.Text, len(p))
	for i, s := range p {
		switch s.kind {
		case spanWords, spanProse:
			text[i] = termtext.Span{Text: s.text}
		case spanAside:
			text[i] = termtext.Span{Text: s.text, Style: termtext.Dim}
		case spanCode:
			text[i] = termtext.Span{Text: s.text, Style: termtext.Bold, Whole: termtext.Width(s.text) < room}
		case spanLocation:
			text[i] = termtext.Location(s.text, s.line)
		}
	}
	return text
}
