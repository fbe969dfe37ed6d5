package gitrepo

import "bytes"

const byteOrderMark = "\xef\xbb\xbf"

// LineMap relates the lines of two versions of a file. Lines start at 1.
type LineMap struct {
	toNew, toOld []int32 // by line - 1; zero where the line has no counterpart
}

// NewLineMap compares two versions of a text, blind to CRLF against LF, a UTF-8
// byte order mark and a missing last line end.
func NewLineMap(before, after []byte) *LineMap {
	ids := make(map[string]int32)
	a, b := numberLines(before, ids), numberLines(after, ids)
	m := &LineMap{toNew: make([]int32, len(a)), toOld: make([]int32, len(b))}
	align(a, b, len(ids), func(x, y line) {
		m.toNew[x.number-1], m.toOld[y.number-1] = y.number, x.number
	})
	return m
}

// Touched reports whether the diff added or rewrote a line of the new version.
func (m *LineMap) Touched(newLine int) bool {
	return newLine >= 1 && newLine <= len(m.toOld) && m.toOld[newLine-1] == 0
}

// NewLine returns where an old line went, unless it was removed or rewritten.
func (m *LineMap) NewLine(oldLine int) (int, bool) { return counterpart(m.toNew, oldLine) }

// OldLine returns where a new line came from, unless it was added or rewritten.
func (m *LineMap) OldLine(newLine int) (int, bool) { return counterpart(m.toOld, newLine) }

func counterpart(lines []int32, number int) (int, bool) {
	if number < 1 || number > len(lines) {
		return 0, false
	}
	return int(lines[number-1]), lines[number-1] != 0
}

// line is a line's number and an ID that lines of equal text share.
type line struct {
	id, number int32
}

func numberLines(text []byte, ids map[string]int32) []line {
	lines := make([]line, 0, bytes.Count(text, []byte("\n"))+1)
	for content := range bytes.Lines(bytes.TrimPrefix(text, []byte(byteOrderMark))) {
		content = bytes.TrimRight(content, "\r\n")
		id, ok := ids[string(content)]
		if !ok {
			id = int32(len(ids))
			ids[string(content)] = id
		}
		lines = append(lines, line{id: id, number: int32(len(lines) + 1)})
	}
	return lines
}
