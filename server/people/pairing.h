/* Putting players into a new match. */
#pragma once

#include "server/people/player.h"

/* ERR_NEEDS_NEWER if their client lacks the game. */
enum err player_find_game(const struct player *player, const char *name, const struct game **game);

/* The same, for a wish whose clock is set already. */
enum err player_find_wish(const struct player *player, const char *game, struct wish *wish);
bool player_can_play(const struct player *player, struct wish wish);

/*
 * Fills in the plan's people, and starts it. `second` is NULL where the plan has the computer. The
 * match is rated if the plan says so, unless both names belong to one key.
 */
enum err pairing_start(struct match_plan plan, struct player *first, struct player *second);
enum err pairing_start_by_lot(struct match_plan plan, struct player *one, struct player *other);

/* As match_open, for a game of theirs. A damaged one is set aside, with a notice, and then there is
 * no such record. */
enum err pairing_open_own(struct player *player, int id, struct match **match);

/*
 * Takes up the player's kept game of the plan's kind or, with none or with `replace`, begins one.
 * The level in the plan's seat 1 may be LEVEL_NONE, for any.
 */
enum err solo_start(struct match_plan plan, struct player *player, bool replace);

handler handle_solo;
