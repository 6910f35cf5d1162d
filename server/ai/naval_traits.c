#include "server/ai/naval_traits.h"

#include <math.h>

enum { IMAGES = 8 }; /* of the grid, turned and mirrored */

static const float FADING = 0.85F;   /* what a fleet counts for, beside the one after it */
static const float REPEATED = 0.9F;  /* how often someone who repeats a ship's place does so */
static const float USUAL_USE = 0.7F; /* of each cell, assumed before any fleet is seen */

/* How a ship stands to an area, which is the cells in both a set of rows and a set of columns. */
enum test { WITHIN, NOT_WITHIN, MEETS, AVOIDS, ACROSS, DOWN };

#define FROM_TO(first, last) ((2 << (last)) - (1 << (first)))
#define ALL FROM_TO(0, 9)
#define BUT(first, last) (ALL & ~FROM_TO(first, last))

static const struct trait {
    enum naval_habit habit;
    enum test test;
    int rows, columns;
} traits[TRAITS] = {
    {HABIT_EDGE, NOT_WITHIN, FROM_TO(1, 8), FROM_TO(1, 8)},
    {HABIT_RIM, AVOIDS, FROM_TO(1, 8), FROM_TO(1, 8)},
    {HABIT_INLAND, WITHIN, FROM_TO(1, 8), FROM_TO(1, 8)},
    {HABIT_CORNER, MEETS, BUT(1, 8), BUT(1, 8)},
    {HABIT_CORNER, MEETS, BUT(2, 7), BUT(2, 7)},
    {HABIT_OUTSKIRTS, AVOIDS, FROM_TO(2, 7), FROM_TO(2, 7)},
    {HABIT_OUTSKIRTS, AVOIDS, FROM_TO(3, 6), FROM_TO(3, 6)},
    {HABIT_MIDDLE, WITHIN, FROM_TO(2, 7), FROM_TO(2, 7)},
    {HABIT_MIDDLE, MEETS, FROM_TO(3, 6), FROM_TO(3, 6)},
    {HABIT_NORTH, WITHIN, FROM_TO(0, 2), ALL},
    {HABIT_NORTH, WITHIN, FROM_TO(0, 4), ALL},
    {HABIT_NORTH, WITHIN, FROM_TO(0, 6), ALL},
    {HABIT_SOUTH, WITHIN, FROM_TO(7, 9), ALL},
    {HABIT_SOUTH, WITHIN, FROM_TO(5, 9), ALL},
    {HABIT_SOUTH, WITHIN, FROM_TO(3, 9), ALL},
    {HABIT_WEST, WITHIN, ALL, FROM_TO(0, 2)},
    {HABIT_WEST, WITHIN, ALL, FROM_TO(0, 4)},
    {HABIT_WEST, WITHIN, ALL, FROM_TO(0, 6)},
    {HABIT_EAST, WITHIN, ALL, FROM_TO(7, 9)},
    {HABIT_EAST, WITHIN, ALL, FROM_TO(5, 9)},
    {HABIT_EAST, WITHIN, ALL, FROM_TO(3, 9)},
    {HABIT_ACROSS, ACROSS, ALL, ALL},
    {HABIT_DOWN, DOWN, ALL, ALL},
};

enum naval_habit trait_habit(int trait)
{
    return traits[trait].habit;
}

static cellset area_of(const struct trait *trait)
{
    cellset area = 0;
    for (int row = 0; row < GRID; row++)
        if (trait->rows >> row & 1)
            area |= (cellset)trait->columns << cell_at(row, 0);
    return area;
}

static bool passes(enum test test, cellset area, cellset cells)
{
    switch (test) {
    case WITHIN:
        return !(cells & ~area);
    case NOT_WITHIN:
        return cells & ~area;
    case MEETS:
        return cells & area;
    case AVOIDS:
        return !(cells & area);
    case ACROSS:
        return !(cells & cells >> GRID);
    default:
        return !(cells & cells >> 1);
    }
}

void lies_list(struct lies *lies, const struct naval_params *params)
{
    cellset areas[TRAITS];
    for (int trait = 0; trait < TRAITS; trait++)
        areas[trait] = area_of(&traits[trait]);

    *lies = (struct lies){.params = params};
    for (int ship = 0; ship < SHIPS; ship++) {
        for (int lie = 0, size = params->sizes[ship]; lie < LIES; lie = lie_after(lie, size)) {
            cellset cells = lies->cells[ship][lie] = ship_cells(lie_ship(lie), size);
            for (int trait = 0; cells && trait < TRAITS; trait++)
                lies->traits[ship][lie] |= passes(traits[trait].test, areas[trait], cells) << trait;
        }
    }
}

/* The three bits of `image` mirror the rows, mirror the columns, and exchange the two. */
static int lie_in_image(struct ship ship, int size, int image)
{
    int row = cell_row(ship.head), column = cell_column(ship.head);
    if (image & 1)
        row = GRID - row - (ship.vertical ? size : 1);
    if (image & 2)
        column = GRID - column - (ship.vertical ? 1 : size);
    if (image & 4)
        return ship_lie((struct ship){cell_at(column, row), !ship.vertical}, size);
    return ship_lie((struct ship){cell_at(row, column), ship.vertical}, size);
}

static void forecast_repeats(struct style *style, const struct lies *lies,
                             const struct fleet *fleets, int count, int images)
{
    if (count == 0)
        return;
    float latest = REPEATED * (1 - FADING) / (1 - powf(FADING, (float)count)) / (float)images;
    for (int ship = 0; ship < SHIPS; ship++) {
        float *weights = style->weights[ship], part = latest;
        for (int lie = 0; lie < LIES; lie++)
            weights[lie] *= 1 - REPEATED;
        for (int i = count - 1; i >= 0; i--) {
            for (int image = 0; image < images; image++)
                weights[lie_in_image(fleets[i].ships[ship], lies->params->sizes[ship], image)] +=
                    part;
            part *= FADING;
        }
    }
}

void forecast_same_place(struct style *style, const struct lies *lies, const struct fleet *fleets,
                         int count)
{
    forecast_repeats(style, lies, fleets, count, 1);
}

void forecast_mirrored(struct style *style, const struct lies *lies, const struct fleet *fleets,
                       int count)
{
    forecast_repeats(style, lies, fleets, count, IMAGES);
}

/* How much more each cell has been used than the style would have it. */
static void measure_use(float use[CELLS], const struct style *style, const struct lies *lies,
                        const struct fleet *fleets, int count)
{
    float expected[CELLS] = {0}, seen[CELLS] = {0};
    for (int ship = 0; ship < SHIPS; ship++)
        for (int lie = 0; lie < LIES; lie++)
            for (cellset cells = lies->cells[ship][lie]; cells;)
                expected[cellset_take(&cells)] += style->weights[ship][lie];
    for (int i = 0; i < count; i++)
        for (cellset cells = fleet_cells(&fleets[i], lies->params); cells;)
            seen[cellset_take(&cells)]++;
    for (int cell = 0; cell < CELLS; cell++)
        use[cell] = (USUAL_USE + seen[cell]) / (USUAL_USE + (float)count * expected[cell]);
}

void forecast_same_waters(struct style *style, const struct lies *lies, const struct fleet *fleets,
                          int count)
{
    float use[CELLS];
    measure_use(use, style, lies, fleets, count);
    for (int cell = 0; cell < CELLS; cell++)
        use[cell] = sqrtf(use[cell]); /* a ship's cells are not separate evidence */

    for (int ship = 0; ship < SHIPS; ship++)
        for (int lie = 0; lie < LIES; lie++)
            for (cellset cells = lies->cells[ship][lie]; cells;)
                style->weights[ship][lie] *= use[cellset_take(&cells)];
    style_normalize(style);
}
