#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// An arena holds everything that one parse allocates.
typedef struct arena arena;

arena *arena_new(void);
void arena_delete(arena *);
// arena_enter empties an arena and makes this thread's tree-sitter allocate from it.
void arena_enter(arena *);
void arena_leave(void);
void *arena_allocate(size_t size);
void arena_install(void);

typedef struct {
	uint16_t symbol, field;
	uint32_t start, end, after, parent;
} flat_node;

typedef enum { PARSED, TOO_SLOW, TOO_DEEP } outcome;

// A flat_tree's nodes are in preorder from index 1, and last until the arena's next parse.
typedef struct {
	outcome outcome;
	bool broken;
	uint32_t count;
	flat_node *nodes;
} flat_tree;

flat_tree parse_flat(arena *, const void *language, const char *source, uint32_t length, uint64_t micros, uint32_t max_depth);

// dense_language returns a copy of a language that parses the same, faster.
const void *dense_language(const void *language);
