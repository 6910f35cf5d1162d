/*
 * The art where a cell is 2 × step + 1 dots wide. It is 2 × step high, and the last of those rows
 * is for shadows, so that whatever lies in it has a middle dot.
 */
#include <stdlib.h>
#include <string.h>

#include "client/games/chart.h"

enum { SPRITE_SIZES = 3, SPRITE_ROWS = 7, TINT_SHADOW = 19, TINT_WAKE = 33 };

static const char *const sprites[TOKEN_COUNT][SPRITE_SIZES][SPRITE_ROWS + 1] = {
    [TOKEN_WATER] = {{" 0 ", "0 0", " 0 "},
                     {" 000 ", "0   0", " 000 "},
                     {" 000 ", "0   0", "0   0", "0   0", " 000 "}},
    [TOKEN_HIT] = {{"1 2 1", "12321", " 121 "},
                   {" 1 1 1 ", " 12221 ", "1234321", " 12221 ", " 1 1 1 "},
                   {"    1    ", " 1 121 1 ", "  12321  ", "123343321", "  12321  ", " 1 121 1 ",
                    "    1    "}},
    [TOKEN_WRECK] = {{"777", "757", "777"},
                     {"5 5", " 5 ", "5 5"},
                     {"5   5", " 5 5 ", "  5  ", " 5 5 ", "5   5"}},
    [TOKEN_PENDING] = {{"  3  ", "33333", "  3  "},
                       {"   3   ", "   3   ", "333 333", "   3   ", "   3   "},
                       {"   3   ", "   3   ", "  333  ", "333 333", "  333  ", "   3   ",
                        "   3   "}},
    [TOKEN_ADVISED] = {{" 444 ", "44644", " 444 "},
                       {"  4  ", " 464 ", "46664", " 464 ", "  4  "},
                       {"   4   ", "  464  ", " 46664 ", "4666664", " 46664 ", "  464  ",
                        "   4   "}},
};
static const tint sprite_tints[] = {TINT_GREEN, TINT_RED, TINT_ORANGE, TINT_YELLOW,
                                    TINT_WHITE, 160,      201,         234};

struct dot {
    int y, x;
};

static struct dot middle_of(struct plot plot, int cell)
{
    struct box box = plot_cell(plot, cell);
    return (struct dot){2 * box.row + plot.step - 1, box.column + plot.step};
}

/* What stands `along` and `across` from the middle of one of a ship's cells, or 0 for the deck. */
static tint fitting_tint(char fitting, int along, int across, int step)
{
    int half = (step - 1) / 2, reach = fitting == 'a' ? -along : along;
    bool within = abs(along) <= half && abs(across) <= half;
    switch (fitting) {
    case 'a': /* a turret that points aft */
    case 't':
        return within ? 241 : across == 0 && reach > 0 && reach <= 2 * half + 1 ? 234 : 0;
    case 'b': /* the bridge */
        if (abs(along) >= step || abs(across) > half)
            return 0;
        return along == step - 1 ? 31 : abs(along) < half && abs(across) < half ? 245 : TINT_WHITE;
    case 'f': /* a funnel */
        return !within ? 0 : abs(along) < half && abs(across) < half ? TINT_BLACK : 94;
    case 'c': /* a conning tower */
        return abs(along) < step && abs(across) <= half / 2 ? 235 : 0;
    case 'i': /* a carrier's island, beside its runway */
        if (abs(along) < step && across > half / 2)
            return TINT_WHITE;
        /* fall through */
    case 'r': /* the runway */
        return across == 0 && abs(along) <= step / 2 ? 229 : 0;
    default:
        return 0;
    }
}

/* Bows point east and north, and `along` counts from the stern. */
static void draw_rib(const struct hull *hull, struct canvas *canvas, struct plot plot, int along,
                     tint deck, bool shadow)
{
    static const char *const fittings[SHIP_CLASSES] = {
        [GUNBOAT] = "c",       [DESTROYER] = "bt",  [CRUISER] = "abt",
        [BATTLESHIP] = "afbt", [CARRIER] = "rrirr", [SUBMARINE] = " c ",
    };
    bool vertical = hull->at.vertical, slim = hull->class == SUBMARINE || hull->size < 3;
    int step = plot.step, pitch = 2 * step + !vertical, length = hull->size * pitch - vertical;
    int middle = step - vertical, to_bow = length - 1 - along;
    int half =
        MIN(step - 1 - (slim && step > 3), (2 * to_bow + (hull->class == CARRIER ? step : 1)) / 3);
    half = MIN(half, hull->class == SUBMARINE ? (along + 1) / 2 : along + MAX(1, step - 2));

    struct dot head = middle_of(plot, hull->at.head);
    for (int across = -half; across <= half; across++) {
        tint fitting = fitting_tint(fittings[hull->class][along / pitch], along % pitch - middle,
                                    across, step);
        bool rim = step > 2 && (abs(across) == half || along == 0);
        tint color = hull->state != HULL_AFLOAT ? deck : fitting ? fitting : rim ? 243 : deck;
        art_dot(canvas, head.y + shadow + (vertical ? to_bow - middle : across),
                head.x + (vertical ? across + shadow : along - middle),
                shadow ? TINT_SHADOW : color);
    }
}

void hull_draw_dots(const struct hull *hull, struct canvas *canvas, struct plot plot, int frame)
{
    int length = hull->size * (2 * plot.step + !hull->at.vertical) - hull->at.vertical;
    for (int shadow = hull->state == HULL_AFLOAT; shadow >= 0; shadow--)
        for (int along = 0; along < length; along++)
            draw_rib(hull, canvas, plot, along, hull_tint(hull, frame), shadow);
}

static void draw_token(struct canvas *canvas, struct plot plot, int cell, enum token token)
{
    const char *const *rows = sprites[token][MIN(plot.step - 2, SPRITE_SIZES - 1)];
    struct dot middle = middle_of(plot, cell);
    int height = 0, width = 0;
    for (; rows[height]; height++)
        width = (int)strlen(rows[height]);
    art_sprite(canvas, middle.y - height / 2, middle.x - width / 2, 1, rows, sprite_tints);
}

/* Rings spread from a shot: of foam from a miss, of fire from a hit, and far from a sinking. */
static void draw_landing(const struct chart *chart, struct canvas *canvas, struct plot plot,
                         int cell)
{
    static const tint foam[] = {TINT_WHITE, 195, TINT_FOAM, 75};
    static const tint fire[] = {TINT_WHITE, TINT_YELLOW, TINT_ORANGE, TINT_RED};
    struct dot middle = middle_of(plot, cell);
    enum token token = chart->tokens[cell];
    int age = (chart->frame - 1) * COUNT(foam) / MOVE_FRAMES;
    int radius = chart->frame * plot.step * (token == TOKEN_WRECK ? 2 : 1) / 5 + 1;
    art_ring(canvas, middle.y, middle.x, radius, (token == TOKEN_WATER ? foam : fire)[age]);
    for (int inner = 1; token != TOKEN_WATER && age < 2 && inner < radius; inner++)
        art_ring(canvas, middle.y, middle.x, inner, fire[2 * inner / radius]);
}

static void draw_corners(struct canvas *canvas, struct plot plot, int cell)
{
    struct box box = plot_cell(plot, cell);
    int arm = (plot.step + 2) / 2;
    for (int corner = 0; corner < 4; corner++) {
        int low = corner / 2, right = corner % 2;
        int y = 2 * box.row + low * (2 * box.height - 1), x = box.column + right * (box.width - 1);
        art_dots(canvas, (struct box){y, x - right * (arm - 1), 1, arm}, TINT_WHITE);
        art_dots(canvas, (struct box){y - low * (arm - 1), x, arm, 1}, TINT_WHITE);
    }
}

void chart_draw_dots(const struct chart *chart, struct canvas *canvas, struct plot plot)
{
    for (int cell = 0; cell < CELLS; cell++)
        art_fill(canvas, plot_cell(plot, cell),
                 cellset_has(chart->latest & ~chart->lesson, cell) ? TINT_WAKE
                                                                   : chart_ground(chart, cell));
    for (int i = 0; i < chart->hull_count; i++)
        hull_draw_dots(&chart->hulls[i], canvas, plot, chart->frame);
    for (int cell = 0; cell < CELLS; cell++) {
        if (cellset_has(chart->advised, cell))
            draw_token(canvas, plot, cell, TOKEN_ADVISED);
        if (chart->tokens[cell])
            draw_token(canvas, plot, cell, chart->tokens[cell]);
        if (cellset_has(chart->latest, cell))
            art_dot(canvas, middle_of(plot, cell).y, middle_of(plot, cell).x, TINT_WHITE);
    }
    for (cellset shots = chart->frame ? chart->latest : 0; shots;)
        draw_landing(chart, canvas, plot, cellset_take(&shots));
    if (chart->cursor != NO_CELL && !chart->ghost_hides_cursor)
        draw_corners(canvas, plot, chart->cursor);
}

void chart_draw_miniature(const struct chart *chart, struct canvas *canvas, int row, int column)
{
    static const tint tints[TOKEN_COUNT] = {
        [TOKEN_WATER] = 36, [TOKEN_HIT] = TINT_RED, [TOKEN_WRECK] = 52};
    art_fill(canvas, (struct box){row, column, GRID / 2, 2 * GRID}, TINT_SEA);
    for (int cell = 0; cell < CELLS; cell++) {
        tint color = 0;
        for (int i = 0; i < chart->hull_count; i++)
            if (cellset_has(hull_cells(&chart->hulls[i]), cell))
                color = hull_tint(&chart->hulls[i], chart->frame);
        if (chart->tokens[cell])
            color = chart->frame && cellset_has(chart->latest, cell) ? TINT_WHITE
                                                                     : tints[chart->tokens[cell]];
        art_dots(canvas,
                 (struct box){2 * row + cell_row(cell), column + 2 * cell_column(cell), 1, 2},
                 color);
    }
}
