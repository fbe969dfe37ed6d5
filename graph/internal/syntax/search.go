package syntax

import (
	"iter"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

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

// Numbered yields the named children with their positions.
func (n Node) Numbered() iter.Seq2[int, Node] {
	return func(yield func(int, Node) bool) {
		for position, child := 0, n.Child(0); child.Exists() && yield(position, child); {
			position, child = position+1, child.Next()
		}
	}
}

// OfKind yields the named children of a kind.
func (n Node) OfKind(kind string) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for child := range n.All() {
			if child.IsNamed() && child.Kind() == kind && !yield(child) {
				return
			}
		}
	}
}

// InField yields the named children in a field.
func (n Node) InField(name string) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for child := range n.All() {
			if child.IsNamed() && child.Role() == name && !yield(child) {
				return
			}
		}
	}
}

// Values returns what read makes of each named child.
func (n Node) Values(read func(Node) facts.ExprID) (values []facts.ExprID) {
	for child := range n.Children() {
		values = append(values, read(child))
	}
	return values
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
	return n.Absent()
}

// Last returns the last named child.
func (n Node) Last() Node {
	last := n.Absent()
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
	return n.Absent()
}

// Field returns the first child in a field.
func (n Node) Field(name string) Node {
	for child := range n.All() {
		if child.flat().field != 0 && child.Role() == name {
			return child
		}
	}
	return n.Absent()
}

// Find returns the first child of a kind, named or not.
func (n Node) Find(kind string) Node {
	for child := range n.All() {
		if child.Kind() == kind {
			return child
		}
	}
	return n.Absent()
}

// Has reports whether a child has the kind.
func (n Node) Has(kind string) bool { return n.Find(kind).Exists() }
