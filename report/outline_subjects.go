package report

import (
	"cmp"
	"slices"
	"strings"
)

// subjectBlocks gives the table of subjects and names those left out.
func (r *Report) subjectBlocks(lim limits) []block {
	var blocks []block
	if len(r.Subjects) > 0 {
		t := &table{header: []string{"Symbol", "Change", "Uses (untouched)", "Reaches", "Tests"}}
		for i := range first(r.Subjects, lim.subjects) {
			s := &r.Subjects[i]
			name := code(s.Symbol.label())
			if s.Change != ChangeRemoved {
				name = name.linkedTo(&s.Symbol)
			}
			t.rows = append(t.rows, []phrase{
				{name}, s.changeCell(), {words(s.usesCell())}, {words(s.reachCell())}, {words(s.testsCell())},
			})
		}
		blocks = append(blocks, block{table: t})
		if len(r.Subjects) > len(t.rows) {
			blocks = append(blocks, block{lead: more(len(t.rows), len(r.Subjects))})
		}
	}
	if len(r.OmittedSubjects) > 0 {
		var labels []string
		for _, s := range r.OmittedSubjects {
			labels = append(labels, s.Symbol.label())
		}
		lead := phrase{words("Impact not traced for " + count(len(labels), "lower-ranked symbol") + ": ")}
		blocks = append(blocks, block{lead: append(lead, codeList(labels, ", ", lim.list)...)})
	}
	return blocks
}

func (s *Subject) changeCell() phrase {
	const shown = 2
	var via []string
	for _, id := range s.Via {
		if id != s.Symbol.ID {
			via = append(via, strings.TrimPrefix(idName(id), s.Symbol.name()+"."))
		}
	}
	change := phrase{prose(string(s.Change))}
	switch {
	case s.Change == ChangeRenamed && s.Before != nil:
		return append(change, words(" from "), code(s.Before.name()))
	case s.Change == ChangeMoved && s.Before != nil:
		return append(change, words(" from "), code(s.Before.Path))
	case s.Change == ChangeIndirect && len(via) > 0:
		return append(phrase{words("through ")}, codeList(via, ", ", shown)...)
	case (s.Change == ChangeBody || s.Change == ChangeSignature) && len(via) > 0:
		return append(append(change, words(": ")), codeList(via, ", ", shown)...)
	}
	return change
}

func (s *Subject) usesCell() string {
	uses := "none found"
	if s.Callers.Total > 0 {
		uses = number(s.Callers.Total) + " (" + number(s.Callers.Untouched) + ")"
	}
	return strings.Join(append([]string{uses}, s.Callers.doubts(true)...), ", ")
}

func (s *Subject) reachCell() string {
	if s.Impact.Total == 0 {
		return "none found"
	}
	return number(s.Impact.Total) + " in " + count(s.Impact.Files, "file")
}

func (s *Subject) testsCell() string {
	if s.Tests == 0 {
		return "none found"
	}
	return number(s.Tests)
}

// impactBlocks gives each subject's place, its uses and what lies beyond them.
func (r *Report) impactBlocks(lim limits) []block {
	var blocks []block
	for i := range first(r.Subjects, lim.subjects) {
		s := &r.Subjects[i]
		b := block{lead: phrase{code(s.Symbol.label()), words(" at "), location(s.Symbol.Path, s.Symbol.Line)}}
		if s.Change == ChangeRemoved {
			b.lead = phrase{code(s.Symbol.label()), words(", removed from "), code(s.Symbol.Path)}
		}
		if s.Before != nil && s.Change == ChangeSignature && s.Before.Signature != s.Symbol.Signature {
			b.items = append(b.items, item{text: phrase{code(s.Before.Signature), words(" → "), code(s.Symbol.Signature)}})
		}
		for _, note := range first(s.Knowledge, lim.list) {
			b.items = append(b.items, note.item())
		}
		b.items = append(b.items, s.Callers.item(lim))
		if beyond := s.beyondCallers(lim); len(beyond.items) > 0 {
			b.items = append(b.items, beyond)
		}
		blocks = append(blocks, b)
	}
	return blocks
}

func (c *Callers) item(lim limits) item {
	text := "No callers found"
	if c.Total > 0 {
		text = count(c.Total, "direct use") + ", " + number(c.Untouched) + " untouched by this diff"
	}
	if doubts := c.doubts(false); len(doubts) > 0 {
		text += " (" + strings.Join(doubts, ", ") + ")"
	}
	// The diff shows the others already, so untouched uses come first.
	var untouched [][]Caller
	var touched []Caller
	for _, use := range c.Items {
		if use.InDiff {
			touched = append(touched, use)
		} else {
			untouched = append(untouched, []Caller{use})
		}
	}
	alike := groupBy(touched, func(use Caller) Caller {
		use.Line, use.Snippet = 0, ""
		return use
	})
	return item{text: phrase{words(text)}, items: groupItems(append(untouched, alike...), lim.callers, c.Total, callerItem)}
}

// callerItem words uses that differ only in their line.
func callerItem(uses []Caller) item {
	c := uses[0]
	text := phrase{location(c.Path, c.Line)}
	if len(uses) > 1 {
		text = append(text, words(" and "+number(len(uses)-1)+" more"))
	}
	if c.Symbol.Kind != "file" {
		text = append(text, words(" in "), code(c.Symbol.name()))
	}
	var marks []string
	if mark := relationMark(c.Relation); mark != "" {
		marks = append(marks, mark)
	}
	if c.InDiff {
		marks = append(marks, "in this diff")
	}
	text = append(text, qualifiers(c.Confidence, c.Dispatch, marks...)...)
	if c.Snippet != "" {
		text = append(text, words(": "), code(c.Snippet))
	}
	return item{text: text}
}

// relationMark words any relation but a call, which goes without saying.
func relationMark(relation string) string {
	switch relation {
	case "references":
		return "as a value"
	case "uses_type":
		return "as a type"
	case "imports", "extends", "implements", "overrides":
		return relation
	}
	return ""
}

// qualifiers marks what is less than an exact, direct relation.
func qualifiers(confidence Confidence, dispatch bool, marks ...string) phrase {
	if dispatch {
		marks = append(marks, "by dispatch")
	}
	switch {
	case confidence == ConfidenceHeuristic:
		marks = append(marks, "a guess")
	case confidence == ConfidenceInferred && !dispatch:
		marks = append(marks, "inferred")
	}
	if len(marks) == 0 {
		return nil
	}
	return phrase{aside(" (" + strings.Join(marks, ", ") + ")")}
}

// beyondCallers lists the impact that the direct uses do not show, each entry
// with its path to the change.
func (s *Subject) beyondCallers(lim limits) item {
	direct := map[string]bool{}
	for _, c := range s.Callers.Items {
		direct[c.Symbol.ID] = true
	}
	byID := map[string]*Reached{}
	var beyond []*Reached
	total := s.Impact.Total
	for i := range s.Impact.Items {
		entry := &s.Impact.Items[i]
		byID[entry.Symbol.ID] = entry
		if direct[entry.Symbol.ID] {
			total--
		} else {
			beyond = append(beyond, entry)
		}
	}
	slices.SortStableFunc(beyond, func(a, b *Reached) int { return cmp.Compare(a.Depth, b.Depth) })
	text := "Also reaches " + count(total, "symbol") + " within " + count(s.Impact.Depth, "step")
	type key struct {
		path, parent string
		confidence   Confidence
		dispatch     bool
	}
	groups := groupBy(beyond, func(e *Reached) key { return key{e.Symbol.Path, e.Parent, e.Confidence, e.Dispatch} })
	return item{text: phrase{words(text)}, items: groupItems(groups, lim.reached, total, func(group []*Reached) item {
		e := group[0]
		return item{text: slices.Concat(mentionFirst(&e.Symbol, len(group)), route(s.pathFrom(e, byID)), qualifiers(e.Confidence, e.Dispatch))}
	})}
}

// pathFrom follows parents to the change. Each step must lower the depth, so
// a report whose parents form a loop ends too.
func (s *Subject) pathFrom(entry *Reached, byID map[string]*Reached) []string {
	var names []string
	for parent := byID[entry.Parent]; parent != nil && parent.Depth < entry.Depth; parent = byID[entry.Parent] {
		names, entry = append(names, parent.Symbol.name()), parent
	}
	if entry.Parent == "" || entry.Parent == s.Symbol.ID {
		return append(names, s.Symbol.name())
	}
	names = append(names, idName(entry.Parent))
	if entry.Depth > 1 && !slices.Contains(s.Via, entry.Parent) {
		// The rest of the path was cut from the report.
		names = append(names, "…", s.Symbol.name())
	}
	return names
}

func (note Note) item() item {
	return item{text: phrase{words("Note: "), prose(note.Title), words(" in "), location(note.Entry, 0)}}
}
