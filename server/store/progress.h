/* What is kept of how each player is getting on. Each function is one transaction. */
#pragma once

#include "server/store/store.h"

/* A quality that has not been worked out, and that of a game in which there was nothing to choose.
 */
enum { QUALITY_UNKNOWN = 101, QUALITY_NONE };

/* The player's last games that had some play in them and no hints. */
enum err store_trend(struct store *store, int player, struct trend *trend);
enum err store_set_quality(struct store *store, int game, int seat, int quality);

/* The player's game of that day's fleet, or 0. */
enum err store_find_daily(struct store *store, int player, int day, int *id);

/* The days running, up to that one, on which the player sank it. */
enum err store_daily_streak(struct store *store, int player, int day, int *streak);
