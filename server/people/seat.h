/* What a player or a watcher asks for at a table. */
#pragma once

#include "server/request.h"

handler handle_move, handle_resign, handle_leave, handle_games, handle_watch;
