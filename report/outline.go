package report

import (
	"cmp"
	"slices"
)

// An outline is a report put into words, in reading order. Each format only
// decides how its parts look.
type outline struct {
	verdict  verdict
	sections []section
	footer   phrase
}

// A section is a titled run of blocks. Formats that can fold hide those that
// need no action.
type section struct {
	title  string // this package's own words
	tone   tone
	folded bool
	weight int // where room is short, the lightest section goes first, and the last among equals
	blocks []block
}

// A block stands alone, so it can be left out without harming its neighbours.
// Any of its parts may be empty.
type block struct {
	lead     phrase
	items    []item
	table    *table
	commands []string
	diagram  []string // in Mermaid
}

type item struct {
	text   phrase
	source string // the line of code that text is about
	items  []item
}

type table struct {
	header []string
	rows   [][]phrase
}

// limits bound the lists of an outline.
type limits struct {
	findingGroups, findings int
	callers, reached        int // for each subject
	list                    int // any other list
	subjects, testFiles     int
	commandBytes            int
	picture                 bool
}

const impactTitle = "Callers and impact"

func (r *Report) outline(lim limits) outline {
	broken, doubtful := r.findingsBySeverity()
	// Diagnostics that qualify the verdict must be seen before the numbers are.
	diagnostics := bySeverity(r.Diagnostics)
	serious := 0
	for serious < len(diagnostics) && severityRank(diagnostics[serious].Severity) > 0 {
		serious++
	}
	urgent := section{title: "Warnings", tone: toneWarning, weight: 4}
	if r.incomplete() {
		urgent.title = "Why the analysis is incomplete"
		serious = cmp.Or(serious, len(diagnostics))
	}
	urgent.blocks = diagnosticBlocks(diagnostics[:serious], lim)
	picture := section{title: "Picture", folded: true, weight: -2}
	if lim.picture {
		picture.blocks = r.pictureBlocks(lim)
	}
	links := r.staleLinks()
	sections := []section{
		{title: "Breaks", tone: toneError, weight: 3, blocks: findingBlocks(broken, lim)},
		{title: "Needs checking", tone: toneWarning, weight: 2, blocks: findingBlocks(doubtful, lim)},
		{title: "Notes to review", tone: toneWarning, weight: 2, blocks: linkBlocks(links.leading, lim)},
		urgent,
		{title: "Exported symbols", weight: 1, blocks: r.subjectBlocks(lim)},
		{weight: 1, blocks: r.ownerBlocks(lim)},
		{title: impactTitle, folded: true, weight: -1, blocks: r.impactBlocks(lim)},
		picture,
		folded("Notes on files that changed elsewhere", len(links.nearby), linkBlocks(links.nearby, lim)),
		{blocks: links.earlierBlocks()},
		folded("Changed symbols", len(r.Changes), r.changeBlocks(lim)),
		folded("Tests to run", len(r.Tests), r.testBlocks(lim)),
		folded("Diagnostics", len(diagnostics)-serious, diagnosticBlocks(diagnostics[serious:], lim)),
	}
	sections = slices.DeleteFunc(sections, func(s section) bool { return len(s.blocks) == 0 })
	return outline{r.verdict(), sections, r.comparison()}
}

func folded(title string, n int, blocks []block) section {
	return section{title: title + " (" + number(n) + ")", folded: true, blocks: blocks}
}

// listItems words the first few of a list of total entries, and counts the rest.
func listItems[T any](list []T, limit, total int, word func(T) item) []item {
	var items []item
	for _, entry := range first(list, limit) {
		items = append(items, word(entry))
	}
	if total > len(items) {
		items = append(items, item{text: more(len(items), total)})
	}
	return items
}

func more(shown, total int) phrase {
	return phrase{aside("… and " + number(total-shown) + " more (" + number(total) + " in all)")}
}

// findingBlocks groups findings by changed symbol, in order of first appearance.
func findingBlocks(findings []*Finding, lim limits) []block {
	type key struct{ id, before, after string }
	groups := groupBy(findings, func(f *Finding) key { return key{f.Symbol.ID, f.OldSignature, f.NewSignature} })
	var blocks []block
	left := len(findings)
	for _, group := range first(groups, lim.findingGroups) {
		blocks = append(blocks, block{lead: findingLead(group[0]), items: listItems(group, lim.findings, len(group), findingItem)})
		left -= len(group)
	}
	if left > 0 {
		text := "… and " + number(left) + " more for " + count(len(groups)-len(blocks), "other symbol") +
			" (" + number(len(findings)) + " in all)"
		blocks = append(blocks, block{lead: phrase{aside(text)}})
	}
	return blocks
}

func findingLead(f *Finding) phrase {
	lead := phrase{code(f.Symbol.label())}
	switch {
	case f.OldSignature != "" && f.NewSignature == "":
		return append(lead, words(" was "), code(f.OldSignature))
	case f.OldSignature != "" && f.NewSignature != f.OldSignature:
		return append(lead, words(": "), code(f.OldSignature), words(" → "), code(f.NewSignature))
	case f.NewSignature != "":
		return append(lead, words(": "), code(f.NewSignature))
	}
	return lead
}

func findingItem(f *Finding) item {
	return item{text: phrase{location(f.Path, f.Line), words(" "), prose(f.Message)}, source: f.Source}
}

// changeBlocks lists the changes when there is no subject to speak for them.
func (r *Report) changeBlocks(lim limits) []block {
	if len(r.Subjects) > 0 || len(r.Changes) == 0 {
		return nil
	}
	return []block{{items: listItems(r.Changes, lim.list, len(r.Changes), func(c Change) item {
		if c.Change == ChangeRemoved {
			return item{text: phrase{code(c.Symbol.name()), words(": removed from "), code(c.Symbol.Path)}}
		}
		return item{text: append(c.Symbol.mention(), words(": "), prose(string(c.Change)))}
	})}}
}

// mention gives a symbol's place and name.
func (s *Symbol) mention() phrase {
	if s.Kind == "file" {
		return phrase{location(s.Path, 0)}
	}
	return phrase{location(s.Path, s.Line), words(" "), code(s.name())}
}

// groupItems words the first few groups, and counts the rest of total entries.
func groupItems[T any](groups [][]T, limit, total int, word func([]T) item) (items []item) {
	shown := 0
	for _, group := range first(groups, limit) {
		items, shown = append(items, word(group)), shown+len(group)
	}
	if total > shown {
		items = append(items, item{text: more(shown, total)})
	}
	return items
}

// ownerBlocks names owners as code, which notifies nobody.
func (r *Report) ownerBlocks(lim limits) []block {
	if len(r.Owners) == 0 {
		return nil
	}
	lead, separator := phrase{words("Owners of the changed and affected files")}, ": "
	for _, o := range first(r.Owners, lim.list) {
		lead, separator = append(lead, words(separator), code(o.Name), aside(" ("+count(o.Files, "file")+")")), ", "
	}
	if len(r.Owners) > lim.list {
		lead = append(lead, words(" and "+number(len(r.Owners)-lim.list)+" more"))
	}
	return []block{{lead: lead}}
}

func severityRank(s Severity) int {
	return slices.Index([]Severity{SeverityWarning, SeverityError}, s) + 1
}

func bySeverity(diagnostics []Diagnostic) []Diagnostic {
	return slices.SortedStableFunc(slices.Values(diagnostics), func(a, b Diagnostic) int { return severityRank(b.Severity) - severityRank(a.Severity) })
}

func diagnosticBlocks(sorted []Diagnostic, lim limits) []block {
	if len(sorted) == 0 {
		return nil
	}
	return []block{{items: listItems(sorted, lim.list, len(sorted), func(d Diagnostic) item {
		text := phrase{prose(string(d.Severity)), words(" "), code(d.Code), words(": ")}
		if d.Path != "" {
			text = append(text, location(d.Path, d.Line), words(" "))
		}
		return item{text: append(text, prose(d.Message))}
	})}}
}
