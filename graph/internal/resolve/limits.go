package resolve

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"sync"
)

// Past any of these the answer is unknown.
const (
	// maxDependencies bounds a chain of expressions that each need the next.
	maxDependencies = 20000
	// maxSteps bounds the work for one expression, not counting its operands.
	maxSteps     = 4000
	maxAncestors = 200
	// maxReexports bounds a chain of imports and re-exports.
	maxReexports = 200
	// maxTypeDepth bounds the nesting of type arguments.
	maxTypeDepth = 8
)

var (
	tooManyDependencies = fmt.Sprintf("a value depends on a chain of more than %d others", maxDependencies)
	tooManySteps        = fmt.Sprintf("an expression takes more than %d steps to resolve", maxSteps)
	tooManyAncestors    = fmt.Sprintf("a type has more than %d ancestors", maxAncestors)
	tooManyReexports    = fmt.Sprintf("a name passes through more than %d imports and re-exports", maxReexports)
)

// overruns keeps, for each limit that was passed, the first path where it was.
type overruns struct {
	lock  sync.Mutex
	paths map[string]string
}

func (o *overruns) note(limit string, u *Unit) {
	o.lock.Lock()
	defer o.lock.Unlock()
	if first, ok := o.paths[limit]; u.File >= 0 && (!ok || u.Path < first) {
		o.paths[limit] = u.Path
	}
}

// Overruns yields a path and a description for each limit that questions have passed so far.
func (p *Program) Overruns() iter.Seq2[string, string] {
	p.overruns.lock.Lock()
	defer p.overruns.lock.Unlock()
	paths := maps.Clone(p.overruns.paths)
	return func(yield func(string, string) bool) {
		for _, limit := range slices.Sorted(maps.Keys(paths)) {
			if !yield(paths[limit], limit) {
				return
			}
		}
	}
}
