/* Habits of placing a fleet: those that the computer expects of others, and its own. */
#pragma once

#include "common/games/naval.h"

/*
 * A berth is where a ship lies, up to the grid's symmetries: the rows of water between the rim and
 * its side, and between the rim and its nearer end, each counted as 0, 1 or more.
 */
enum { MARGINS = 3, BERTHS = MARGINS * MARGINS };

/* A lie is a ship's head and direction as one number. A ship of one cell always lies across. */
enum { LIES = 2 * CELLS };

/*
 * A legal fleet is as likely as the product of its ships' weights, times 1 + affinity for each pair
 * of ships that touch, even at a corner.
 */
struct style {
    float affinity; /* -1 keeps them apart */
    float weights[SHIPS][LIES];
};

/* The weights of a style that looks the same from every side of the grid. */
struct berths {
    float weights[SHIPS][BERTHS];
};

static inline int ship_lie(struct ship ship, int size)
{
    return 2 * ship.head + (ship.vertical && size > 1);
}

static inline struct ship lie_ship(int lie)
{
    return (struct ship){lie / 2, lie % 2};
}

/* A ship of one cell has no lies down. */
static inline int lie_after(int lie, int size)
{
    return lie + (size > 1 ? 1 : 2);
}

static inline int ship_berth(struct ship ship, int size)
{
    int across = ship.vertical ? cell_column(ship.head) : cell_row(ship.head);
    int along = ship.vertical ? cell_row(ship.head) : cell_column(ship.head);
    int side = MIN(MIN(across, GRID - 1 - across), MARGINS - 1);
    int end = MIN(MIN(along, GRID - size - along), MARGINS - 1);
    if (size == 1 && end < side)
        return end * MARGINS + side;
    return side * MARGINS + end;
}

/* Every legal fleet is equally likely. */
struct style style_any(void);

struct style style_of_berths(const struct berths *berths, const struct naval_params *params);

/* Makes each ship's weights add up to 1. */
void style_normalize(struct style *style);

/* Places the remaining ships. No weight may exceed 1. */
void berths_complete(const struct berths *berths, struct fleet *fleet,
                     const struct naval_params *params, struct rng *rng);
