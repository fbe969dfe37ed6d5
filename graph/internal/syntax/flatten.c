// The binding links tree-sitter in but offers no way to parse and walk a tree
// in one call, so the few functions needed for that are declared here.
#include "native.h"

typedef struct { uint32_t context[4]; const void *id; const void *tree; } TSNode;
typedef struct { const void *tree; const void *id; uint32_t context[3]; } TSTreeCursor;

void *ts_parser_new(void);
void ts_parser_delete(void *);
bool ts_parser_set_language(void *, const void *);
void ts_parser_set_timeout_micros(void *, uint64_t);
void *ts_parser_parse_string(void *, const void *, const char *, uint32_t);
TSNode ts_tree_root_node(const void *);
TSTreeCursor ts_tree_cursor_new(TSNode);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);
uint16_t ts_node_symbol(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint32_t ts_node_descendant_count(TSNode);
bool ts_node_has_error(TSNode);

static flat_tree flatten(TSNode root, uint32_t max_depth) {
	uint32_t capacity = ts_node_descendant_count(root) + 2, next = 1, parent = 0, depth = 0;
	flat_node *out = arena_allocate(capacity * sizeof(flat_node));
	out[0] = (flat_node){0};
	TSTreeCursor cursor = ts_tree_cursor_new(root);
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
			if (!ts_tree_cursor_goto_parent(&cursor)) return (flat_tree){PARSED, ts_node_has_error(root), next, out};
			out[parent].after = next;
			parent = out[parent].parent;
			depth--;
		}
	}
	return (flat_tree){.outcome = TOO_DEEP};
}

flat_tree parse_flat(arena *a, const void *language, const char *source, uint32_t length, uint64_t micros, uint32_t max_depth) {
	arena_enter(a);
	// A new parser has nothing left over from a file that timed out.
	void *parser = ts_parser_new();
	ts_parser_set_language(parser, language);
	ts_parser_set_timeout_micros(parser, micros);
	void *tree = ts_parser_parse_string(parser, NULL, source ? source : "", length);
	ts_parser_delete(parser); // a grammar's scanner may allocate outside the arena
	flat_tree flat = tree ? flatten(ts_tree_root_node(tree), max_depth) : (flat_tree){.outcome = TOO_SLOW};
	arena_leave();
	return flat;
}
