/* What a player or a watcher asks for at a match. */
#pragma once

#include "server/people/player.h"

handler handle_resign, handle_claim, handle_leave, handle_games, handle_watch;
