/* The art where a cell is three characters: a sign in the middle, and a shape round it. */
#include <stdlib.h>

#include "client/games/chart.h"

enum { LANDING_FRAMES = 4, TINT_BURNING = 160 };

struct tile {
    const char *left, *sign, *right; /* a side that is NULL is filled */
    tint ink, body;                  /* without a body, the sign lies on the sea */
};

static const struct tile tokens[TOKEN_COUNT] = {
    [TOKEN_NONE] = {"", "", "", 0, 0},
    [TOKEN_WATER] = {"", "○", "", TINT_GREEN, 0},
    [TOKEN_HIT] = {"▐", "✱", "▌", TINT_YELLOW, TINT_BURNING},
    [TOKEN_WRECK] = {"▐", "×", "▌", 203, 235},
    [TOKEN_PENDING] = {"▐", "+", "▌", TINT_BLACK, TINT_YELLOW},
    [TOKEN_ADVISED] = {"", "◆", "", TINT_WHITE, 0},
};

/* Bows point east and north. */
static struct tile hull_tile(const struct hull *hull, int cell, int frame)
{
    static const char *const fittings[SHIP_CLASSES][SHIPS] = {
        [GUNBOAT] = {"▪"},
        [DESTROYER] = {"■", "•"},
        [CRUISER] = {"•", "■", "•"},
        [BATTLESHIP] = {"•", "≡", "■", "•"},
        [CARRIER] = {"·", "·", "■", "·", "·"},
        [SUBMARINE] = {"·", "●", "·"},
    };
    bool vertical = hull->at.vertical;
    int along = (cell - hull->at.head) / (vertical ? GRID : 1);
    int part = vertical ? hull->size - 1 - along : along;
    bool bow = part == hull->size - 1;
    struct tile tile = {.sign = fittings[hull->class][part], .ink = 238, hull_tint(hull, frame)};
    if (hull->state == HULL_CLASH)
        tile.sign = "!";
    if (vertical && hull->size > 1) {
        tile.left = bow ? "▗" : "▐";
        tile.right = bow ? "▖" : "▌";
    } else {
        tile.left = part == 0 ? "▐" : NULL;
        tile.right = bow ? "▶" : NULL;
    }
    return tile;
}

static struct tile tile_of(const struct chart *chart, int cell)
{
    enum token token = chart->tokens[cell];
    struct tile tile = tokens[token];
    for (const struct hull *hull = chart->hulls; hull < chart->hulls + chart->hull_count; hull++) {
        if (!cellset_has(hull_cells(hull), cell))
            continue;
        tile = hull_tile(hull, cell, chart->frame);
        if (token) {
            tile.sign = tokens[token].sign;
            tile.ink = tokens[token].ink;
        }
        if (token == TOKEN_HIT)
            tile.body = TINT_BURNING;
    }
    if (token == TOKEN_HIT && cellset_has(chart->lesson, cell))
        tile = (struct tile){.sign = tile.sign, .ink = TINT_BURNING, TINT_ORANGE};

    if (chart->frame && chart->frame <= LANDING_FRAMES && cellset_has(chart->latest, cell)) {
        static const char *const splash[LANDING_FRAMES] = {"·", "•", "●", "○"};
        static const tint blast[LANDING_FRAMES] = {TINT_WHITE, TINT_YELLOW, 214, 202};
        tile.sign = token == TOKEN_WATER ? splash[chart->frame - 1] : "✱";
        tile.ink = TINT_WHITE;
        tile.body = token == TOKEN_WATER ? 0 : blast[chart->frame - 1];
    }
    return tile;
}

/* A shot lights the sea where it lands, and one that sinks a ship sends out a wave. */
static tint ground_of(const struct chart *chart, int cell)
{
    int frame = chart->frame;
    for (cellset shots = frame ? chart->latest : 0; shots;) {
        int shot = cellset_take(&shots);
        int away =
            abs(cell_row(cell) - cell_row(shot)) + abs(cell_column(cell) - cell_column(shot));
        if (chart->tokens[shot] == TOKEN_WATER && away == 0 && frame <= LANDING_FRAMES)
            return 39;
        if (chart->tokens[shot] != TOKEN_WATER && away == 1 && (frame == 2 || frame == 3))
            return TINT_ORANGE;
        if (chart->tokens[shot] == TOKEN_WRECK && away == frame / 2 && away < 4)
            return 75;
    }
    return chart_ground(chart, cell);
}

static void put_side(struct canvas *canvas, int row, int column, const char *shape, tint body,
                     tint sea, const char *bracket)
{
    tint ground = shape ? sea : body;
    if (bracket)
        art_put(canvas, row, column, bracket, art_contrast(ground), ground);
    else
        art_put(canvas, row, column, shape ? shape : "", body, ground);
}

void chart_draw_tiles(const struct chart *chart, struct canvas *canvas, struct plot plot)
{
    static const char *const brackets[][2] = {{NULL, NULL}, {"(", ")"}, {"<", ">"}, {"[", "]"}};
    for (int cell = 0; cell < CELLS; cell++) {
        struct box box = plot_cell(plot, cell);
        struct tile tile = tile_of(chart, cell);
        tint sea = ground_of(chart, cell);
        bool aimed = cell == chart->cursor && !chart->ghost_hides_cursor;
        const char *const *round =
            brackets[aimed                               ? 3
                     : cellset_has(chart->advised, cell) ? 2
                                                         : cellset_has(chart->latest, cell)];
        if (aimed)
            sea = TINT_WHITE;
        if (aimed && !tile.body)
            tile.ink = 28;
        put_side(canvas, box.row, box.column, tile.left, tile.body, sea, round[0]);
        art_put(canvas, box.row, box.column + 1, tile.sign, tile.ink, tile.body ? tile.body : sea);
        put_side(canvas, box.row, box.column + 2, tile.right, tile.body, sea, round[1]);
    }
}
