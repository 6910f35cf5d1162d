/* What a habit can be: ways of telling the lies that a player favors from the rest. */
#pragma once

#include "common/games/naval_advice.h"
#include "server/ai/naval_style.h"

enum { PAST_FLEETS = 16, TRAITS = 23 };

struct past_fleets {
    int count;
    struct fleet fleets[PAST_FLEETS]; /* the oldest first */
};

/* Every lie of every ship. One that is off the grid, or is another's twin, has no cells. */
struct lies {
    const struct naval_params *params;
    cellset cells[SHIPS][LIES];
    uint32_t traits[SHIPS][LIES]; /* a bit for each that it has */
};

void lies_list(struct lies *lies, const struct naval_params *params);

/* A trait is fixed, such as touching the edge or lying in the northern half. */
enum naval_habit trait_habit(int trait);

/*
 * Other habits take their shape from the fleets themselves. Each of these changes `style`, in which
 * each ship's weights add up to 1, to what the first `count` fleets suggest of the next one.
 */
typedef void forecast(struct style *style, const struct lies *lies, const struct fleet *fleets,
                      int count);
forecast forecast_same_place, forecast_mirrored, forecast_same_waters;
