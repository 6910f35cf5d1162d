/* What games.c needs of the standings, inside a transaction of its own. */
#pragma once

#include "server/store/store.h"

/* Counts a finished game for its players, and fills in the row's bests and any ratings. */
void standings_count(struct store *store, struct game_row *row);

/* How many games the player has finished. */
int standings_total(struct store *store, int player);

/* When someone is about to join the rankings, or leave them. */
void standings_recount(struct store *store);
