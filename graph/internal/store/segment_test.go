package store

import (
	"slices"
	"testing"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// FuzzSegment supplies the right checksum, so that the checks behind it are reached.
func FuzzSegment(f *testing.F) {
	sound := writeSegment([]entry{{keyOf(1), recordOf(1), []facts.Term{1, 2}}, {keyOf(2), Record{}, []facts.Term{2}}}).data
	f.Add(sound[:len(sound)-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		s := readSegment(le.AppendUint32(slices.Clone(body), checksum(body)))
		if s == nil {
			return
		}
		entries := s.entries()
		rewritten := writeSegment(slices.Clone(entries))
		for _, e := range entries {
			s.find(e.key)
			if _, ok := rewritten.find(e.key); !ok {
				t.Errorf("merging loses the key %x", e.key)
			}
			for _, term := range e.terms {
				s.listed(term, func(number int) { s.record(number) })
			}
		}
	})
}
