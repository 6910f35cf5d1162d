/* The two grids. Every state has a mark of its own, so that none is told by color alone. */
#include <stdlib.h>

#include "client/games/naval.h"

enum {
    GRID_ROWS = GRID + 3, /* with its title, its letters and its ships afloat */
    FAR_COLUMN = 39,
    PANEL_COLUMN = 45,
    RIPPLE_FRAMES = 4,
};

enum { STAGE_PLACING = 1, STAGE_FIRING };

/* Where one seat's waters are drawn: `column` is the middle of its cells in column A. */
struct place {
    int seat, row, column;
};

struct mark {
    const char *sides; /* two characters */
    char text[4];
    enum style style;
};

static void put_mark(struct canvas *canvas, struct place place, int cell, struct mark mark)
{
    /* In three pieces, since a dot between spaces would be taken for a label's separator. */
    int row = place.row + 2 + cell_row(cell), column = place.column + 3 * cell_column(cell);
    canvas_put(canvas, row, column - 1, mark.style, (char[]){mark.sides[0], '\0'});
    canvas_put(canvas, row, column, mark.style, mark.text);
    canvas_put(canvas, row, column + 1, mark.style, &mark.sides[1]);
}

static void put_marks(struct canvas *canvas, struct place place, cellset cells, struct mark mark)
{
    while (cells)
        put_mark(canvas, place, cellset_take(&cells), mark);
}

static void put_spot(struct canvas *canvas, struct place place, int cell, const char *command)
{
    canvas_spot(canvas, cell,
                (struct box){place.row + 2 + cell_row(cell),
                             place.column + 3 * cell_column(cell) - 1, 1, 3},
                command);
}

static void draw_frame(struct canvas *canvas, struct place place, const char *title)
{
    canvas_fit(canvas, place.row, place.column, 3 * GRID - 1, STYLE_BOLD, title);
    for (int i = 0; i < GRID; i++) {
        canvas_put(canvas, place.row + 1, place.column + 3 * i, STYLE_PLAIN,
                   phrase_of("%c", 'A' + i).text);
        canvas_put(canvas, place.row + 2 + i, place.column - 4, STYLE_PLAIN,
                   phrase_of("%2d", i + 1).text);
    }
    put_marks(canvas, place, ALL_CELLS, (struct mark){"  ", "·", STYLE_DIM});
}

static void draw_fleet(struct canvas *canvas, struct place place, const struct fleet *fleet,
                       const struct naval_params *params)
{
    for (int i = 0; i < fleet->count; i++)
        put_marks(canvas, place, ship_cells(fleet->ships[i], params->sizes[i]),
                  (struct mark){"  ", {ship_letter(i)}, STYLE_REVERSE});
}

static void draw_afloat(const struct board *board, struct canvas *canvas, struct place place,
                        int placed)
{
    const struct side *shooter = naval_side(board, other_seat(place.seat));
    int row = place.row + GRID + 2, column = place.column;
    for (int ship = 0; ship < SHIPS; ship++) {
        bool sunk = side_has_sunk(shooter, ship);
        enum style style = sunk ? STYLE_DIM : STYLE_PLAIN;
        int size = naval_params(board)->sizes[ship];
        canvas_put(canvas, row, column, style, phrase_of("%c", ship_letter(ship)).text);
        canvas_repeat(canvas, row, column + 1, size, style, sunk ? "-" : ship < placed ? "■" : "□");
        column += size + 3;
    }
}

/* A hit gets its ship's letter once the player may know that the whole ship is gone. */
static struct mark shot_mark(const struct board *board, int owner, struct shot shot)
{
    if (shot.result == SHOT_WATER)
        return (struct mark){"  ", "~", STYLE_GREEN};

    int ship = shot.result - SHOT_SUNK;
    if (ship < 0) {
        ship = fleet_ship_at(&naval_side(board, owner)->fleet, naval_params(board), shot.cell);
        if (ship < 0 || ((!board->view.over || board->mode == BOARD_REPLAY) &&
                         !side_has_sunk(naval_side(board, other_seat(owner)), ship)))
            return (struct mark){"  ", "●", STYLE_HIT};
    }
    return (struct mark){"  ", {(char)('a' + ship)}, STYLE_HIT};
}

static void draw_ripple(struct canvas *canvas, struct place place, int center, cellset calm)
{
    int radius = canvas->setting.frame;
    while (radius > 0 && radius <= RIPPLE_FRAMES && calm) {
        int cell = cellset_take(&calm), rows = abs(cell_row(cell) - cell_row(center));
        if (rows + abs(cell_column(cell) - cell_column(center)) == radius)
            put_mark(canvas, place, cell,
                     (struct mark){"  ", "*", radius <= 2 ? STYLE_ON_YELLOW : STYLE_RED});
    }
}

static void draw_shots(const struct board *board, struct canvas *canvas, struct place place)
{
    int seat = other_seat(place.seat), latest = naval_last_salvo(board, seat);
    const struct side *shooter = naval_side(board, seat);
    bool fired_last = (board_moves(board) + 1) % SEATS == seat;
    cellset calm = ALL_CELLS & ~side_fired(shooter) &
                   ~fleet_cells(&naval_side(board, place.seat)->fleet, naval_params(board));

    for (int i = 0; i < shooter->shot_count; i++) {
        struct mark mark = shot_mark(board, place.seat, shooter->shots[i]);
        if (i >= latest)
            mark.sides = "()";
        if (i >= latest && fired_last && shooter->shots[i].result >= SHOT_SUNK)
            draw_ripple(canvas, place, shooter->shots[i].cell, calm);
        put_mark(canvas, place, shooter->shots[i].cell, mark);
    }
}

static void draw_waters(const struct board *board, struct canvas *canvas, struct place place)
{
    const struct fleet *fleet = &naval_side(board, place.seat)->fleet;
    struct phrase title = board_is_mine(board, place.seat)
                              ? phrase_of(_("Your fleet"))
                              : phrase_of(fleet->count ? _("%s's fleet") : _("%s's waters"),
                                          board_name(board, place.seat));
    draw_frame(canvas, place, title.text);
    draw_fleet(canvas, place, fleet, naval_params(board));
    draw_shots(board, canvas, place);
    draw_afloat(board, canvas, place, SHIPS);
}

/* Shades run from the least to the most likely cell, or an open sea would all look alike. */
static void draw_chances(const struct board *board, struct canvas *canvas, struct place place)
{
    enum { SHADES = 4 };
    static const char *const shades[][SHADES] = {{"░░░", "▒▒▒", "▓▓▓", "███"},
                                                 {" : ", ":::", "%%%", "@@@"}};
    const uint8_t *chances = board->naval.advice.chances;
    cellset open = ALL_CELLS & ~side_fired(naval_side(board, board_near(board)));
    int least = UINT8_MAX, most = 0;
    for (cellset rest = open; rest;) {
        int chance = chances[cellset_take(&rest)];
        least = MIN(least, chance);
        most = MAX(most, chance);
    }

    while (open) {
        int cell = cellset_take(&open);
        int shade = MIN(SHADES, (chances[cell] - least) * (SHADES + 1) / MAX(most - least, 1));
        if (shade > 0)
            canvas_put(canvas, place.row + 2 + cell_row(cell),
                       place.column + 3 * cell_column(cell) - 1, STYLE_BLUE,
                       shades[canvas->setting.look == LOOK_ASCII][shade - 1]);
    }
}

static void draw_aim(const struct board *board, struct canvas *canvas, struct place place)
{
    const struct salvo *pending = &board->naval.draft.salvo,
                       *suggested = &board->naval.suggested.salvo;
    if (board->has_advice)
        draw_chances(board, canvas, place);

    for (int cell = 0; cell < CELLS; cell++) {
        const char *sides = board->has_advice && salvo_has(suggested, cell) ? "<>" : "  ";
        if (salvo_has(pending, cell))
            put_mark(canvas, place, cell, (struct mark){sides, "◇", STYLE_ON_YELLOW});
        else if (*sides == '<')
            put_mark(canvas, place, cell, (struct mark){sides, "◆", STYLE_ADVICE});

        if (board_is_played(board) && !board->view.over)
            put_spot(
                canvas, place, cell,
                phrase_of("%s %s", salvo_has(pending, cell) ? "undo" : "fire", cell_name(cell).text)
                    .text);
    }
    canvas->stage = STAGE_FIRING;
    canvas->home = cell_at(GRID / 2 - 1, GRID / 2 - 1);
}

/* As much of the next ship as is on the grid, and whether it could lie there. */
static void draw_ghost(const struct board *board, struct canvas *canvas, struct place place,
                       struct ship ghost)
{
    struct fleet fleet = board->naval.draft.fleet;
    int size = naval_params(board)->sizes[fleet.count];
    int room = GRID - (ghost.vertical ? cell_row(ghost.head) : cell_column(ghost.head));
    bool fits = !fleet_add(&fleet, naval_params(board), ghost);
    put_marks(canvas, place, ship_cells(ghost, MIN(size, room)),
              fits ? (struct mark){"  ", "□", STYLE_ON_YELLOW}
                   : (struct mark){"  ", "!", STYLE_ON_RED});
}

static void draw_help(struct canvas *canvas, int row, const char *what, const char *effect)
{
    enum { EFFECT_COLUMN = PANEL_COLUMN + 14 };
    canvas_put(canvas, row, PANEL_COLUMN, STYLE_PLAIN, what);
    canvas_put(canvas, row, EFFECT_COLUMN, STYLE_DIM, effect);
}

static void draw_panel(const struct board *board, struct canvas *canvas, struct ship ghost)
{
    if (board->naval.draft.fleet.count == SHIPS) {
        canvas_put(canvas, 2, PANEL_COLUMN, STYLE_BOLD, _("Your fleet is complete"));
        draw_help(canvas, 4, phrase_of(_("`ready`")).text, _("start the battle"));
        draw_help(canvas, 5, phrase_of(_("`undo`")).text, _("take one back"));
        return;
    }

    canvas_put(canvas, 2, PANEL_COLUMN, STYLE_BOLD, naval_next_ship(board).text);
    int row = 4;
    if (canvas->setting.pinned) {
        draw_help(canvas, row++, canvas->setting.mouse ? _("click, Enter") : _("Enter"),
                  _("put it down"));
        draw_help(canvas, row++, _("arrows"), _("move it"));
        draw_help(canvas, row++, _("space"), _("turn it"));
        row++;
    }
    struct phrase example =
        phrase_of(_("`place %s %c`"), cell_name(ghost.head).text, ghost.vertical ? 'v' : 'h');
    draw_help(canvas, row++, example.text,
              canvas->setting.pinned ? _("or type it") : _("h east, v south"));
    draw_help(canvas, row++, phrase_of(_("`random`")).text, _("place the rest"));
    draw_help(canvas, row++, phrase_of(_("`undo`")).text, _("take one back"));
    draw_help(canvas, row, phrase_of(_("`go`")).text, _("random, and start"));
}

static void draw_placing(const struct board *board, struct canvas *canvas, struct place place)
{
    const struct naval_board *naval = &board->naval;
    const struct fleet *fleet = &naval->draft.fleet;
    int focus = canvas->setting.focus, next = fleet->count;
    struct ship ghost = {cell_on_grid(focus) ? focus : cell_at(1, 1), naval->vertical};

    draw_frame(canvas, place, _("Your fleet"));
    draw_fleet(canvas, place, fleet, naval_params(board));
    draw_afloat(board, canvas, place, fleet->count);
    if (next < SHIPS && board->has_advice)
        put_marks(canvas, place,
                  ship_cells(naval->suggested.fleet.ships[next], naval_params(board)->sizes[next]),
                  (struct mark){"<>", "◆", STYLE_ADVICE});
    /* Just after a ship is put down the cursor is still on it, and that is no mistake. */
    if (next < SHIPS && canvas->setting.aiming && cell_on_grid(focus) &&
        (next == 0 || fleet->ships[next - 1].head != focus))
        draw_ghost(board, canvas, place, ghost);
    for (int cell = 0; next < SHIPS && cell < CELLS; cell++)
        put_spot(canvas, place, cell,
                 phrase_of("place %s %c", cell_name(cell).text, ghost.vertical ? 'v' : 'h').text);
    if (canvas_is_wide(canvas))
        draw_panel(board, canvas, ghost);

    canvas->stage = STAGE_PLACING;
    canvas->home = cell_at(1, 1);
    canvas->aims_at_once = true;
    canvas->on_space = "rotate";
}

void naval_draw(const struct board *board, struct canvas *canvas)
{
    bool wide = canvas_is_wide(canvas);
    struct place near = {board_near(board), 0, wide ? 6 : 4};
    struct place far = {other_seat(near.seat), wide ? 0 : GRID_ROWS + 1,
                        near.column + (wide ? FAR_COLUMN : 0)};
    if (naval_placing(board)) {
        draw_placing(board, canvas, near);
        return;
    }
    draw_waters(board, canvas, near);
    draw_waters(board, canvas, far);
    draw_aim(board, canvas, far);
}
