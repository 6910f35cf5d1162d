/* Whole games of ucno between two levels of the computer. */
#pragma once

#include "common/game.h"
#include "tests/arena/trial.h"

/* LEVEL_NONE if there is none by this name. */
enum level level_find(const char *name);

struct secret draw_secret(struct rng *rng);

/* Reports the player's score from each seat. False if a level is unknown. */
bool report_cards(struct plan plan, const char *player, const char *opponent);
