package report

import (
	"slices"
)

func (r *Report) testBlocks(lim limits) []block {
	if len(r.Tests) == 0 {
		return nil
	}
	files := groupBy(r.Tests, func(t Test) string { return t.Symbol.Path })
	blocks := []block{{items: groupItems(files, lim.testFiles, len(r.Tests), testsItem)}}
	// A command is shown whole or not at all: part of one would run the wrong tests.
	var commands []string
	for _, c := range r.TestCommands {
		if len(c.Command) <= lim.commandBytes && len(commands) < lim.list {
			commands = append(commands, c.Command)
		}
	}
	if len(commands) > 0 {
		blocks = append(blocks, block{commands: commands})
	}
	if left := len(r.TestCommands) - len(commands); left > 0 {
		text := number(left) + " of " + count(len(r.TestCommands), "command") + " did not fit; see "
		blocks = append(blocks, block{lead: phrase{aside(text), code("test_commands"), aside(" in the JSON report")}})
	}
	return blocks
}

// testsItem words the tests of one file, with the end of the route that they share.
func testsItem(tests []Test) item {
	var shared []string
	differ := false
	for i := range tests {
		t := &tests[i]
		via := slices.DeleteFunc(slices.Clone(t.Via), func(id string) bool { return id == t.Symbol.ID })
		if i == 0 {
			shared = via
		}
		n := 0
		for n < min(len(shared), len(via)) && shared[len(shared)-1-n] == via[len(via)-1-n] {
			n++
		}
		differ = differ || n < max(len(shared), len(via))
		shared = shared[len(shared)-n:]
	}
	names := idNames(shared)
	if differ && len(names) > 0 {
		names = append([]string{"…"}, names[max(len(names)-2, 0):]...)
	}
	return item{text: append(mentionFirst(&tests[0].Symbol, len(tests)), route(names)...)}
}

// mentionFirst names one of n symbols in a file.
func mentionFirst(s *Symbol, n int) phrase {
	if n == 1 {
		return s.mention()
	}
	return append(s.mention(), words(" and "+number(n-1)+" more"))
}

// route words the steps from some symbol to the change. A long one keeps its ends.
func route(names []string) phrase {
	const keep = 3
	if len(names) == 0 {
		return nil
	}
	p := phrase{words(" → ")}
	if skipped := len(names) - 2*keep; skipped > 1 {
		p = append(append(p, codeList(names[:keep], " → ", keep)...), words(" → ("+number(skipped)+" more) → "))
		names = names[keep+skipped:]
	}
	return append(p, codeList(names, " → ", len(names))...)
}
