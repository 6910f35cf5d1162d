/* What is to be seen in one seat's waters, and the painters that show it, each in its own way. */
#pragma once

#include "client/games/naval.h"
#include "client/text/art.h"

enum { SHADES = 4, NO_CELL = -1 };

struct hull {
    enum {
        HULL_AFLOAT,
        HULL_SINKING, /* in this animation */
        HULL_SUNK,
        HULL_GHOST, /* under the cursor, to be put down */
        HULL_CLASH, /* the same, where it cannot lie */
        HULL_ADVISED,
    } state;
    enum ship_class class;
    int ship, size;
    struct ship at;
};

enum token {
    TOKEN_NONE,
    TOKEN_WATER,
    TOKEN_HIT,
    TOKEN_WRECK, /* a hit on a ship that is gone */
    TOKEN_PENDING,
    TOKEN_ADVISED,
    TOKEN_COUNT
};

struct chart {
    int hull_count;
    struct hull hulls[SHIPS + 2];
    uint8_t tokens[CELLS];
    char letters[CELLS];   /* of the ship that was hit there, once that is no secret */
    uint8_t shades[CELLS]; /* the coach's, up to SHADES */
    cellset latest;        /* the last salvo */
    cellset advised, lesson;
    int cursor;
    bool ghost_hides_cursor;
    int frame; /* of the last salvo's landing, or 0 */
};

/* Where a chart goes: its first cell, and the rows in a cell. */
struct plot {
    int row, column, step;
};

static inline int plot_width(int step)
{
    return GRID * (2 * step + 1);
}

static inline struct box plot_cell(struct plot plot, int cell)
{
    int width = 2 * plot.step + 1;
    return (struct box){plot.row + plot.step * cell_row(cell),
                        plot.column + width * cell_column(cell), plot.step, width};
}

static inline cellset hull_cells(const struct hull *hull)
{
    return ship_cells(hull->at, hull->size);
}

struct hull hull_of(const struct board *board, int ship, struct ship at);
struct chart chart_of(const struct board *board, const struct canvas *canvas, int seat);

/* In the art: a hull's deck, and the sea in a cell. */
tint hull_tint(const struct hull *hull, int frame);
tint chart_ground(const struct chart *chart, int cell);

/* chart_marks.c: characters in the theme's colors, at step 1. */
void chart_draw_marks(const struct chart *chart, struct canvas *canvas, struct plot plot);

/* chart_tiles.c: the art at step 1. */
void chart_draw_tiles(const struct chart *chart, struct canvas *canvas, struct plot plot);

/* chart_dots.c: the art at larger steps, and a miniature with one dot for a cell. */
void chart_draw_dots(const struct chart *chart, struct canvas *canvas, struct plot plot);
void hull_draw_dots(const struct hull *hull, struct canvas *canvas, struct plot plot, int frame);
void chart_draw_miniature(const struct chart *chart, struct canvas *canvas, int row, int column);

/* chart_fleet.c: the five ships side by side, in one row of marks or on the horizon. */
enum { STRIP_WIDTH = 21 };
void fleet_draw_strip(const struct board *board, int seat, struct canvas *canvas, int row,
                      int column, bool lettered);
void fleet_draw_profile(const struct board *board, int seat, int frame, struct canvas *canvas,
                        struct box box);
