/* Cells as people type them: "B7", "7b", "b-7,c3;d9", "b7c3d9". The text is simplified already. */
#pragma once

#include "common/games/naval.h"

enum { TYPED_CELLS_MOST = 16 };

/* A cell that may be off the grid. */
struct typed_cell {
    char letter;
    int number;
};

enum direction { NO_DIRECTION, ACROSS, DOWN };

struct typed_ship {
    struct typed_cell head;
    enum direction direction;
    int size; /* 0 unless both ends were given */
};

enum { NOT_CELLS = -1, CELLS_OR_RANGE = -2 }; /* the second as in "A5-A7" */

/* How many there are, or one of those. */
int cells_read(const char *text, struct typed_cell cells[TYPED_CELLS_MOST]);

/* One cell, with or without a direction before or after it; or both ends. */
bool cells_read_ship(const char *text, struct typed_ship *ship);

/* Whether the text has a number and no word in it, so that it was probably meant for cells. */
bool cells_resemble(const char *text);

/* -1 if it is off the grid. */
int typed_cell_index(struct typed_cell cell);
