/* Where the two grids go in a window of any size, and what stands round them. */
#include "client/games/chart.h"
#include "client/games/clock.h"
#include "client/text/scenery.h"

enum {
    NUMBERS_WIDTH = 3,
    MARKS_APART = 39, /* from one grid of marks to the next */
    STEP_MOST = 6,
    TIGHT_ROWS = GRID + 2, /* a title with the fleet's strip in it, the letters, and the cells */
    MINIATURE_ROWS = GRID / 2,
    PANEL_WIDTH = 33,
};

enum { STAGE_PLACING = 1, STAGE_FIRING };

/* One seat's part of the table. */
struct waters {
    int seat;
    struct plot plot;
    int title_row;
    int sky;     /* the rows between the title and the letters, in which the fleet is drawn */
    bool footer; /* otherwise, whether its strip has a row under the cells */
};

struct table {
    struct waters near, far; /* while ships are placed, the panel takes the far one's place */
    enum { NEAR_WHOLE, NEAR_GLIMPSED, NEAR_LEFT_OUT } shows;
};

static struct phrase title_of(const struct board *board, int seat)
{
    if (board_is_mine(board, seat) || board_is_daily(board) || naval_fleet(board, seat)->count > 0)
        return naval_fleet_title(board, seat);
    return phrase_of(_("%s's waters"), board_name(board, seat));
}

static const char *short_title_of(const struct board *board, int seat)
{
    if (board_is_mine(board, seat))
        return _("Your fleet");
    if (board_is_daily(board))
        return _(board->ui->word);
    return board->summary.level && seat == 1 ? _("Computer") : board_name(board, seat);
}

/* Where there is little room, the clock takes the title's place. */
static void draw_title(const struct board *board, int seat, struct canvas *canvas, struct box box)
{
    enum { BOTH_WIDTH = 20 };
    struct phrase clock = clock_label(board, seat);
    int width = canvas_measure(canvas, clock.text);
    if (box.width >= BOTH_WIDTH)
        canvas_fit(canvas, box.row, box.column, box.width - width - 1, STYLE_BOLD,
                   title_of(board, seat).text);
    else if (width == 0)
        canvas_fit(canvas, box.row, box.column, box.width, STYLE_BOLD, short_title_of(board, seat));
    canvas_put(canvas, box.row, box.column + box.width - width, STYLE_PLAIN, clock.text);
}

static void draw_fleet(const struct board *board, struct canvas *canvas, struct waters waters,
                       int frame)
{
    struct plot plot = waters.plot;
    struct box title = {waters.title_row, plot.column + 1, 1, plot_width(plot.step) - 1};
    if (waters.sky) {
        int rows = MIN(waters.sky, 2 + (plot.step > 2) + (plot.step > 4));
        int overhang = plot.step == 1 ? 2 : 0;
        fleet_draw_profile(board, waters.seat, frame, canvas,
                           (struct box){plot.row - 1 - rows, plot.column - overhang, rows,
                                        plot_width(plot.step) + 2 * overhang});
    } else if (waters.footer) {
        fleet_draw_strip(board, waters.seat, canvas, plot.row + GRID, plot.column + 1, true);
    } else {
        fleet_draw_strip(board, waters.seat, canvas, title.row,
                         title.column + title.width - STRIP_WIDTH, false);
        title.column -= NUMBERS_WIDTH + 1;
        title.width += NUMBERS_WIDTH - STRIP_WIDTH;
    }
    draw_title(board, waters.seat, canvas, title);
}

static void draw_coordinates(struct canvas *canvas, struct plot plot, int cursor)
{
    bool lit = canvas_is_art(canvas) && cursor != NO_CELL;
    for (int i = 0; i < GRID; i++) {
        struct box box = plot_cell(plot, cell_at(i, i));
        canvas_put(canvas, plot.row - 1, box.column + plot.step,
                   lit && i == cell_column(cursor) ? STYLE_REVERSE : STYLE_PLAIN,
                   phrase_of("%c", 'A' + i).text);
        canvas_put(canvas, box.row + (plot.step - 1) / 2, plot.column - NUMBERS_WIDTH,
                   lit && i == cell_row(cursor) ? STYLE_REVERSE : STYLE_PLAIN,
                   phrase_of("%2d", i + 1).text);
    }
}

static void draw_waters(const struct board *board, struct canvas *canvas, struct waters waters)
{
    struct chart chart = chart_of(board, canvas, waters.seat);
    if (!canvas_is_art(canvas))
        chart_draw_marks(&chart, canvas, waters.plot);
    else if (waters.plot.step == 1)
        chart_draw_tiles(&chart, canvas, waters.plot);
    else
        chart_draw_dots(&chart, canvas, waters.plot);
    draw_coordinates(canvas, waters.plot, chart.cursor);
    draw_fleet(board, canvas, waters, chart.frame);
    canvas->own_cursors = canvas_is_art(canvas) ? CELLS : 0;
}

/* In a window with room for one grid, the player's own is only hinted at. */
static void draw_glimpse(const struct board *board, struct canvas *canvas, int rows, int column)
{
    int seat = board_near(board);
    struct box title = {0, column - NUMBERS_WIDTH, 1,
                        plot_width(1) + NUMBERS_WIDTH - STRIP_WIDTH - 1};
    draw_title(board, seat, canvas, title);
    fleet_draw_strip(board, seat, canvas, 0, column + plot_width(1) - STRIP_WIDTH, false);
    if (canvas_is_art(canvas) && rows > MINIATURE_ROWS) {
        struct chart chart = chart_of(board, canvas, seat);
        chart_draw_miniature(&chart, canvas, 1, column + plot_width(1) - STRIP_WIDTH);
    }
}

static void offer_targets(const struct board *board, struct canvas *canvas, struct plot plot)
{
    for (int cell = 0; board_takes_moves(board) && !board->view.over && cell < CELLS; cell++) {
        const char *verb = salvo_has(&board->naval.draft.salvo, cell) ? "undo" : "fire";
        canvas_spot(canvas, cell, plot_cell(plot, cell),
                    phrase_of("%s %s", verb, cell_name(cell).text).text);
    }
    canvas->stage = STAGE_FIRING;
    canvas->home = cell_at(GRID / 2 - 1, GRID / 2 - 1);
    canvas->keeps_aim = board->summary.level;
}

static void offer_berths(const struct board *board, struct canvas *canvas, struct plot plot)
{
    int placed = board->naval.draft.fleet.count;
    for (int cell = 0; placed < SHIPS && cell < CELLS; cell++)
        canvas_spot(
            canvas, cell, plot_cell(plot, cell),
            phrase_of("place %s %c", cell_name(cell).text, board->naval.vertical ? 'v' : 'h').text);
    canvas->stage = STAGE_PLACING;
    canvas->home = cell_at(1, 1);
    canvas->aims_at_once = true;
    canvas->on_space = "rotate";
    /* A game against a person may begin under someone's fingers. */
    if (placed == 0 && board->summary.level)
        canvas->on_enter = "go";
}

static void draw_help(struct canvas *canvas, struct box *panel, const char *what,
                      const char *effect)
{
    enum { EFFECT_COLUMN = 15 };
    canvas_put(canvas, panel->row, panel->column, STYLE_PLAIN, phrase_marked(what).text);
    canvas_put(canvas, panel->row++, panel->column + EFFECT_COLUMN, STYLE_DIM, effect);
}

static void draw_panel(const struct board *board, struct canvas *canvas, struct box panel)
{
    const struct canvas_setting *setting = &canvas->setting;
    bool complete = board->naval.draft.fleet.count == SHIPS;
    canvas_put(canvas, panel.row, panel.column, STYLE_BOLD,
               complete ? _("Your fleet is complete") : naval_next_ship(board).text);
    panel.row += 2;
    if (complete) {
        draw_help(canvas, &panel, _("`ready`"), _("start the battle"));
        draw_help(canvas, &panel, _("`undo`"), _("take one back"));
        draw_help(canvas, &panel, _("`random`"), _("another fleet"));
        return;
    }

    if (setting->pinned && canvas->on_enter && !setting->aiming) {
        draw_help(canvas, &panel, _("Enter"), _("random, and start"));
        draw_help(canvas, &panel, setting->mouse ? _("arrows, mouse") : _("arrows"),
                  _("place by hand"));
        panel.row += 2;
    } else if (setting->pinned) {
        draw_help(canvas, &panel, setting->mouse ? _("click, Enter") : _("Enter"),
                  _("put it down"));
        draw_help(canvas, &panel, _("arrows"), _("move it"));
        draw_help(canvas, &panel, _("space"), _("turn it"));
        panel.row++;
    }
    int head = cell_on_grid(setting->focus) ? setting->focus : cell_at(1, 1);
    draw_help(
        canvas, &panel,
        phrase_of(_("`place %s %c`"), cell_name(head).text, board->naval.vertical ? 'v' : 'h').text,
        setting->pinned ? _("or type it") : _("h east, v south"));
    draw_help(canvas, &panel, _("`random`"), _("place the rest"));
    draw_help(canvas, &panel, _("`undo`"), _("take one back"));
    draw_help(canvas, &panel, _("`go`"), _("random, and start"));
}

/* The ships that are still to be placed, beside the grid and at its scale. */
static void draw_dock(const struct board *board, struct canvas *canvas, struct plot dock)
{
    int placed = board->naval.draft.fleet.count;
    for (int ship = placed; ship < SHIPS; ship++) {
        struct hull hull = hull_of(board, ship, (struct ship){cell_at(ship, 0), false});
        struct box after = plot_cell(dock, cell_at(ship, SHIPS));
        hull_draw_dots(&hull, canvas, dock, 0);
        canvas_put(canvas, after.row + (dock.step - 1) / 2, after.column + 2,
                   ship == placed ? STYLE_BOLD : STYLE_DIM, ship_name(board, ship));
    }
}

static void draw_placing(const struct board *board, struct canvas *canvas, struct waters near,
                         struct plot beside)
{
    draw_waters(board, canvas, near);
    offer_berths(board, canvas, near.plot);
    if (beside.column == near.plot.column)
        return;
    struct box panel = {.row = beside.row,
                        MIN(beside.column + 1, canvas->setting.width - PANEL_WIDTH)};
    draw_panel(board, canvas, panel);
    beside.row += SHIPS * beside.step;
    if (beside.step > 1)
        draw_dock(board, canvas, beside);
}

static enum weather weather_of(const struct board *board)
{
    int seat = board->summary.seat, winner = board->summary.outcome.winner;
    if (board->mode != BOARD_ENDED || seat == WATCHER)
        return WEATHER_NIGHT;
    return winner == other_seat(seat) ? WEATHER_STORM : WEATHER_DAWN;
}

/* The largest cells that leave room for `grids` side by side, under a title and the letters. */
static int largest_step(const struct canvas *canvas, int grids, int rows)
{
    int step = canvas_is_art(canvas) ? STEP_MOST : 1;
    while (step > 1 && (grids * (plot_width(step) + NUMBERS_WIDTH + 1) > canvas->setting.width ||
                        GRID * step + 2 > rows))
        step--;
    return step;
}

/* With one grid, both waters are in the same place. */
static struct table side_by_side(const struct canvas *canvas, int grids, int rows)
{
    int step = largest_step(canvas, grids, rows), spare = rows - (GRID * step + 2);
    int width = plot_width(step), apart = MARKS_APART, column = canvas_is_wide(canvas) ? 5 : 3;
    struct waters waters = {.footer = !canvas_is_art(canvas) && spare > 0};
    if (canvas_is_art(canvas)) {
        int open = canvas->setting.width - grids * width;
        apart = width + MAX(NUMBERS_WIDTH + 1, MIN(open / 3 + 1, 4 + 4 * step));
        column = MAX(NUMBERS_WIDTH, (canvas->setting.width - width - (grids - 1) * apart + 2) / 2);
        waters.sky = spare < 2 ? 0 : MIN(spare, 2 + step);
    }
    waters.plot = (struct plot){waters.sky + 2, column, step};

    struct table table = {waters, waters, grids > 1 ? NEAR_WHOLE : NEAR_LEFT_OUT};
    table.far.plot.column += (grids - 1) * apart;
    return table;
}

/* The row under the last. */
static int foot_of(struct waters waters)
{
    return waters.plot.row + GRID * waters.plot.step + waters.footer;
}

static void lower(struct waters *waters, int rows)
{
    waters->title_row += rows;
    waters->plot.row += rows;
}

static struct table stacked(const struct canvas *canvas, int rows)
{
    struct table table = side_by_side(canvas, 1, canvas_is_art(canvas) ? TIGHT_ROWS : rows / 2);
    int tall = foot_of(table.near);
    lower(&table.far, tall + (rows > 2 * tall));
    table.shows = NEAR_WHOLE;
    return table;
}

static struct table glimpsed(const struct canvas *canvas, int rows)
{
    struct table table = side_by_side(canvas, 1, TIGHT_ROWS);
    bool miniature = canvas_is_art(canvas) && rows > TIGHT_ROWS + MINIATURE_ROWS;
    lower(&table.far, miniature ? 1 + MINIATURE_ROWS : 1);
    table.shows = NEAR_GLIMPSED;
    return table;
}

static struct table lay_out(const struct board *board, const struct canvas *canvas)
{
    int rows = canvas->setting.height - 1;
    if (canvas_is_wide(canvas) && !board_is_daily(board))
        return side_by_side(canvas, 2, rows);
    if (board_is_daily(board) || naval_placing(board) || rows <= TIGHT_ROWS)
        return side_by_side(canvas, 1, rows);
    return rows >= 2 * TIGHT_ROWS ? stacked(canvas, rows) : glimpsed(canvas, rows);
}

static void draw_battle(const struct board *board, struct canvas *canvas, const struct table *table)
{
    if (table->shows == NEAR_WHOLE)
        draw_waters(board, canvas, table->near);
    else if (table->shows == NEAR_GLIMPSED)
        draw_glimpse(board, canvas, table->far.title_row, table->near.plot.column);
    draw_waters(board, canvas, table->far);
    offer_targets(board, canvas, table->far.plot);
}

/* Stars over the grids, and waves to each side of them. */
static void draw_trimmings(struct canvas *canvas, const struct table *table, struct box sea)
{
    int shore = table->far.plot.column + plot_width(table->far.plot.step) + 2;
    scenery_stars(canvas, (struct box){0, 0, sea.row, sea.width});
    scenery_waves(canvas,
                  (struct box){sea.row + 1, 0, sea.height - 1, table->near.plot.column - 1});
    scenery_waves(canvas, (struct box){sea.row + 1, shore, sea.height - 1, sea.width - shore});
}

void naval_draw(const struct board *board, struct canvas *canvas)
{
    struct table table = lay_out(board, canvas);
    table.near.seat = board_near(board);
    table.far.seat = other_seat(table.near.seat);

    struct box sea = {.row = table.near.sky + 1, .width = canvas->setting.width};
    sea.height = MIN(canvas->setting.height - 1, foot_of(table.far) + 1) - sea.row;
    if (canvas_is_art(canvas)) {
        scenery_sky(canvas, sea.row, weather_of(board));
        scenery_sea(canvas, sea.row, sea.height);
    }
    if (naval_placing(board))
        draw_placing(board, canvas, table.near, table.far.plot);
    else
        draw_battle(board, canvas, &table);
    if (table.near.sky)
        draw_trimmings(canvas, &table, sea);
}
