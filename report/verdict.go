package report

import (
	"slices"
	"strings"
)

// tone says how much attention something asks for.
type tone int

const (
	toneNeutral tone = iota
	toneGood
	toneWarning
	toneError
)

// A verdict is the first line: whether to worry, then the size of the change.
type verdict struct {
	tone     tone
	headline string
	detail   phrase
}

// incomplete reports whether an absence of findings proves nothing.
func (r *Report) incomplete() bool {
	return r.Summary.Incomplete || r.Index.Status == IndexIndexing ||
		slices.ContainsFunc(r.Diagnostics, func(d Diagnostic) bool { return d.Severity == SeverityError })
}

func (r *Report) verdict() verdict {
	v := verdict{tone: toneWarning, detail: r.extent()}
	var alarms []string
	broken, doubtful := r.findingsBySeverity()
	if len(broken) > 0 {
		v.tone = toneError
		alarms = append(alarms, countFindings(broken, "breaks", "break"))
	}
	if len(doubtful) > 0 {
		alarms = append(alarms, countFindings(doubtful, "needs checking", "need checking"))
	}
	found := len(alarms) > 0
	if notes := r.staleLinks().entriesToReview(); notes > 0 {
		alarms = append(alarms, countAs(notes, "note needs review", "notes need review"))
	}
	if invalid := r.Summary.InvalidEntries; invalid > 0 {
		alarms = append(alarms, countAs(invalid, "note has broken links", "notes have broken links"))
	}
	switch {
	case r.incomplete() && !found && len(alarms) > 0:
		v.headline = strings.Join(alarms, ", ") + ", analysis incomplete, could not tell what breaks"
	case r.incomplete() && !found:
		v.headline = "analysis incomplete, could not tell what breaks"
	case r.incomplete():
		v.headline = strings.Join(alarms, ", ") + ", analysis incomplete"
	case len(alarms) > 0:
		v.headline = strings.Join(alarms, ", ")
	case len(r.Changes)+len(r.Subjects)+len(r.OmittedSubjects) > 0:
		v.tone, v.headline = toneGood, "no breakage found"
	case len(r.Files) > 0:
		v.tone, v.headline = toneGood, "no symbols changed"
	default:
		v.tone, v.headline, v.detail = toneNeutral, "no changes to analyse", r.baseHint()
	}
	return v
}

func (r *Report) findingsBySeverity() (broken, doubtful []*Finding) {
	for i := range r.Findings {
		if f := &r.Findings[i]; f.Severity == SeverityError {
			broken = append(broken, f)
		} else {
			doubtful = append(doubtful, f)
		}
	}
	return broken, doubtful
}

// countFindings says "calls" only when every finding is about a call.
func countFindings(findings []*Finding, oneVerb, manyVerb string) string {
	noun := "call"
	for _, f := range findings {
		if f.Code != CodeCallMismatch && f.Code != CodeCallerNotUpdated {
			noun = "reference"
		}
	}
	return countAs(len(findings), noun+" "+oneVerb, noun+"s "+manyVerb)
}

func (r *Report) baseHint() phrase {
	if r.SuggestedBase == "" {
		return nil
	}
	return phrase{words("to analyse the branch, add "), code("--base " + shellWord(r.SuggestedBase))}
}

// shellWord quotes s if needed: git allows $, ; and quotes in a branch's name.
func shellWord(s string) string {
	needsQuotes := func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune("/._-", r) }
	if !strings.ContainsFunc(s, needsQuotes) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// extent says what changed and how far that reaches.
func (r *Report) extent() phrase {
	var changed string
	switch subjects := len(r.Subjects) + len(r.OmittedSubjects); {
	case subjects > 0 && r.hasIndirectSubject():
		changed = count(subjects, "exported symbol") + " affected"
	case subjects > 0:
		changed = count(subjects, "exported symbol") + " changed"
	case len(r.Changes) > 0:
		changed = count(len(r.Changes), "symbol") + " changed"
	case len(r.Files) > 0:
		changed = count(len(r.Files), "file") + " changed"
	default:
		return nil
	}
	return phrase{words(changed + r.reach())}
}

func (r *Report) hasIndirectSubject() bool {
	return slices.ContainsFunc(r.Subjects, func(s Subject) bool { return s.Change == ChangeIndirect }) ||
		slices.ContainsFunc(r.OmittedSubjects, func(s OmittedSubject) bool { return s.Change == ChangeIndirect })
}

func (r *Report) reach() string {
	var reached []string
	if s := r.Summary; s.ReachedSymbols > 0 {
		reached = append(reached, count(s.ReachedSymbols, "symbol")+" in "+count(s.ReachedFiles, "file"))
	}
	if len(r.Tests) > 0 {
		reached = append(reached, count(len(r.Tests), "test"))
	}
	var all Callers
	for _, s := range r.Subjects {
		all.Total += s.Callers.Total
		all.Unresolved += s.Callers.Unresolved
		all.Hidden += s.Callers.Hidden
	}
	lowerBound := r.incomplete() || len(r.OmittedSubjects) > 0
	switch {
	case len(reached) > 0 && lowerBound:
		return ", reaching at least " + strings.Join(reached, " and ")
	case len(reached) > 0:
		return ", reaching " + strings.Join(reached, " and ")
	case lowerBound:
		return ", reach unknown"
	case len(r.Subjects) > 0 && all.Total == 0:
		return ", no callers found (" + strings.Join(all.doubts(false), ", ") + ")"
	}
	return ""
}

// doubts counts the uses that may be missing from c. Finding no callers means
// little without the number of unresolved references, so that is then always given.
func (c *Callers) doubts(brief bool) []string {
	var doubts []string
	switch {
	case c.Unresolved == 0 && c.Total > 0:
	case brief:
		doubts = append(doubts, number(c.Unresolved)+" unresolved")
	default:
		doubts = append(doubts, count(c.Unresolved, "unresolved reference"))
	}
	if c.Hidden > 0 {
		doubts = append(doubts, countAs(c.Hidden, "guess hidden", "guesses hidden"))
	}
	return doubts
}

// comparison names the two sides.
func (r *Report) comparison() phrase {
	return slices.Concat(phrase{aside("Compared ")}, r.Head.describe(), phrase{aside(" with ")}, r.Base.describe())
}

func (v Revision) describe() phrase {
	short := v.Commit[:min(len(v.Commit), 7)]
	switch {
	case v.Kind == RevisionWorktree:
		return phrase{aside("the working tree")}
	case v.Kind == RevisionStaged:
		return phrase{aside("the staged files")}
	case v.Kind == RevisionEmpty:
		return phrase{aside("an empty tree")}
	case v.Commit == "" && v.Ref == "":
		return phrase{aside("an unknown commit")}
	case v.Commit == "":
		return phrase{code(v.Ref)}
	case strings.HasPrefix(v.Commit, v.Ref):
		return phrase{code(short)}
	}
	return phrase{code(v.Ref), aside(" at "), code(short)}
}
