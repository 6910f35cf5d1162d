/* What a tournament tells. */
#pragma once

#include "server/tournament/tournament.h"

void news_send(struct tournament *tournament, const struct player *player);
void news_send_to_all(struct tournament *tournament);

/* Only if it has changed for them. Their rank, and the number of players, count with `ranks`. */
void news_refresh(struct tournament *tournament, const struct player *player, bool ranks);

/* Rows from `first`, and the news for `reader`, which is a player's id or 0. */
void news_standings(struct tournament *tournament, int reader, int first, int rows,
                    struct standings *standings);
