/* Asking one person for a game. A rematch is a challenge that remembers the game before. */
#pragma once

#include "server/people/player.h"

/* Takes back the challenge that the player has made, if any. */
void challenge_withdraw(struct player *player);

/* Ends every challenge by or to someone who is leaving, or has begun a game. */
void challenges_end(struct player *player);

handler handle_challenge, handle_accept, handle_decline, handle_rematch;
