/* Each name's one try at the day's fleet. */
#pragma once

#include "server/people/player.h"

handler handle_daily;

/* How the player's finished game went, if it was a daily one. */
enum err daily_tell(const struct player *player, const struct match *match);

/* Whether it is another's try at a fleet that the player has yet to finish. */
bool daily_would_spoil(const struct player *player, const struct game_row *row);

/* Zeroed for a client that has no daily fleet. */
struct today daily_today(const struct player *player);
