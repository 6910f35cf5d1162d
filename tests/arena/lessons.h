/* How many of a level's mistakes the coach can give a reason for. */
#pragma once

#include "common/game.h"
#include "tests/arena/trial.h"

/* False if the level is unknown. */
bool report_lessons(struct plan plan, const struct game *game, const char *level);
