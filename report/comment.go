package report

import (
	"cmp"
	"io"
	"slices"
	"strings"
)

// maxMarkdownBytes leaves room for a marker in GitHub's 65,536.
const maxMarkdownBytes = 65000

// WriteMarkdown writes r as the body of a pull request's comment: the verdict,
// then what needs action, then the subjects, with the rest folded. With an
// Origin, locations link to its commit. Long lists are cut and give their
// total. To stay within 65,000 bytes it drops whole blocks, least important
// first, and says so.
func (r *Report) WriteMarkdown(w io.Writer) error {
	body := *r
	if r.Origin != nil {
		body.Diagnostics = slices.DeleteFunc(slices.Clone(r.Diagnostics), Diagnostic.aboutCache)
	}
	o := body.outline(limits{findingGroups: 10, findings: 10, callers: 6, reached: 4, list: 20, testFiles: 10, subjects: 50, commandBytes: 2000, picture: true})
	m := markdown{r.locator()}
	// A pull request's base and test merge move while it stands still.
	if m.blob != "" && r.Origin.PullRequest > 0 {
		o.footer = phrase{aside("Analysed "), code(r.Origin.Commit[:7]), aside(" against the base branch")}
	}
	verdict, footer := m.verdict(o.verdict), "<sub>"+m.phrase(o.footer)+"</sub>"
	const roomForNotice = 600
	kept := m.fit(o.sections, maxMarkdownBytes-len(verdict)-len(footer)-roomForNotice)
	parts := []string{verdict}
	var cut []string
	for i, s := range o.sections {
		if len(kept[i]) > 0 {
			parts = append(parts, markdownSection(s, kept[i]))
		}
		switch title := "“" + cmp.Or(s.title, "Other remarks") + "”"; len(kept[i]) {
		case len(s.blocks):
		case 0:
			cut = append(cut, title)
		default:
			cut = append(cut, "part of "+title)
		}
	}
	if len(cut) > 0 {
		parts = append(parts, "Left out to fit a comment: "+strings.Join(slices.Compact(cut), ", ")+". The JSON report has everything.")
	}
	_, err := io.WriteString(w, strings.Join(append(parts, footer), "\n\n")+"\n")
	return err
}

// fit renders each section's blocks, most important first, until room runs out.
func (m markdown) fit(sections []section, room int) [][]string {
	order := make([]int, len(sections))
	for i := range order {
		order[i] = i
		room -= len(markdownSection(sections[i], nil)) + len("\n\n")
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sections[b].weight, sections[a].weight) })
	kept := make([][]string, len(sections))
	for _, i := range order {
		for _, b := range sections[i].blocks {
			text := m.block(b)
			switch size := len(text) + len("\n\n"); {
			case size > maxMarkdownBytes/2: // would crowd out everything else
			case size > room:
				return kept
			default:
				kept[i], room = append(kept[i], text), room-size
			}
		}
	}
	return kept
}

// Quiet reports whether a reviewer has nothing to learn from r: no changed
// symbol, finding, stale link in the diff, incompleteness or warning. Warnings
// about the cache do not count.
func (r *Report) Quiet() bool {
	return len(r.Changes)+len(r.Subjects)+len(r.OmittedSubjects)+len(r.Findings) == 0 &&
		r.Summary.InvalidEntries <= 0 && !r.incomplete() &&
		!slices.ContainsFunc(r.Knowledge, func(l KnowledgeLink) bool { return l.InDiff && l.Status != LinkUnchanged }) &&
		!slices.ContainsFunc(r.Diagnostics, func(d Diagnostic) bool { return d.Severity == SeverityWarning && !d.aboutCache() })
}

// aboutCache reports whether d describes the machine's state and not the change.
func (d Diagnostic) aboutCache() bool {
	return strings.HasPrefix(d.Code, "cache_") && d.Severity != SeverityError
}
