package gitrepo

import (
	"slices"
	"sort"
)

// maxEdits bounds one run of Myers' algorithm by work rather than by time, so
// that the same input always gives the same answer.
const maxEdits = 1024

// align calls pair for each line that a and b have in common, in no set order.
// It finds a shortest edit where one is within maxEdits. Otherwise it cuts both
// texts at the lines that occur once in each, and aligns the pieces.
func align(a, b []line, ids int, pair func(x, y line)) {
	a, b = trimCommon(a, b, pair)
	inA, inB := count(a, ids), count(b, ids)
	// A line that the other side lacks is an edit for certain, and need not be searched for.
	a = slices.DeleteFunc(a, func(l line) bool { return inB[l.id] == 0 })
	b = slices.DeleteFunc(b, func(l line) bool { return inA[l.id] == 0 })
	if shortestEdit(a, b, pair) {
		return
	}
	var from position
	for _, to := range anchors(a, b, inA, inB) {
		alignPiece(a[from.a:to.a+1], b[from.b:to.b+1], pair)
		from = position{to.a + 1, to.b + 1}
	}
	alignPiece(a[from.a:], b[from.b:], pair)
}

// alignPiece leaves the middle of a piece unpaired if it differs too much.
func alignPiece(a, b []line, pair func(x, y line)) {
	a, b = trimCommon(a, b, pair)
	shortestEdit(a, b, pair)
}

func trimCommon(a, b []line, pair func(x, y line)) (restA, restB []line) {
	for len(a) > 0 && len(b) > 0 && a[0].id == b[0].id {
		pair(a[0], b[0])
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1].id == b[len(b)-1].id {
		pair(a[len(a)-1], b[len(b)-1])
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

func count(lines []line, ids int) []int32 {
	counts := make([]int32, ids)
	for _, l := range lines {
		counts[l.id]++
	}
	return counts
}

// position is an index into each text.
type position struct {
	a, b int
}

// anchors returns the longest run, in order on both sides, of lines that occur
// once in each text.
func anchors(a, b []line, inA, inB []int32) []position {
	atB := make([]int, len(inB))
	for j, l := range b {
		atB[l.id] = j
	}
	type link struct {
		position
		previous *link
	}
	var tails []*link // tails[n] ends the run of n+1 lines that stops earliest in b
	for i, l := range a {
		if inA[l.id] != 1 || inB[l.id] != 1 {
			continue
		}
		next := &link{position: position{i, atB[l.id]}}
		n := sort.Search(len(tails), func(n int) bool { return tails[n].b > next.b })
		if n > 0 {
			next.previous = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, nil)
		}
		tails[n] = next
	}
	run := make([]position, len(tails))
	for n := len(tails) - 1; n >= 0; n-- {
		run[n] = tails[n].position
		if n > 0 {
			tails[n-1] = tails[n].previous
		}
	}
	return run
}

// shortestEdit is Myers' O(ND) algorithm. It pairs nothing and returns false if
// more than maxEdits lines differ.
func shortestEdit(a, b []line, pair func(x, y line)) bool {
	if len(a) == 0 || len(b) == 0 {
		return true
	}
	// reach[d][i] is how far into a one gets with d edits, i of them deletions.
	var reach [][]int32
	for d := range maxEdits + 1 {
		reach = append(reach, make([]int32, d+1))
		for i := range d + 1 {
			x, _ := afterEdit(reach, d, i)
			y := x - (2*i - d)
			for x < len(a) && y < len(b) && a[x].id == b[y].id {
				x, y = x+1, y+1
			}
			reach[d][i] = int32(x)
			if x >= len(a) && y >= len(b) {
				retrace(reach, i, func(x, y int) { pair(a[x], b[y]) })
				return true
			}
		}
	}
	return false
}

// afterEdit returns the index into a just after the d-th edit on the best path
// with i deletions, and the number of deletions before that edit.
func afterEdit(reach [][]int32, d, i int) (x, previous int) {
	switch {
	case d == 0:
		return 0, 0
	case i == 0 || i < d && reach[d-1][i-1] < reach[d-1][i]:
		return int(reach[d-1][i]), i
	default:
		return int(reach[d-1][i-1]) + 1, i - 1
	}
}

func retrace(reach [][]int32, i int, common func(x, y int)) {
	for d := len(reach) - 1; d >= 0; d-- {
		start, previous := afterEdit(reach, d, i)
		for x := start; x < int(reach[d][i]); x++ {
			common(x, x-(2*i-d))
		}
		i = previous
	}
}
