/* Where the enemy's ships may lie, and how likely each place is, given the shots so far. */
#pragma once

#include "server/ai/naval_style.h"

enum { PLACES = 2 * GRID * (GRID - 1), STYLES_MOST = 6 };

/* What is believed of the enemy before the first shot. It starts as all zeros. */
struct prior {
    int count;
    struct style styles[STYLES_MOST];
    double scales[STYLES_MOST]; /* a style's share, over the weight of all its fleets */
};

/* One way for one ship to lie. Its cells are head, head + step, and so on. */
struct place {
    cellset cells;
    float chance;
    uint8_t head, step, lie;
};

struct odds {
    const struct naval_params *params;
    cellset fired, hits;
    cellset possible; /* the cells, not yet fired at, where a ship may be */
    int counts[SHIPS];
    struct place places[SHIPS][PLACES]; /* each ship's chances add up to 1 */
};

static inline cellset salvo_cells(const struct salvo *salvo)
{
    cellset cells = 0;
    for (int i = 0; i < salvo->count; i++)
        cells |= cellset_of(salvo->cells[i]);
    return cells;
}

/* The weight of all the style's fleets. */
double style_total(const struct style *style, const struct naval_params *params);

/* Some style of a prior must allow every fleet. */
void prior_add(struct prior *prior, const struct naval_params *params, const struct style *style,
               double share);

void odds_weigh(struct odds *odds, const struct side *side, const struct naval_params *params,
                const struct prior *prior);

/* The chance of a hit on each cell; 0 for those fired at. */
void odds_chances(const struct odds *odds, double chances[CELLS]);

/* The cells worth adding to a salvo. Known water serves only to fill one that is sure to win. */
cellset odds_targets(const struct odds *odds, const struct salvo *salvo);
