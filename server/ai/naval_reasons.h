/* What each shot of a salvo of `hard` is for. */
#pragma once

#include "common/games/naval_advice.h"
#include "server/ai/naval_odds.h"

/* The first `kept` cells are the player's own choice, so none is passed over for their sake. */
struct naval_advice naval_reasons(const struct odds *odds, const struct salvo *salvo, int kept);
