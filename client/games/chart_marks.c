/* Every state has a mark of its own, so that none is told by color alone. */
#include <stdlib.h>

#include "client/games/chart.h"

enum { RIPPLE_FRAMES = 4 };

struct mark {
    const char *sides; /* two characters */
    char text[4];
    enum style style;
};

static void put_mark(struct canvas *canvas, struct plot plot, int cell, struct mark mark)
{
    /* In three pieces, since a dot between spaces would be taken for a label's separator. */
    struct box box = plot_cell(plot, cell);
    canvas_put(canvas, box.row, box.column, mark.style, (char[]){mark.sides[0], '\0'});
    canvas_put(canvas, box.row, box.column + 1, mark.style, mark.text);
    canvas_put(canvas, box.row, box.column + 2, mark.style, &mark.sides[1]);
}

static void draw_sea(const struct chart *chart, struct canvas *canvas, struct plot plot, int cell)
{
    static const char *const shades[][SHADES] = {{"░░░", "▒▒▒", "▓▓▓", "███"},
                                                 {" : ", ":::", "%%%", "@@@"}};
    struct box box = plot_cell(plot, cell);
    if (cellset_has(chart->lesson, cell))
        put_mark(canvas, plot, cell, (struct mark){"{}", "·", STYLE_YELLOW});
    else if (chart->shades[cell])
        canvas_put(canvas, box.row, box.column, STYLE_BLUE,
                   shades[canvas->setting.look == LOOK_ASCII][chart->shades[cell] - 1]);
    else
        put_mark(canvas, plot, cell, (struct mark){"  ", "·", STYLE_DIM});
}

static void draw_ripple(const struct chart *chart, struct canvas *canvas, struct plot plot,
                        int center)
{
    for (int cell = 0; chart->frame <= RIPPLE_FRAMES && cell < CELLS; cell++)
        if (abs(cell_row(cell) - cell_row(center)) + abs(cell_column(cell) - cell_column(center)) ==
            chart->frame)
            put_mark(canvas, plot, cell,
                     (struct mark){"  ", "*", chart->frame <= 2 ? STYLE_ON_YELLOW : STYLE_RED});
}

static struct mark hull_mark(const struct hull *hull)
{
    switch (hull->state) {
    case HULL_GHOST:
        return (struct mark){"  ", "□", STYLE_ON_YELLOW};
    case HULL_CLASH:
        return (struct mark){"  ", "!", STYLE_ON_RED};
    case HULL_ADVISED:
        return (struct mark){"<>", "◆", STYLE_ADVICE};
    default:
        return (struct mark){"  ", {ship_letter(hull->ship)}, STYLE_REVERSE};
    }
}

static struct mark token_mark(const struct chart *chart, int cell)
{
    static const struct mark marks[TOKEN_COUNT] = {
        [TOKEN_WATER] = {.text = "~", STYLE_GREEN},
        [TOKEN_HIT] = {.text = "●", STYLE_HIT},
        [TOKEN_WRECK] = {.text = "●", STYLE_HIT},
        [TOKEN_PENDING] = {.text = "◇", STYLE_ON_YELLOW},
        [TOKEN_ADVISED] = {.text = "◆", STYLE_ADVICE},
    };
    struct mark mark = chart->letters[cell]
                           ? (struct mark){.text = {chart->letters[cell]}, STYLE_HIT}
                           : marks[chart->tokens[cell]];
    mark.sides = cellset_has(chart->advised, cell)  ? "<>"
                 : cellset_has(chart->lesson, cell) ? "{}"
                 : cellset_has(chart->latest, cell) ? "()"
                                                    : "  ";
    return mark;
}

void chart_draw_marks(const struct chart *chart, struct canvas *canvas, struct plot plot)
{
    for (int cell = 0; cell < CELLS; cell++)
        draw_sea(chart, canvas, plot, cell);
    for (cellset shots = chart->frame ? chart->latest : 0; shots;) {
        int cell = cellset_take(&shots);
        if (chart->tokens[cell] == TOKEN_WRECK)
            draw_ripple(chart, canvas, plot, cell);
    }
    for (int i = 0; i < chart->hull_count; i++)
        for (cellset cells = hull_cells(&chart->hulls[i]); cells;)
            put_mark(canvas, plot, cellset_take(&cells), hull_mark(&chart->hulls[i]));
    for (int cell = 0; cell < CELLS; cell++)
        if (chart->tokens[cell])
            put_mark(canvas, plot, cell, token_mark(chart, cell));
}
