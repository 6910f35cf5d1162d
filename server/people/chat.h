/* What people say, and who hears it. */
#pragma once

#include "server/people/player.h"

/* For each audience: a lobby, a player's match, or a match's watchers. */
enum {
    CHAT_KIB_A_SECOND = 128,
    CHAT_HEARERS_A_SECOND = 10000,
    CHAT_WAIT_SECONDS = 4, /* for a line's turn, past which it is refused */
};

handler handle_say, handle_announce, handle_ignore;
