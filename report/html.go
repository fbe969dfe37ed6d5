package report

import (
	"html"
	"io"
	"strings"

	"github.com/diffwake/diffwake/internal/termtext"
	"github.com/diffwake/diffwake/internal/web"
)

// WriteHTML writes r as one page that needs no network and no script. It has
// room for longer lists than the other formats, and draws each subject's impact.
func (r *Report) WriteHTML(w io.Writer) error {
	const many = 1000
	o := r.outline(limits{findingGroups: many, findings: many, callers: many, list: many, subjects: many, testFiles: many, commandBytes: 100 * many})
	var p page
	p.WriteString(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>diffwake: ` + o.verdict.headline + "</title>\n<style>" + web.Style + "</style>\n<main>\n")
	p.element(`h1 class="`+o.verdict.tone.class()+`"`, phrase{words("diffwake: " + o.verdict.headline)})
	p.element("p", o.verdict.detail)
	for _, s := range o.sections {
		if s.title == impactTitle {
			p.subjects(r.Subjects)
		} else {
			p.section(s)
		}
	}
	p.element(`p class="aside"`, o.footer)
	p.WriteString("</main>\n</html>\n")
	_, err := io.WriteString(w, p.String())
	return err
}

func (t tone) class() string {
	return map[tone]string{toneGood: "good", toneWarning: "warning", toneError: "error"}[t]
}

type page struct{ strings.Builder }

// element writes a phrase inside a tag, which may have attributes.
func (p *page) element(tag string, text phrase) {
	if len(text) == 0 {
		return
	}
	name, _, _ := strings.Cut(tag, " ")
	p.WriteString("<" + tag + ">")
	p.phrase(text)
	p.WriteString("</" + name + ">\n")
}

func escaped(text string) string { return html.EscapeString(termtext.Clean(text)) }

func (p *page) phrase(text phrase) {
	for _, s := range text {
		switch s.kind {
		case spanCode:
			p.WriteString("<code>" + escaped(s.text) + "</code>")
		case spanLocation:
			p.WriteString(`<code class="aside">` + escaped(termtext.Location(s.text, s.line).Text) + "</code>")
		case spanAside:
			p.WriteString(`<span class="aside">` + escaped(s.text) + "</span>")
		default:
			p.WriteString(escaped(s.text))
		}
	}
}

func (p *page) section(s section) {
	switch {
	case s.folded:
		p.WriteString(`<details class="section"><summary>` + s.title + "</summary>\n")
		defer p.WriteString("</details>\n")
	case s.title != "":
		p.element(`h2 class="`+s.tone.class()+`"`, phrase{words(s.title)})
	}
	for _, b := range s.blocks {
		p.element("p", b.lead)
		p.items(b.items)
		if b.table != nil {
			p.table(b.table)
		}
		for _, command := range b.commands {
			p.WriteString("<pre>" + escaped(command) + "</pre>\n")
		}
	}
}

func (p *page) items(items []item) {
	if len(items) == 0 {
		return
	}
	p.WriteString("<ul>\n")
	for _, it := range items {
		p.WriteString("<li>")
		if p.phrase(it.text); it.source != "" {
			p.WriteString("<pre>" + escaped(it.source) + "</pre>")
		}
		p.items(it.items)
		p.WriteString("</li>\n")
	}
	p.WriteString("</ul>\n")
}

func (p *page) table(t *table) {
	p.WriteString("<table>\n<tr><th>" + strings.Join(t.header, "</th><th>") + "</th></tr>\n")
	for _, row := range t.rows {
		p.WriteString("<tr>")
		for _, cell := range row {
			p.WriteString("<td>")
			p.phrase(cell)
			p.WriteString("</td>")
		}
		p.WriteString("</tr>\n")
	}
	p.WriteString("</table>\n")
}

func (p *page) subjects(subjects []Subject) {
	p.element("h2", phrase{words(impactTitle)})
	for i := range subjects {
		s := &subjects[i]
		open := ""
		if i == 0 {
			open = " open"
		}
		p.WriteString(`<details class="subject"` + open + ">")
		p.element("summary", append(s.Symbol.mention(), aside(" "+string(s.Change)+", reaches "+s.reachCell())))
		nodes, below := make([]web.Node, len(s.Impact.Items)), map[string][]*Reached{}
		for j := range s.Impact.Items {
			entry := &s.Impact.Items[j]
			nodes[j] = web.Node{ID: entry.Symbol.ID, Parent: entry.Parent, Label: entry.Symbol.name(), Depth: entry.Depth, Inferred: entry.Confidence != ConfidenceExact}
			if entry.Depth <= 1 {
				below[""] = append(below[""], entry)
			} else {
				below[entry.Parent] = append(below[entry.Parent], entry)
			}
		}
		if len(nodes) > 0 {
			p.WriteString(web.Picture(s.Symbol.label(), nodes))
			p.element("h3", phrase{words("Impact, " + number(len(nodes)) + " of " + count(s.Impact.Total, "symbol"))})
			p.tree(below, "")
		}
		var notes []item
		for _, note := range s.Knowledge {
			notes = append(notes, note.item())
		}
		p.items(append(notes, s.Callers.item(limits{callers: len(s.Callers.Items)})))
		p.WriteString("</details>\n")
	}
}

// tree uses up the entries that it writes, so that no parent can be its own ancestor.
func (p *page) tree(below map[string][]*Reached, parent string) {
	entries := below[parent]
	delete(below, parent)
	p.WriteString(`<ul class="tree">`)
	for _, entry := range entries {
		text := append(entry.Symbol.mention(), qualifiers(entry.Confidence, entry.Dispatch)...)
		if len(below[entry.Symbol.ID]) == 0 {
			p.element("li", text)
			continue
		}
		p.WriteString("<li><details>")
		p.element("summary", text)
		p.tree(below, entry.Symbol.ID)
		p.WriteString("</details></li>\n")
	}
	p.WriteString("</ul>\n")
}
