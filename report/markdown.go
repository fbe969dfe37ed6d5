package report

import (
	"strings"

	"github.com/diffwake/diffwake/internal/termtext"
)

// markdown renders the parts of an outline.
type markdown struct{ locator }

func (m markdown) verdict(v verdict) string {
	icon := map[tone]string{toneGood: "✅ ", toneWarning: "⚠️ ", toneError: "❌ "}[v.tone]
	line := icon + "**diffwake: " + v.headline + "**"
	if len(v.detail) > 0 {
		line += " · " + m.phrase(v.detail)
	}
	return line
}

func markdownSection(s section, blocks []string) string {
	body := strings.Join(blocks, "\n\n")
	switch {
	case s.folded:
		return "<details>\n<summary>" + s.title + "</summary>\n\n" + body + "\n\n</details>"
	case s.title != "":
		return "#### " + s.title + "\n\n" + body
	}
	return body
}

func (m markdown) block(b block) string {
	var lines []string
	if len(b.lead) > 0 {
		lines = append(lines, m.phrase(b.lead))
	}
	lines = append(lines, m.items(b.items, "")...)
	if b.table != nil {
		lines = append(lines, m.table(b.table)...)
	}
	if len(b.commands) > 0 {
		lines = append(lines, fenced("sh", b.commands)...)
	}
	if len(b.diagram) > 0 {
		lines = append(lines, fenced("mermaid", b.diagram)...)
	}
	return strings.Join(lines, "\n")
}

func (m markdown) items(items []item, indent string) []string {
	var lines []string
	for _, it := range items {
		line := indent + "- " + m.phrase(it.text)
		if source := code(it.source); source.text != "" {
			line += ": " + codeSpan(source.text)
		}
		lines = append(append(lines, line), m.items(it.items, indent+"  ")...)
	}
	return lines
}

func (m markdown) table(t *table) []string {
	row := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }
	lines := []string{row(t.header), "|" + strings.Repeat("---|", len(t.header))}
	for _, phrases := range t.rows {
		cells := make([]string, len(phrases))
		for i, p := range phrases {
			// A pipe ends a cell even inside a code span.
			cells[i] = strings.ReplaceAll(m.phrase(p), "|", `\|`)
		}
		lines = append(lines, row(cells))
	}
	return lines
}

func (m markdown) phrase(p phrase) string {
	var b strings.Builder
	for _, s := range p {
		switch s.kind {
		case spanWords, spanAside:
			b.WriteString(s.text)
		case spanProse:
			b.WriteString(inertProse(s.text))
		case spanCode:
			b.WriteString(m.linked(s.text, s.path, s.line))
		case spanLocation:
			line, _ := m.inCommit(s.text, s.line)
			b.WriteString(m.linked(termtext.Location(s.text, line).Text, s.text, s.line))
		}
	}
	return b.String()
}

// linked shows text as code, and as a link if the commit has the place.
func (m markdown) linked(text, file string, line int) string {
	if line, ok := m.inCommit(file, line); ok {
		// At the start of a line, "[`a]: b" could be read as a link's definition.
		if link := m.permalink(file, line); link != "" && !strings.Contains(text, "]:") {
			return "[" + codeSpan(text) + "](" + link + ")"
		}
	}
	return codeSpan(text)
}
