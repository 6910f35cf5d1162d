/* A player's results and, for themselves, the quality of their last games. */
#pragma once

#include "server/people/player.h"

handler handle_stats;
