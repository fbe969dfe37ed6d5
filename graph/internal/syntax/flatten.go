package syntax

/*
#include <stdbool.h>
#include <stdint.h>

// The binding links tree-sitter in but offers no way to walk a tree in one
// call, so the few functions needed for that are declared here.
typedef struct { uint32_t context[4]; const void *id; const void *tree; } TSNode;
typedef struct { const void *tree; const void *id; uint32_t context[3]; } TSTreeCursor;

TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);
uint16_t ts_node_symbol(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint32_t ts_node_descendant_count(TSNode);

typedef struct { uint16_t symbol, field; uint32_t start, end, after, parent; } flat_node;

// flatten copies a tree in preorder from out[1] on. It returns the index after
// the last node, or zero if the tree is deeper than max_depth.
static uint32_t flatten(TSNode root, flat_node *out, uint32_t capacity, uint32_t max_depth) {
	TSTreeCursor cursor = ts_tree_cursor_new(root);
	uint32_t next = 1, parent = 0, depth = 0;
	while (next < capacity && depth <= max_depth) {
		TSNode node = ts_tree_cursor_current_node(&cursor);
		uint32_t at = next++;
		out[at] = (flat_node){ts_node_symbol(node), ts_tree_cursor_current_field_id(&cursor), node.context[0], ts_node_end_byte(node), next, parent};
		if (ts_tree_cursor_goto_first_child(&cursor)) {
			parent = at;
			depth++;
			continue;
		}
		while (!ts_tree_cursor_goto_next_sibling(&cursor)) {
			if (!ts_tree_cursor_goto_parent(&cursor)) {
				ts_tree_cursor_delete(&cursor);
				return next;
			}
			out[parent].after = next;
			parent = out[parent].parent;
			depth--;
		}
	}
	ts_tree_cursor_delete(&cursor);
	return 0;
}
*/
import "C"

import (
	"slices"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// flatNode has the layout of flat_node.
type flatNode struct {
	symbol, field uint16
	start, end    uint32
	after, parent uint32 // after is the index that follows the last descendant
}

// flatten copies a tree into buffer with one cgo call. Index 0 is the absent
// node. It reports false for a tree deeper than MaxDepth.
func flatten(root *sitter.Node, buffer []flatNode) ([]flatNode, bool) {
	node := *(*C.TSNode)(unsafe.Pointer(root)) // the first field of sitter.Node
	capacity := int(C.ts_node_descendant_count(node)) + 2
	buffer = slices.Grow(buffer[:0], capacity)[:capacity]
	buffer[0] = flatNode{}
	count := C.flatten(node, (*C.flat_node)(unsafe.Pointer(&buffer[0])), C.uint32_t(capacity), MaxDepth)
	return buffer[:count], count > 0
}
