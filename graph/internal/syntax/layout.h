// The memory layout of languages and trees in the tree-sitter that go.mod pins,
// on little-endian machines. A test compares what is read through it with
// tree-sitter's own cursor, so another version cannot go unnoticed.
#include <stdbool.h>
#include <stdint.h>

typedef struct { uint16_t index, length; } field_slice;
typedef struct { uint16_t field; uint8_t child; bool inherited; } field_entry;

typedef struct {
	uint32_t version, symbol_count, alias_count, token_count, external_token_count;
	uint32_t state_count, large_state_count, production_count, field_count;
	uint16_t alias_width;
	const uint16_t *rows, *lists;
	const uint32_t *list_starts;
	const void *actions, *symbol_names, *field_names;
	const field_slice *field_slices;
	const field_entry *field_entries;
	const void *metadata;
	const uint16_t *public_symbols, *alias_map, *aliases;
	const void *lexers[3];
	uint16_t keyword_token;
	const void *scanner[7], *primary_states;
} language_layout;

typedef struct { uint32_t bytes, row, column; } extent;

// A heap subtree's children lie right before it.
typedef struct {
	uint32_t references;
	extent padding, size;
	uint32_t lookahead, error_cost, child_count;
	uint16_t symbol, state;
	bool visible : 1, named : 1, extra : 1;
	uint8_t other_flags;
	struct {
		_Alignas(void *) uint32_t visible_children;
		uint32_t named_children, visible_descendants;
		int32_t precedence;
		uint16_t repeat_depth, production;
	} parent;
} heap_subtree;

// A small leaf takes the place of the pointer.
typedef union {
	struct {
		bool is_small : 1, visible : 1, named : 1, extra : 1;
		uint8_t symbol;
		uint16_t state;
		uint8_t padding_position[2], padding, size;
	} small;
	const heap_subtree *heap;
} subtree;
