#include "server/ai/naval_style.h"

struct style style_any(void)
{
    struct style style = {0};
    for (int ship = 0; ship < SHIPS; ship++)
        for (int lie = 0; lie < LIES; lie++)
            style.weights[ship][lie] = 1;
    return style;
}

struct style style_of_berths(const struct berths *berths, const struct naval_params *params)
{
    struct style style = {0};
    for (int ship = 0; ship < SHIPS; ship++)
        for (int lie = 0, size = params->sizes[ship]; lie < LIES; lie++)
            if (ship_cells(lie_ship(lie), size))
                style.weights[ship][lie] = berths->weights[ship][ship_berth(lie_ship(lie), size)];
    return style;
}

void style_normalize(struct style *style)
{
    for (int ship = 0; ship < SHIPS; ship++) {
        float total = 0;
        for (int lie = 0; lie < LIES; lie++)
            total += style->weights[ship][lie];
        for (int lie = 0; lie < LIES; lie++)
            style->weights[ship][lie] /= total;
    }
}

static struct ship draw_ship(const float weights[BERTHS], int size, struct rng *rng)
{
    for (;;) {
        struct ship ship = lie_ship(rng_below(rng, LIES));
        if (ship_cells(ship, size) && rng_fraction(rng) < weights[ship_berth(ship, size)])
            return ship;
    }
}

void berths_complete(const struct berths *berths, struct fleet *fleet,
                     const struct naval_params *params, struct rng *rng)
{
    int kept = fleet->count;
    while (fleet->count < SHIPS) {
        int next = fleet->count;
        if (fleet_add(fleet, params, draw_ship(berths->weights[next], params->sizes[next], rng)))
            fleet->count = kept;
    }
}
