package termtext

import (
	"cmp"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

const columnGap = "  "

// Table prints rows under a header, after indent spaces. A row has one cell
// for each column. Cells wrap at spaces. If the table is still too wide, each
// row becomes a short list instead, so nothing is cut.
func (p *Printer) Table(indent int, header []string, rows [][]Text) {
	cells := make([][][]word, 1+len(rows))
	for _, title := range header {
		cells[0] = append(cells[0], splitWords(Text{{Text: title, Style: Bold}}))
	}
	for i, row := range rows {
		for _, cell := range row {
			cells[i+1] = append(cells[i+1], splitWords(cell))
		}
	}
	widths, fits := columnWidths(cells, indent, p.term.Width)
	if !fits {
		p.stack(indent, header, rows)
		return
	}
	wrapped := make([][]string, len(cells))
	for i, row := range cells {
		for column, cell := range row {
			lines := p.term.wrap(cell, widths[column], widths[column])
			wrapped[i] = append(wrapped[i], strings.Join(lines, "\n"))
		}
	}
	table, err := draw(wrapped[0], wrapped[1:])
	p.err = cmp.Or(p.err, err)
	for line := range strings.SplitSeq(strings.TrimSuffix(table, "\n"), "\n") {
		// tablewriter repeats a cell's reset after its padding, which hides trailing spaces.
		p.write(strings.Repeat(" ", indent) + strings.TrimSuffix(line, columnGap+reset))
	}
}

// columnWidths narrows the columns that have most to spare until they fit the
// limit. No column gets narrower than its longest word.
func columnWidths(cells [][][]word, indent, limit int) (widths []int, fits bool) {
	widths = make([]int, len(cells[0]))
	least := make([]int, len(widths))
	for _, row := range cells {
		for column, cell := range row {
			full := len(cell) - 1
			for _, w := range cell {
				full += w.width()
				least[column] = max(least[column], w.width())
			}
			widths[column] = max(widths[column], full)
		}
	}
	total := indent + len(columnGap)*len(widths)
	for _, width := range widths {
		total += width
	}
	for ; limit > 0 && total > limit; total-- {
		loosest := 0
		for column := range widths {
			if widths[column]-least[column] > widths[loosest]-least[loosest] {
				loosest = column
			}
		}
		if widths[loosest] == least[loosest] {
			return nil, false
		}
		widths[loosest]--
	}
	return widths, true
}

func draw(header []string, rows [][]string) (string, error) {
	var out strings.Builder
	table := tablewriter.NewTable(&out,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
		})),
		tablewriter.WithPadding(tw.Padding{Right: columnGap, Overwrite: true}),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAlignment(tw.AlignLeft),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
	)
	table.Header(header)
	if err := table.Bulk(rows); err != nil {
		return "", err
	}
	err := table.Render()
	return out.String(), err
}

// stack prints each row as its first cell, with the others labelled below it.
func (p *Printer) stack(indent int, header []string, rows [][]Text) {
	for _, row := range rows {
		for column, cell := range row {
			switch {
			case column == 0:
				p.Line(indent, cell...)
			case len(splitWords(cell)) > 0:
				p.Line(indent+2, append(Text{{Text: header[column] + ": ", Style: Dim}}, cell...)...)
			}
		}
	}
}
