/* `hard` against one player, game after game, remembering the fleets. */
#pragma once

#include "common/game.h"
#include "tests/arena/trial.h"

/* False if there is no such player: a kind of fleet, or one of those in series.c. */
bool report_series(struct plan plan, const struct game *game, const char *player);
