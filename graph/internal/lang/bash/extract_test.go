package bash

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/syntax"
)

func TestWhatPrecedesASyntaxErrorIsKept(t *testing.T) {
	f, err := extract("good() { :; }\n\nbad() {\n  if then\n}\n", shellDialect)
	if err != nil {
		t.Fatal(err)
	}
	if len(f.Decls) != 2 || f.Decls[1].Name != "good" || !slices.Equal(f.Errors, []facts.Lines{{First: 3, Last: 6}}) {
		t.Errorf("declarations %+v, errors %v", f.Decls, f.Errors)
	}
}

func TestEndlessNestingIsRefused(t *testing.T) {
	if _, err := extract(strings.Repeat("$( ", 100_000), shellDialect); !errors.Is(err, syntax.ErrTooDeep) {
		t.Errorf("got %v", err)
	}
}
