/* Moves wait for the end of the loop's turn, so that those of a busy server share a transaction. */
#pragma once

#include "server/people/player.h"

handler handle_move;

/* Makes and answers those that wait, as the turn's end does. */
void moves_make(struct people *people);

/* Before a player is freed. A move of theirs that waits is lost, as if with their link. */
void moves_forget(const struct player *player);
