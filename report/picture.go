package report

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// A picture must be legible at the width of a comment.
const (
	pictureSubjects = 4
	pictureFiles    = 3 // for each subject
	pictureLabel    = 40
)

// fileUses counts what one file does with one subject.
type fileUses struct {
	path         string
	uses, breaks int
}

// pictureBlocks draws the first subjects that have uses, and the files that use them most.
func (r *Report) pictureBlocks(lim limits) []block {
	lines, drawn := []string{"flowchart LR"}, 0
	nodes := map[string]int{}
	for i := range first(r.Subjects, lim.subjects) {
		s := &r.Subjects[i]
		files := r.usesByFile(s)
		if len(files) == 0 {
			continue
		}
		lines = append(lines, fmt.Sprintf(`  s%d(["%s"])`, i, mermaidLabel(s.Symbol.label())))
		shown := first(files, pictureFiles)
		for _, f := range shown {
			if nodes[f.path] == 0 {
				nodes[f.path] = len(nodes) + 1
				short := path.Join(path.Base(path.Dir(f.path)), path.Base(f.path))
				lines = append(lines, fmt.Sprintf(`  f%d["%s"]`, nodes[f.path], mermaidLabel(short)))
			}
			if f.breaks > 0 {
				lines = append(lines, fmt.Sprintf(`  s%d ==>|"%s broken"| f%d`, i, number(f.breaks), nodes[f.path]),
					fmt.Sprintf("  style f%d stroke:red,stroke-width:2px", nodes[f.path]))
			} else {
				lines = append(lines, fmt.Sprintf(`  s%d --> f%d`, i, nodes[f.path]))
			}
		}
		if rest := s.Impact.Files - len(shown); rest > 0 {
			lines = append(lines, fmt.Sprintf(`  s%d -.-> m%d["%s"]`, i, i, count(rest, "more file")))
		}
		if drawn++; drawn == pictureSubjects {
			break
		}
	}
	if drawn == 0 {
		return nil
	}
	return []block{{diagram: lines}}
}

// usesByFile puts broken files first, then those with most uses.
func (r *Report) usesByFile(s *Subject) []fileUses {
	files := map[string]fileUses{}
	for _, c := range s.Callers.Items {
		files[c.Path] = fileUses{path: c.Path, uses: files[c.Path].uses + 1}
	}
	if len(files) == 0 {
		return nil
	}
	for i := range r.Findings {
		if f := &r.Findings[i]; f.Severity == SeverityError && (s.Symbol.holds(f.Symbol.ID) || s.Before.holds(f.Symbol.ID)) {
			files[f.Path] = fileUses{f.Path, files[f.Path].uses, files[f.Path].breaks + 1}
		}
	}
	return slices.SortedFunc(maps.Values(files), func(a, b fileUses) int {
		return cmp.Or(b.breaks-a.breaks, b.uses-a.uses, strings.Compare(a.path, b.path))
	})
}

// holds reports whether id is that of s, which may be nil, or of a member.
func (s *Symbol) holds(id string) bool {
	return s != nil && (id == s.ID || strings.HasPrefix(id, s.ID+"."))
}

// mermaidLabel writes all but letters, digits, dots and slashes as entity
// codes, which Mermaid shows and never obeys.
func mermaidLabel(s string) string {
	var b strings.Builder
	for _, r := range cmp.Or(oneLine(s, pictureLabel), "?") {
		if isAlphanumeric(r) || r == '/' || r == '.' && !strings.HasSuffix(b.String(), "www") {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
