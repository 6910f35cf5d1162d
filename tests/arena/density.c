#include "tests/arena/density.h"

#include "server/ai/naval_simple.h"

enum { HIT_WEIGHT = 50 };

static void count_places(double counts[CELLS], int size, cellset unfired, cellset open)
{
    for (int vertical = 0; vertical <= (size > 1); vertical++) {
        cellset line = ship_cells((struct ship){0, vertical}, size);
        for (int head = 0; head < CELLS; head++) {
            cellset cells = line << head;
            if ((vertical ? cell_row(head) : cell_column(head)) + size > GRID ||
                cells & ~(unfired | open))
                continue;

            double weight = 1;
            for (cellset hits = cells & open; hits; cellset_take(&hits))
                weight *= HIT_WEIGHT;
            for (cells &= unfired; cells;)
                counts[cellset_take(&cells)] += weight;
        }
    }
}

void density_aim(struct salvo *salvo, const struct side *side, const struct naval_params *params,
                 struct rng *rng)
{
    cellset unfired = ALL_CELLS & ~side_fired(side), open = open_hits(side, params);
    double counts[CELLS];

    for (int cell = 0; cell < CELLS; cell++)
        counts[cell] = rng_fraction(rng); /* breaks ties */
    for (int ship = 0; ship < SHIPS; ship++)
        if (!side_has_sunk(side, ship))
            count_places(counts, params->sizes[ship], unfired, open);

    while (salvo->count < salvo_due(side, params)) {
        int best = cellset_first(unfired);
        for (int cell = best; cell < CELLS; cell++)
            if (cellset_has(unfired, cell) && counts[cell] > counts[best])
                best = cell;
        salvo->cells[salvo->count++] = best;
        unfired &= ~cellset_of(best);
    }
}
