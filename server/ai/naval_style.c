#include "server/ai/naval_style.h"

/* One bit in every ten. */
#define WEST_COLUMN (ALL_CELLS / ((1 << GRID) - 1))
#define EAST_COLUMN (WEST_COLUMN << (GRID - 1))

struct style style_any(void)
{
    struct style style = {0};
    for (int ship = 0; ship < SHIPS; ship++)
        for (int berth = 0; berth < BERTHS; berth++)
            style.weights[ship][berth] = 1;
    return style;
}

cellset cellset_spread(cellset cells)
{
    cells |= (cells & ~EAST_COLUMN) << 1 | (cells & ~WEST_COLUMN) >> 1;
    return (cells | cells << GRID | cells >> GRID) & ALL_CELLS;
}

static struct ship draw_ship(const float weights[BERTHS], int size, struct rng *rng)
{
    for (;;) {
        int draw = rng_below(rng, 2 * CELLS);
        struct ship ship = {draw / 2, draw % 2};
        if (ship_cells(ship, size) && rng_fraction(rng) < weights[ship_berth(ship, size)])
            return ship;
    }
}

void style_complete(const struct style *style, struct fleet *fleet,
                    const struct naval_params *params, struct rng *rng)
{
    int kept = fleet->count;
    while (fleet->count < SHIPS) {
        int next = fleet->count;
        if (fleet_add(fleet, params, draw_ship(style->weights[next], params->sizes[next], rng)))
            fleet->count = kept;
    }
}
