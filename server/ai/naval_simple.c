#include "server/ai/naval_simple.h"

/* A careful person's reasons to fire at a cell, the weakest first. */
enum urge { NO_ROOM, OFF_PATTERN, ON_PATTERN, BESIDE_HIT, ENDS_LINE };

/* What that person has noted of the enemy's grid. */
struct notes {
    cellset unfired;
    cellset open;
    int shortest; /* of the ships afloat */
    int parity;   /* of the checkerboard that the first shot began */
};

static int draw_cell(cellset cells, struct rng *rng)
{
    for (int skip = rng_below(rng, cellset_count(cells)); skip > 0; skip--)
        cellset_take(&cells);
    return cellset_first(cells);
}

void easy_aim(struct salvo *salvo, const struct side *side, const struct naval_params *params,
              struct rng *rng)
{
    while (salvo->count < salvo_due(side, params))
        salvo_add(salvo, side, params, rng_below(rng, CELLS));
}

/* The hits that are surely the sunk ship's. Where ships touch, that may not be all of it. */
static cellset wreck(cellset open, int last_cell, int size)
{
    cellset sure = open;
    for (int i = 0; i < 2 * size; i++) {
        bool vertical = i % 2;
        struct ship ship = {last_cell - i / 2 * (vertical ? GRID : 1), vertical};
        cellset cells = ship_cells(ship, size);
        if (cellset_has(cells, last_cell) && !(cells & ~open))
            sure &= cells;
    }
    return sure;
}

cellset open_hits(const struct side *side, const struct naval_params *params)
{
    cellset open = 0;
    for (const struct shot *shot = side->shots; shot < side->shots + side->shot_count; shot++) {
        if (shot->result != SHOT_WATER)
            open |= cellset_of(shot->cell);
        if (shot->result >= SHOT_SUNK)
            open &= ~wreck(open, shot->cell, params->sizes[shot->result - SHOT_SUNK]);
    }
    return open;
}

static int parity_of(int cell)
{
    return (cell_row(cell) + cell_column(cell)) % 2;
}

static struct notes take_notes(const struct side *side, const struct naval_params *params,
                               struct rng *rng)
{
    struct notes notes = {.unfired = ALL_CELLS & ~side_fired(side),
                          .open = open_hits(side, params)};
    notes.parity = side->shot_count ? parity_of(side->shots[0].cell) : rng_below(rng, 2);
    for (int ship = SHIPS - 1; ship >= 0; ship--)
        if (!side_has_sunk(side, ship))
            notes.shortest = params->sizes[ship];
    return notes;
}

/* How many cells of the set would be in one line with this one. */
static int line(cellset set, int cell, bool vertical)
{
    return cellset_count(cellset_run(set, cell, vertical));
}

static enum urge urge_for(const struct notes *notes, int cell)
{
    enum urge strongest = NO_ROOM;
    for (int vertical = 0; vertical < 2; vertical++) {
        if (1 + line(notes->unfired | notes->open, cell, vertical) < notes->shortest)
            continue;
        int hits = line(notes->open, cell, vertical);
        enum urge urge = parity_of(cell) == notes->parity ? ON_PATTERN : OFF_PATTERN;
        if (hits > 0)
            urge = hits > 1 ? ENDS_LINE : BESIDE_HIT;
        strongest = MAX(strongest, urge);
    }
    return strongest;
}

void normal_aim(struct salvo *salvo, const struct side *side, const struct naval_params *params,
                struct rng *rng)
{
    struct notes notes = take_notes(side, params, rng);
    cellset by_urge[ENDS_LINE + 1] = {0};
    for (cellset cells = notes.unfired; cells;) {
        int cell = cellset_take(&cells);
        by_urge[urge_for(&notes, cell)] |= cellset_of(cell);
    }

    for (int urge = ENDS_LINE; urge >= NO_ROOM; urge--) {
        while (by_urge[urge] && salvo->count < salvo_due(side, params)) {
            int cell = draw_cell(by_urge[urge], rng);
            by_urge[urge] &= ~cellset_of(cell);
            salvo_add(salvo, side, params, cell);
        }
    }
}
