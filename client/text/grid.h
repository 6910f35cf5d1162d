/* A list whose cells explain themselves, so that it reads as columns or as sentences. */
#pragma once

#include "client/text/phrase.h"
#include "common/proto.h"

enum { GRID_ROWS_MOST = PAGE_ROWS, GRID_COLUMNS_MOST = 6 };

/* A zeroed grid is empty. */
struct grid {
    bool colon; /* in a sentence, the first cell names the rest */
    int count;
    int widths[GRID_COLUMNS_MOST];
    struct {
        int count;
        char cells[GRID_COLUMNS_MOST][256];
    } rows[GRID_ROWS_MOST];
};

void grid_row(struct grid *grid);
void grid_cell(struct grid *grid, const char *format, ...) PRINTF(2, 3);

/* One row: in columns if all of them fit in `width`, and otherwise as a sentence. */
struct phrase grid_line(const struct grid *grid, int row, int width);
