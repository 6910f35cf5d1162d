/* Written from the definitions alone, and not with the computer's own idea of each style. */
#include "tests/arena/fleets.h"

#include <string.h>

#include "server/ai/ai.h"
#include "server/ai/naval_style.h"

/* Whether a ship suits a habit, given the cells of the smaller ones. */
typedef bool habit(cellset ship, cellset earlier);

/* Evenly among the fleets that keep the habit: one ship that breaks it starts them all again. */
static struct fleet draw_with(habit *suits, const struct game *game, struct rng *rng)
{
    const struct naval_params *params = game->params;
    struct fleet fleet = {0};
    while (fleet.count < SHIPS) {
        int draw = rng_below(rng, 2 * CELLS);
        struct ship ship = {draw / 2, draw % 2};
        cellset cells = ship_cells(ship, params->sizes[fleet.count]);
        if (cells &&
            (!suits(cells, fleet_cells(&fleet, params)) || fleet_add(&fleet, params, ship)))
            fleet.count = 0;
    }
    return fleet;
}

static cellset inland(void)
{
    cellset cells = 0;
    for (int row = 1; row < GRID - 1; row++)
        cells |= ship_cells((struct ship){cell_at(row, 1), false}, GRID - 2);
    return cells;
}

static bool reaches_rim(cellset ship, UNUSED cellset earlier)
{
    return (ship & ~inland()) != 0;
}

static bool lies_on_rim(cellset ship, UNUSED cellset earlier)
{
    return !(ship & inland());
}

static bool avoids_rim(cellset ship, UNUSED cellset earlier)
{
    return !(ship & ~inland());
}

static bool keeps_apart(cellset ship, cellset earlier)
{
    return !(cellset_spread(ship) & earlier);
}

static bool huddles(cellset ship, cellset earlier)
{
    return !earlier || !keeps_apart(ship, earlier);
}

static bool keeps_north(cellset ship, UNUSED cellset earlier)
{
    return ship < cellset_of(CELLS / 2);
}

/* A habit that the computer has no name for. */
static bool keeps_to_odd_rows(cellset ship, UNUSED cellset earlier)
{
    return !(ship & ship >> GRID) && cell_row(cellset_first(ship)) % 2 == 0;
}

static struct fleet draw_uniform(const struct game *game, struct rng *rng)
{
    struct fleet fleet = {0};
    fleet_complete(&fleet, game->params, rng);
    return fleet;
}

static struct fleet draw_edge(const struct game *game, struct rng *rng)
{
    return draw_with(reaches_rim, game, rng);
}

static struct fleet draw_apart(const struct game *game, struct rng *rng)
{
    return draw_with(keeps_apart, game, rng);
}

static struct fleet draw_rim(const struct game *game, struct rng *rng)
{
    return draw_with(lies_on_rim, game, rng);
}

static struct fleet draw_inland(const struct game *game, struct rng *rng)
{
    return draw_with(avoids_rim, game, rng);
}

static struct fleet draw_packed(const struct game *game, struct rng *rng)
{
    return draw_with(huddles, game, rng);
}

static struct fleet draw_north(const struct game *game, struct rng *rng)
{
    return draw_with(keeps_north, game, rng);
}

static struct fleet draw_striped(const struct game *game, struct rng *rng)
{
    return draw_with(keeps_to_odd_rows, game, rng);
}

/* The fleet that `hard` places. */
static struct fleet draw_hidden(const struct game *game, struct rng *rng)
{
    struct position position;
    uint8_t view[VIEW_SIZE];
    position_start(&position, game, &(struct secret){0});

    struct sight sight = {game, 1, position_view(&position, 1, false, view)};
    struct move encoded = ai_move(&sight, LEVEL_HARD, rng);
    struct naval_move move;
    naval_move_decode(&move, &encoded);
    return move.fleet;
}

const struct fleet_kind *fleet_kind_find(const char *name)
{
    static const struct fleet_kind kinds[] = {
        {"uniform", draw_uniform}, {"edge", draw_edge},     {"apart", draw_apart},
        {"rim", draw_rim},         {"inland", draw_inland}, {"packed", draw_packed},
        {"north", draw_north},     {"hidden", draw_hidden}, {"striped", draw_striped},
    };
    for (int i = 0; i < COUNT(kinds); i++)
        if (strcmp(kinds[i].name, name) == 0)
            return &kinds[i];
    return NULL;
}
