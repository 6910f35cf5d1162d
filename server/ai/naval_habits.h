/* What a player's earlier fleets say of the next one. */
#pragma once

#include "server/ai/naval_traits.h"

struct habits {
    double belief;      /* that the player has a habit now; 0 if none was found */
    struct style style; /* all those found, together */

    /* The best attested of those that are sure enough to tell the player of, or HABIT_NONE. */
    enum naval_habit plainest;
    int ship; /* that it is about, or SHIPS for all of them */
};

void habits_learn(struct habits *habits, const struct past_fleets *past,
                  const struct naval_params *params);
