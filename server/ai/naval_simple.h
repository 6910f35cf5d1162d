/* How `easy` and `normal` shoot. Each completes a salvo. */
#pragma once

#include "common/games/naval.h"

void easy_aim(struct salvo *salvo, const struct side *side, const struct naval_params *params,
              struct rng *rng);
void normal_aim(struct salvo *salvo, const struct side *side, const struct naval_params *params,
                struct rng *rng);

/* The hits that a person could not put down to a sunk ship. */
cellset open_hits(const struct side *side, const struct naval_params *params);
