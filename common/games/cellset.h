/* The hundred cells of a grid, numbered by rows from A1 = 0 to J10 = 99, and sets of them. */
#pragma once

#include "common/base.h"

enum { GRID = 10, CELLS = GRID * GRID };

typedef unsigned __int128 cellset;

#define ALL_CELLS (((cellset)1 << CELLS) - 1)

static inline int cell_at(int row, int column)
{
    return row * GRID + column;
}

static inline int cell_row(int cell)
{
    return cell / GRID;
}

static inline int cell_column(int cell)
{
    return cell % GRID;
}

static inline bool cell_on_grid(int cell)
{
    return cell >= 0 && cell < CELLS;
}

static inline cellset cellset_of(int cell)
{
    return (cellset)1 << cell;
}

static inline bool cellset_has(cellset set, int cell)
{
    return set >> cell & 1;
}

static inline int cellset_count(cellset set)
{
    return __builtin_popcountll((uint64_t)set) + __builtin_popcountll((uint64_t)(set >> 64));
}

/* The lowest cell of a set that is not empty. */
static inline int cellset_first(cellset set)
{
    uint64_t low = (uint64_t)set;
    return low ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t)(set >> 64));
}

/* Removes the lowest cell and returns it. */
static inline int cellset_take(cellset *set)
{
    int cell = cellset_first(*set);
    *set &= *set - 1;
    return cell;
}

/* The cells, and all that share a side with them in a row, or in a column. */
static inline cellset cellset_stretch(cellset cells, bool vertical)
{
    const cellset west = ALL_CELLS / ((1 << GRID) - 1), east = west << (GRID - 1);
    if (vertical)
        return (cells | cells << GRID | cells >> GRID) & ALL_CELLS;
    return cells | (cells & ~east) << 1 | (cells & ~west) >> 1;
}

/* The cells, and all that touch them at a side or a corner. */
static inline cellset cellset_spread(cellset cells)
{
    return cellset_stretch(cellset_stretch(cells, false), true);
}

/* The cells of a set that follow on from a cell, both ways along its row or its column. */
static inline cellset cellset_run(cellset set, int cell, bool vertical)
{
    cellset run = cellset_of(cell);
    for (cellset more; (more = cellset_stretch(run, vertical) & set & ~run);)
        run |= more;
    return run & ~cellset_of(cell);
}
