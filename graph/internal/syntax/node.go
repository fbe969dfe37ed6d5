package syntax

import (
	"iter"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// Error is the kind of a node that did not parse.
const Error = "ERROR"

// A Tree is a parsed file, with its nodes in preorder.
type Tree struct {
	grammar *Grammar
	source  string
	nodes   []flatNode
	broken  bool
	scratch []facts.Token
}

// Root returns the node of the whole file.
func (t *Tree) Root() Node { return Node{t, 1} }

// A Node is a place in a tree. A search that finds nothing returns the absent
// node, on which every method works and finds nothing in turn.
type Node struct {
	tree *Tree
	at   uint32
}

func (n Node) flat() *flatNode { return &n.tree.nodes[n.at] }

func (t *Tree) kindAt(at uint32) *kind {
	kinds := t.grammar.kinds
	return &kinds[min(int(t.nodes[at].symbol), len(kinds)-1)]
}

// Exists reports whether the node is not the absent one.
func (n Node) Exists() bool { return n.at != 0 }

// Kind is the grammar's name for the node; for a keyword or punctuation, its text.
func (n Node) Kind() string { return n.tree.kindAt(n.at).name }

// IsNamed is false for keywords, punctuation and comments.
func (n Node) IsNamed() bool { return n.tree.kindAt(n.at).named }

// Role is the name of the parent's field that holds the node, if any.
func (n Node) Role() string { return n.tree.grammar.fields[n.flat().field] }

// Start is the offset of the node's first byte.
func (n Node) Start() int { return int(n.flat().start) }

// End is the offset after the node's last byte.
func (n Node) End() int { return int(n.flat().end) }

// Range is the node's bytes, without the comments that some grammars let it end in.
func (n Node) Range() facts.Range {
	t := n.tree
	for at := n.flat().after; at > n.at+1; at-- {
		last := Node{t, at - 1}
		if last.flat().after == at && !last.inComment() { // a leaf
			if at == n.flat().after {
				break
			}
			return facts.Range{Start: n.Start(), End: last.End()}
		}
	}
	return facts.Range{Start: n.Start(), End: n.End()}
}

func (n Node) inComment() bool {
	return n.tree.kindAt(n.at).role == comment || n.tree.kindAt(n.flat().parent).role == comment
}

// Text is the node's source. It allocates nothing.
func (n Node) Text() string { return n.tree.source[n.flat().start:n.flat().end] }

// Parent returns the node that holds this one.
func (n Node) Parent() Node { return Node{n.tree, n.flat().parent} }

// All yields every child: keywords, punctuation and comments too.
func (n Node) All() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for at, end := n.at+1, n.flat().after; at < end; at = n.tree.nodes[at].after {
			if !yield(Node{n.tree, at}) {
				return
			}
		}
	}
}

// Children yields the named children.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for child := range n.All() {
			if child.IsNamed() && !yield(child) {
				return
			}
		}
	}
}

// Descendants yields the node and all below it, in source order.
func (n Node) Descendants() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for at, end := n.at, n.flat().after; at < end; at++ {
			if !yield(Node{n.tree, at}) {
				return
			}
		}
	}
}

// Count returns the number of named children.
func (n Node) Count() (count int) {
	for range n.Children() {
		count++
	}
	return count
}

// Child returns the named child at a position.
func (n Node) Child(position int) Node {
	for child := range n.Children() {
		if position == 0 {
			return child
		}
		position--
	}
	return Node{tree: n.tree}
}

// Last returns the last named child.
func (n Node) Last() Node {
	last := Node{tree: n.tree}
	for child := range n.Children() {
		last = child
	}
	return last
}

// Next returns the named sibling that follows.
func (n Node) Next() Node {
	for at, end := n.flat().after, n.Parent().flat().after; at < end; at = n.tree.nodes[at].after {
		if next := (Node{n.tree, at}); next.IsNamed() {
			return next
		}
	}
	return Node{tree: n.tree}
}

// Field returns the first child in a field.
func (n Node) Field(name string) Node {
	for child := range n.All() {
		if child.flat().field != 0 && child.Role() == name {
			return child
		}
	}
	return Node{tree: n.tree}
}

// Find returns the first child of a kind, named or not.
func (n Node) Find(kind string) Node {
	for child := range n.All() {
		if child.Kind() == kind {
			return child
		}
	}
	return Node{tree: n.tree}
}

// Has reports whether a child has the kind.
func (n Node) Has(kind string) bool { return n.Find(kind).Exists() }

// Outline draws the named nodes from here down, for writing extractors.
func (n Node) Outline() string {
	var text strings.Builder
	var draw func(n Node, depth int)
	draw = func(n Node, depth int) {
		text.WriteString(strings.Repeat(" ", depth))
		if n.Role() != "" {
			text.WriteString(n.Role() + ": ")
		}
		text.WriteString(n.Kind())
		if n.Count() == 0 {
			text.WriteString(" " + n.Text())
		}
		text.WriteByte('\n')
		for child := range n.Children() {
			draw(child, depth+1)
		}
	}
	draw(n, 0)
	return text.String()
}
