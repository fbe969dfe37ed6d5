// The binding links tree-sitter in but offers no way to parse and walk a tree
// in one call, so the few functions needed for that are declared here.
#include "native.h"

typedef struct { uint32_t row, column; } TSPoint;
typedef struct {
	void *payload;
	const char *(*read)(void *payload, uint32_t offset, TSPoint, uint32_t *length);
	enum { UTF8 } encoding;
} TSInput;

void *ts_parser_new(void);
void ts_parser_delete(void *);
bool ts_parser_set_language(void *, const void *);
void ts_parser_set_timeout_micros(void *, uint64_t);
void *ts_parser_parse(void *, const void *, TSInput);

typedef struct {
	const void *language;
	const char *source;
	uint32_t length;
	limits limits;
	flat_tree flat;
} job;

// Handing the source out in pieces shows a lexer that goes over it again and again.
enum { PIECE_BYTES = 1024 };

static const char *read_piece(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
	const job *j = payload;
	uint32_t rest = offset < j->length ? j->length - offset : 0;
	*length = rest < PIECE_BYTES ? rest : PIECE_BYTES;
	arena_charge(*length);
	return rest ? j->source + offset : "";
}

static void run(void *argument) {
	job *j = argument;
	// A new parser has nothing left over from a file that was given up.
	void *parser = ts_parser_new();
	ts_parser_set_language(parser, j->language);
	ts_parser_set_timeout_micros(parser, j->limits.micros);
	void *tree = ts_parser_parse(parser, NULL, (TSInput){j, read_piece, UTF8});
	ts_parser_delete(parser); // a grammar's scanner may allocate outside the arena
	if (!tree) give_up(TOO_SLOW);
	j->flat = flatten(j->language, tree, j->limits.depth);
}

flat_tree parse_flat(arena *a, const void *language, const char *source, uint32_t length, limits allowed) {
	job j = {language, source, length, allowed};
	arena_enter(a, allowed);
	j.flat.outcome = guarded(run, &j);
	arena_leave();
	return j.flat;
}
