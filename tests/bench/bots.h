/* What it costs to have two programs play: in `naval match`, and through a server. */
#pragma once

#include "tests/bench/rig.h"

/* `size` is the game's place in the table, for the two below. */
probe choose_bot_game;

/* CPU in microseconds for each of `size` games, less the bots' own. */
probe match_cost, served_cost;

/* `bench bot`. It asks for so many games, if any, and adds its own CPU time to a file. */
_Noreturn void bot_play(const char *game, int count, const char *bill);
