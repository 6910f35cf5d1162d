#include "client/text/grid.h"

#include <assert.h>

enum { GAP = 2 };

void grid_row(struct grid *grid)
{
    assert(grid->count < GRID_ROWS_MOST);
    grid->count++;
}

void grid_cell(struct grid *grid, const char *format, ...)
{
    struct phrase cell = {0};
    va_list arguments;
    va_start(arguments, format);
    phrase_vadd(&cell, format, arguments);
    va_end(arguments);

    int *count = &grid->rows[grid->count - 1].count;
    assert(*count < GRID_COLUMNS_MOST);
    TEXT_COPY(grid->rows[grid->count - 1].cells[*count], cell.text);
    int width = phrase_width(cell.text);
    grid->widths[*count] = MAX(grid->widths[*count], width);
    ++*count;
}

static struct phrase sentence(const struct grid *grid, int row)
{
    struct phrase line = {0};
    for (int column = 0; column < grid->rows[row].count; column++)
        if (*grid->rows[row].cells[column])
            phrase_join(&line, grid->colon && column == 1 ? ": " : ", ", "%s",
                        grid->rows[row].cells[column]);
    phrase_add(&line, ".");
    return line;
}

static struct phrase in_columns(const struct grid *grid, int row)
{
    const int *widths = grid->widths;
    struct phrase line = {0};
    for (int column = 0, gap = GAP; column < grid->rows[row].count; column++) {
        const char *cell = grid->rows[row].cells[column];
        if (*cell) {
            phrase_add(&line, "%*s%s", gap, "", cell);
            gap = 0;
        }
        gap += widths[column] ? widths[column] - phrase_width(cell) + GAP : 0;
    }
    return line;
}

struct phrase grid_line(const struct grid *grid, int row, int width)
{
    for (int column = 0; column < GRID_COLUMNS_MOST; column++)
        width -= grid->widths[column] ? grid->widths[column] + GAP : 0;
    return width >= 0 ? in_columns(grid, row) : sentence(grid, row);
}
