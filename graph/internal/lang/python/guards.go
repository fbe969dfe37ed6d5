package python

import (
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// A guard is the failures that the code being read is prepared for.
type guard uint8

const (
	againstAbsence        guard = 1 << iota // of anything
	againstAbsentMembers                    // but not of names
	againstWrongArguments                   // but not against a target that is gone
)

func (g guard) flags(isMember bool) (flags facts.RefFlags) {
	if g&againstAbsence != 0 || g&againstAbsentMembers != 0 && isMember {
		flags |= facts.Excused
	}
	if g&againstWrongArguments != 0 {
		flags |= facts.Doubtful
	}
	return flags
}

// expecting is the guard of code that is ready for the exceptions in a text.
func expecting(exceptions string) (g guard) {
	for _, name := range [...]string{"ImportError", "ModuleNotFoundError", "NameError"} {
		if strings.Contains(exceptions, name) {
			g |= againstAbsence
		}
	}
	if strings.Contains(exceptions, "AttributeError") {
		g |= againstAbsentMembers
	}
	if strings.Contains(exceptions, "TypeError") {
		g |= againstWrongArguments
	}
	return g
}

func catchesErrors(name string) bool {
	return name == "raises" || name == "suppress" || strings.HasPrefix(name, "assertRaises")
}

// probes is the guard of code that runs only if a condition found a member.
func probes(condition node) guard {
	if text := condition.Text(); strings.Contains(text, "hasattr(") && !strings.HasPrefix(text, "not hasattr(") {
		return againstAbsentMembers
	}
	return 0
}

// probed gives the flags for a use of a member that the code has checked for.
func (x *extractor) probed(member string) facts.RefFlags {
	if slices.Contains(x.scope.probed, member) {
		return facts.Excused
	}
	return 0
}

const ignoreComment = "# type: ignore["

// ignoredAt is the guard of a line whose author knows that its types mislead.
func (x *extractor) ignoredAt(offset int) (g guard) {
	const longLine = 200
	line, _, _ := strings.Cut(x.source[offset:min(offset+longLine, len(x.source))], "\n")
	_, codes, _ := strings.Cut(line, ignoreComment)
	if strings.Contains(codes, "call-arg") {
		g |= againstWrongArguments
	}
	if strings.Contains(codes, "attr-defined") {
		g |= againstAbsentMembers
	}
	return g
}
