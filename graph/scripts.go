package graph

import (
	"bytes"
	"context"
	"errors"
	"path"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"github.com/diffwake/diffwake/graph/internal/lang"
	"github.com/diffwake/diffwake/graph/internal/store"
)

// firstLineSalt keys the records that hold a file's #! line, or nothing if it has none.
const firstLineSalt = 0x2321

// Limits on what can be a script without an extension.
const (
	maxScriptBytes  = 4 << 20
	maxShebangBytes = 256
)

// recogniseScripts gives a dialect to the files that only their #! line shows to be source.
func (ix *Index) recogniseScripts(ctx context.Context, s *snapshot) {
	var unseen []int
	twins := map[store.Key][]int{}
	for at := range s.files {
		f := &s.files[at]
		if f.isSource || f.excluded || !mayBeScript(path.Base(f.Path)) {
			continue
		}
		if key, ok := f.keyWith(firstLineSalt); !ok {
			unseen = append(unseen, at)
		} else if place, found := ix.store.Find(key); found {
			f.runWith(place.Record().Data)
		} else if twins[key] = append(twins[key], at); len(twins[key]) == 1 {
			unseen = append(unseen, at)
		}
	}
	s.prefetch(unseen)
	iter.ForEach(unseen, func(at *int) {
		if ctx.Err() != nil {
			return
		}
		f := &s.files[*at]
		data, err := s.source.Read(f.Path, maxScriptBytes)
		if err != nil && !errors.Is(err, ErrTooLarge) {
			return
		}
		line := shebangOf(data)
		f.runWith(line)
		if key, ok := f.keyWith(firstLineSalt); ok {
			ix.store.Add(key, store.Record{Data: line}, nil)
			for _, twin := range twins[key][1:] {
				s.files[twin].runWith(line)
			}
		}
	})
	// Only records that have been found count as in use, and outlast a tidying.
	ix.store.Seal()
	for key := range twins {
		ix.store.Find(key)
	}
}

var isKnownName = lang.OneOf(`AUTHORS BUCK BUILD CODEOWNERS COPYING Dockerfile Gemfile Kbuild Kconfig LICENSE
	Makefile NOTICE OWNERS README Rakefile VERSION WORKSPACE`)

// mayBeScript spares a read of the files that large repositories have by the
// thousand: build files, and test data that is named by its hash.
func mayBeScript(name string) bool {
	const hashDigits = 16
	return !strings.Contains(name, ".") && !isKnownName(name) &&
		(len(name) < hashDigits || strings.Trim(name, "0123456789abcdef") != "")
}

// shebangOf returns what follows the #! that a file starts with.
func shebangOf(data []byte) string {
	line, ok := bytes.CutPrefix(data[:min(len(data), maxShebangBytes)], []byte("#!"))
	if !ok {
		return ""
	}
	line, _, _ = bytes.Cut(line, []byte("\n"))
	return string(line)
}

// runWith makes the file source code if diffwake reads the language of a #! line.
func (f *file) runWith(shebang string) {
	if d := dialects()[extensionFor(shebang)]; d != nil {
		f.dialect, f.isSource, f.Language = d, true, d.language.Name
	}
}

func extensionFor(shebang string) string {
	for word := range strings.FieldsSeq(shebang) {
		switch program := path.Base(word); {
		case program == "env" || program == "busybox" || word[0] == '-' || strings.Contains(word, "="):
		case program == "sh" || program == "bash" || program == "dash" || program == "ash":
			return ".sh"
		case program == "bats":
			return ".bats"
		default:
			return ""
		}
	}
	return ""
}
