package report

import (
	"io"
	"strings"

	"github.com/diffwake/diffwake/internal/termtext"
)

// WriteMarkdown writes r as GitHub-flavoured Markdown: the verdict, then what
// needs action, then the subjects, with the rest folded. Long lists are cut
// and give their total.
func (r *Report) WriteMarkdown(w io.Writer) error {
	o := r.outline(limits{findingGroups: 10, findings: 10, callers: 10, reached: 10, list: 20, commandBytes: 2000})
	parts := []string{markdownVerdict(o.verdict)}
	for _, s := range o.sections {
		parts = append(parts, markdownSection(s)...)
	}
	parts = append(parts, "<sub>"+markdownPhrase(o.footer)+"</sub>")
	_, err := io.WriteString(w, strings.Join(parts, "\n\n")+"\n")
	return err
}

func markdownVerdict(v verdict) string {
	icon := map[tone]string{toneGood: "✅ ", toneWarning: "⚠️ ", toneError: "❌ "}[v.tone]
	line := icon + "**diffwake: " + v.headline + "**"
	if len(v.detail) > 0 {
		line += " · " + markdownPhrase(v.detail)
	}
	return line
}

// markdownSection returns parts that need an empty line between them.
func markdownSection(s section) []string {
	var parts []string
	switch {
	case s.folded:
		parts = append(parts, "<details>\n<summary>"+s.title+"</summary>")
	case s.title != "":
		parts = append(parts, "#### "+s.title)
	}
	for _, b := range s.blocks {
		parts = append(parts, markdownBlock(b))
	}
	if s.folded {
		parts = append(parts, "</details>")
	}
	return parts
}

func markdownBlock(b block) string {
	var lines []string
	if len(b.lead) > 0 {
		lines = append(lines, markdownPhrase(b.lead))
	}
	lines = append(lines, markdownItems(b.items, "")...)
	if b.table != nil {
		lines = append(lines, markdownTable(b.table)...)
	}
	if len(b.commands) > 0 {
		lines = append(lines, fenced("sh", b.commands)...)
	}
	return strings.Join(lines, "\n")
}

func markdownItems(items []item, indent string) []string {
	var lines []string
	for _, it := range items {
		line := indent + "- " + markdownPhrase(it.text)
		if source := code(it.source); source.text != "" {
			line += ": " + codeSpan(source.text)
		}
		lines = append(append(lines, line), markdownItems(it.items, indent+"  ")...)
	}
	return lines
}

func markdownTable(t *table) []string {
	row := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }
	lines := []string{row(t.header), "|" + strings.Repeat("---|", len(t.header))}
	for _, phrases := range t.rows {
		cells := make([]string, len(phrases))
		for i, p := range phrases {
			// A pipe ends a cell even inside a code span.
			cells[i] = strings.ReplaceAll(markdownPhrase(p), "|", `\|`)
		}
		lines = append(lines, row(cells))
	}
	return lines
}

func markdownPhrase(p phrase) string {
	var b strings.Builder
	for _, s := range p {
		switch s.kind {
		case spanWords, spanAside:
			b.WriteString(s.text)
		case spanProse:
			b.WriteString(inertProse(s.text))
		case spanCode:
			b.WriteString(codeSpan(s.text))
		case spanLocation:
			b.WriteString(codeSpan(termtext.Location(s.text, s.line).Text))
		}
	}
	return b.String()
}
