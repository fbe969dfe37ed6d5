package syntax

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/python"
)

func byCursor(c *sitter.TreeCursor, depth int) []string {
	n := c.CurrentNode()
	lines := []string{fmt.Sprintln(depth, n.Type(), c.CurrentFieldName(), n.StartByte(), n.EndByte())}
	if c.GoToFirstChild() {
		for more := true; more; more = c.GoToNextSibling() {
			lines = append(lines, byCursor(c, depth+1)...)
		}
		c.GoToParent()
	}
	return lines
}

func byFlatTree(t *testing.T, n Node, depth int) []string {
	lines := []string{fmt.Sprintln(depth, n.Kind(), n.Role(), n.Start(), n.End())}
	for child := range n.All() {
		if child.Parent() != n {
			t.Errorf("%q has the wrong parent", child.Text())
		}
		lines = append(lines, byFlatTree(t, child, depth+1)...)
	}
	return lines
}

func TestFlatTreeMatchesTheCursor(t *testing.T) {
	grammar := &Grammar{Language: python.GetLanguage}
	for _, source := range []string{
		"@wrap\nclass A(B):\n    def f(self, *é, k=1) -> int:  # note\n        return [f'{x!r}' for x in é if x is not k]\n",
		"",
		"def broken(:\n    x = $ (1,\n",
		"f" + strings.Repeat("().g", 200),
		"match x:\n    case [a, *b] if a not in b:  # note\n        del a[1:2], b\n" + strings.Repeat(" ", 300) + "\nasync def f():\n    await g(*a, **k)\n",
		// Enough for the dense parse table.
		strings.Repeat("from a import (b as c,\n  d)  # note\ntry:\n    x: int = lambda y=1: '''s'''\nexcept E as e:\n    print(e, end='')\n", 2500),
	} {
		parser := sitter.NewParser()
		parser.SetLanguage(python.GetLanguage())
		theirs, err := parser.ParseCtx(t.Context(), nil, []byte(source))
		if err != nil {
			t.Fatal(err)
		}
		ours, err := grammar.Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := byFlatTree(t, ours.Root(), 0), byCursor(sitter.NewTreeCursor(theirs.RootNode()), 0); !slices.Equal(got, want) {
			t.Errorf("%q gives\n%v, want\n%v", source, got, want)
		}
		theirs.Close()
	}
}

func TestTooDeepATreeIsRefused(t *testing.T) {
	grammar := &Grammar{Language: python.GetLanguage}
	if _, err := grammar.Parse("f" + strings.Repeat("()", MaxDepth)); !errors.Is(err, ErrTooDeep) {
		t.Errorf("got %v, want %v", err, ErrTooDeep)
	}
}
