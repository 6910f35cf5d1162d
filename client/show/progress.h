/* How a player is getting on: under their `stats`, and at the end of a game. */
#pragma once

#include "client/show/present.h"

/* Two cells: the game, and the kind of opponent. */
void standing_name(struct grid *grid, const struct standing *standing);

void progress_tell(struct show *show, const struct page *stats);

/* The bests that the game on the board has just broken, and perhaps a harder level to try. */
void progress_tell_end(const struct board *board, const struct end *end, struct phrase *lines);

/* JSON's null before the first win. */
json_t *bests_json(const char *game, const struct bests *bests);
json_t *trend_json(const struct trend *trend);
