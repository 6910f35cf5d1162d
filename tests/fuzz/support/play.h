/* Lawful play, which random bytes would seldom keep up, and what its views may show. */
#pragma once

#include "common/game.h"
#include "common/rng.h"

/* For a seat that may move. */
struct move lawful_move(const struct position *position, int seat, struct rng *rng);

/* Seat 0 if both may. */
int seat_to_move(const struct position *position);

/* Makes that many moves, unless the game ends first. */
void play_on(struct position *position, int moves, struct rng *rng);

/* A running game's view shows `viewer` no fleet and no hand but their own. */
void require_nothing_hidden(const struct game *game, int viewer, struct bytes state);
