#include "client/show/grid.h"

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

static struct phrase in_columns(const struct grid *grid, int row, const int *widths)
{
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

struct phrase grid_text(const struct grid *grid, int width)
{
    int widths[GRID_COLUMNS_MOST] = {0};
    for (int column = 0; column < GRID_COLUMNS_MOST; column++) {
        for (int row = 0; row < grid->count; row++) {
            int cell = phrase_width(grid->rows[row].cells[column]);
            widths[column] = MAX(widths[column], cell);
        }
        width -= widths[column] ? widths[column] + GAP : 0;
    }

    struct phrase text = {0};
    for (int row = 0; row < grid->count; row++)
        phrase_line(&text, "%s",
                    (width >= 0 ? in_columns(grid, row, widths) : sentence(grid, row)).text);
    return text;
}
