// Most states of a parse table are stored as lists, which the parser searches at
// every step. Spreading them into rows makes each step one load.
#include <stdlib.h>
#include <string.h>

#include "layout.h"
#include "native.h"

enum { MAX_TABLE_BYTES = 8 << 20 };

const void *dense_language(const void *language) {
	const language_layout *sparse = language;
	size_t width = sparse->symbol_count, cells = width * sparse->state_count;
	if (sparse->version != 14 || cells * sizeof(uint16_t) > MAX_TABLE_BYTES) return language;
	language_layout *dense = calloc(1, sizeof(language_layout) + cells * sizeof(uint16_t));
	if (!dense) return language;
	uint16_t *rows = (uint16_t *)(dense + 1);
	memcpy(rows, sparse->rows, width * sparse->large_state_count * sizeof(uint16_t));
	for (uint32_t state = sparse->large_state_count; state < sparse->state_count; state++) {
		// A list is groups of symbols, each led by their action and their number.
		const uint16_t *at = sparse->lists + sparse->list_starts[state - sparse->large_state_count];
		for (uint16_t groups = *at++; groups > 0; groups--) {
			uint16_t action = *at++;
			for (uint16_t symbols = *at++; symbols > 0; symbols--) rows[state * width + *at++] = action;
		}
	}
	*dense = *sparse;
	dense->rows = rows;
	dense->large_state_count = dense->state_count;
	return dense;
}
