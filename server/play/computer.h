/* Games against the computer, which always has seat 1. */
#pragma once

#include "server/play/match.h"

/*
 * Sets the computer thinking if the game waits for it alone. It therefore places second, and what a
 * script sees always comes in the same order.
 */
void computer_prompt(struct match *match);

/* Takes up the player's kept game of this kind or, with none or with `replace`, begins one. */
enum err solo_start(struct pairing *pairing, bool replace);

handler handle_solo;
