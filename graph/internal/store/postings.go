package store

import (
	"slices"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// Postings lists the files of one snapshot by term. It is safe for concurrent use.
type Postings struct {
	segments []mapped
	// twins chains the files that have the same content, each as one more than its number.
	twins []int32
}

type mapped struct {
	segment *segment
	files   []int32 // by record, the start of its chain
}

// NewPostings takes each file's place, with the zero Place for none.
func NewPostings(places []Place) *Postings {
	p := &Postings{twins: make([]int32, len(places))}
	for file, place := range places {
		if place.segment == nil {
			continue
		}
		at := slices.IndexFunc(p.segments, func(m mapped) bool { return m.segment == place.segment })
		if at < 0 {
			at = len(p.segments)
			p.segments = append(p.segments, mapped{place.segment, make([]int32, place.segment.count())})
		}
		first := &p.segments[at].files[place.number]
		p.twins[file], *first = *first, int32(file)+1
	}
	return p
}

// Listed returns the files that have a term, in order.
func (p *Postings) Listed(term facts.Term) []int32 {
	var files []int32
	for _, m := range p.segments {
		m.segment.listed(term, func(number int) {
			for file := m.files[number]; file != 0; file = p.twins[file-1] {
				files = append(files, file-1)
			}
		})
	}
	slices.Sort(files)
	return files
}
