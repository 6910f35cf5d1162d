/*
 * The chance that each ship meets a given box of cells, in constant time.
 *
 * Two boxes meet unless one lies wholly north, south, east or west of the other. Running totals of
 * where the ships' corners fall count those cases by inclusion and exclusion.
 */
#pragma once

#include "common/games/naval.h"

/* The lines of the grid that bound a box: its cells are in rows north to south - 1. */
struct box {
    int north, west, south, east;
};

/* Padded from SHIPS, so that the compiler does all the ships at once. */
struct meetings {
    float chances[8];
};

enum { NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST, CORNERS };

struct crowd {
    struct meetings totals[CORNERS][GRID + 1][GRID + 1];
};

static inline struct box box_between(int head, int tail)
{
    return (struct box){cell_row(head), cell_column(head), cell_row(tail) + 1,
                        cell_column(tail) + 1};
}

/* With all the cells that touch it. */
static inline struct box box_spread(struct box box)
{
    return (struct box){MAX(box.north - 1, 0), MAX(box.west - 1, 0), MIN(box.south + 1, GRID),
                        MIN(box.east + 1, GRID)};
}

/* A crowd starts as all zeros. */
static inline void crowd_add(struct crowd *crowd, int ship, struct box box, float chance)
{
    crowd->totals[NORTH_WEST][box.north][box.west].chances[ship] += chance;
    crowd->totals[NORTH_EAST][box.north][box.east].chances[ship] += chance;
    crowd->totals[SOUTH_WEST][box.south][box.west].chances[ship] += chance;
    crowd->totals[SOUTH_EAST][box.south][box.east].chances[ship] += chance;
}

static inline void meetings_add(struct meetings *sum, struct meetings more)
{
    for (int i = 0; i < COUNT(more.chances); i++)
        sum->chances[i] += more.chances[i];
}

/* Call it after the last crowd_add and before the first crowd_meetings. */
static inline void crowd_finish(struct crowd *crowd)
{
    for (int corner = 0; corner < CORNERS; corner++) {
        for (int row = 0; row < GRID; row++) {
            struct meetings *totals = crowd->totals[corner][row], along = {{0}};
            for (int column = 0; column < GRID; column++) {
                meetings_add(&along, totals[column]);
                totals[column] = along;
                if (row > 0)
                    meetings_add(&totals[column], crowd->totals[corner][row - 1][column]);
            }
        }
    }
}

static inline struct meetings crowd_meetings(const struct crowd *crowd, struct box box)
{
    struct meetings meetings;
    for (int i = 0; i < COUNT(meetings.chances); i++)
        meetings.chances[i] = crowd->totals[NORTH_WEST][box.south - 1][box.east - 1].chances[i] -
                              crowd->totals[NORTH_EAST][box.south - 1][box.west].chances[i] -
                              crowd->totals[SOUTH_WEST][box.north][box.east - 1].chances[i] +
                              crowd->totals[SOUTH_EAST][box.north][box.west].chances[i];
    return meetings;
}
