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
