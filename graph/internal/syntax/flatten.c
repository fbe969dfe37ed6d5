// Copies a tree into an array that Go can walk without further cgo calls.
#include <string.h>

#include "layout.h"
#include "native.h"

typedef struct { uint32_t context[4]; const void *id; const void *tree; } TSNode;

TSNode ts_tree_root_node(const void *);
uint32_t ts_node_descendant_count(TSNode);
bool ts_node_has_error(TSNode);

enum { ERROR_SYMBOL = 0xffff };

// A frame is a subtree whose children are being copied. Hidden subtrees lend
// their children to the nearest visible one.
typedef struct {
	const heap_subtree *tree;
	uint32_t child, position, offset, visible;
	uint16_t field; // that of a hidden subtree
	bool hidden;
} frame;

static uint16_t field_of(const language_layout *language, const frame *f) {
	if (language->field_count == 0) return 0;
	field_slice slice = language->field_slices[f->tree->parent.production];
	for (const field_entry *e = language->field_entries + slice.index; slice.length > 0; slice.length--, e++) {
		if (!e->inherited && e->child == f->position) return e->field;
	}
	return f->field;
}

static uint16_t public_symbol(const language_layout *language, uint16_t symbol) {
	return symbol == ERROR_SYMBOL ? symbol : language->public_symbols[symbol];
}

// flatten reads the subtrees directly, which is several times quicker than a cursor.
flat_tree flatten(const void *any_language, const void *tree, uint32_t max_depth) {
	const language_layout *language = any_language;
	TSNode root = ts_tree_root_node(tree);
	uint32_t capacity = ts_node_descendant_count(root) + 2, next = 2, depth = 0, top = 0, room = 256;
	flat_node *out = arena_allocate(capacity * sizeof(flat_node));
	frame *stack = arena_allocate(room * sizeof(frame));
	subtree whole = *(const subtree *)root.id;
	uint32_t start = root.context[0];
	out[0] = (flat_node){0};
	if (whole.small.is_small) {
		out[1] = (flat_node){public_symbol(language, whole.small.symbol), 0, start, start + whole.small.size, 2, 0};
	} else {
		out[1] = (flat_node){public_symbol(language, whole.heap->symbol), 0, start, start + whole.heap->size.bytes, 2, 0};
		stack[top++] = (frame){.tree = whole.heap, .offset = start - whole.heap->padding.bytes, .visible = 1};
	}
	while (top > 0) {
		frame *f = &stack[top - 1];
		if (f->child == f->tree->child_count) {
			out[f->visible].after = next;
			depth -= --top > 0 && !f->hidden;
			continue;
		}
		subtree child = ((const subtree *)f->tree - f->tree->child_count)[f->child++];
		bool small = child.small.is_small, visible = small ? child.small.visible : child.heap->visible;
		uint16_t symbol = small ? child.small.symbol : child.heap->symbol, field = 0;
		uint32_t offset = f->offset, visible_parent = f->visible;
		start = offset + (small ? child.small.padding : child.heap->padding.bytes);
		f->offset = start + (small ? child.small.size : child.heap->size.bytes);
		if (!(small ? child.small.extra : child.heap->extra)) {
			uint16_t production = f->tree->parent.production;
			uint16_t alias = production ? language->aliases[production * language->alias_width + f->position] : 0;
			symbol = alias ? alias : symbol;
			visible = visible || alias;
			field = field_of(language, f);
			f->position++;
		}
		if (visible) {
			if (next == capacity || depth + 1 > max_depth) give_up(TOO_DEEP);
			out[next] = (flat_node){public_symbol(language, symbol), field, start, f->offset, next + 1, visible_parent};
			visible_parent = next++;
		}
		if (small || child.heap->child_count == 0) continue;
		if (top == room) stack = memcpy(arena_allocate((room *= 2) * sizeof(frame)), stack, top * sizeof(frame));
		stack[top++] = (frame){.tree = child.heap, .offset = offset, .visible = visible_parent, .field = visible ? 0 : field, .hidden = !visible};
		depth += visible;
	}
	return (flat_tree){PARSED, ts_node_has_error(root), next, out};
}
