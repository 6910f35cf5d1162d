/* Games written down as a player would write them. */
#pragma once

#include "common/record.h"

/* "A1h A2h ..." and "B7 C3 D9". */
struct move fleet_of(const char *ships);
struct move salvo_of(const char *cells);

/* "play 4", "swap 1" or "pass". */
struct move card_move(const char *line);

/* "7 green" */
int card_of(const char *words);

struct secret secret_of(uint64_t seed);
struct position started(const struct game *game, uint64_t seed);

/* Bytes that have a fair chance of being a lawful move, and of nearly being one. */
struct move any_move(const struct position *position, struct rng *rng);

/* A whole game of such moves. */
void play_at_random(struct record *record, const struct game *game, uint64_t seed);
