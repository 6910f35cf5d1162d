/*
 * Fits the constants in server/ai/naval_fitted.c. Each fit goes on from the present values, plays
 * plan.games games in all, and prints the lines that replace them.
 */
#pragma once

#include "common/game.h"
#include "tests/arena/trial.h"

void fit_aim(struct plan plan, const struct game *game);
void fit_hiding(struct plan plan, const struct game *game);
