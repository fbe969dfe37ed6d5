package web

import (
	"strconv"
	"strings"
	"testing"
)

func TestPictureCountsWhatLiesPastItsLastColumn(t *testing.T) {
	var chain []Node
	for depth := 1; depth <= columns+3; depth++ {
		chain = append(chain, Node{ID: strconv.Itoa(depth), Parent: strconv.Itoa(depth - 1), Label: "step", Depth: depth})
	}
	if svg := Picture("root", chain); strings.Count(svg, `class="node"`) != columns || !strings.Contains(svg, ">3 more<") {
		t.Error(svg)
	}
}
