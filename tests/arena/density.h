/* The baseline: counts each ship's places that fit, and weighs those through open hits more. */
#pragma once

#include "common/games/naval.h"

void density_aim(struct salvo *salvo, const struct side *side, const struct naval_params *params,
                 struct rng *rng);
