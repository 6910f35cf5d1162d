#include "client/games/chart.h"

struct hull hull_of(const struct board *board, int ship, struct ship at)
{
    return (struct hull){HULL_AFLOAT, ship_class(board, ship), ship,
                         naval_params(board)->sizes[ship], at};
}

static struct hull *add_hull(struct chart *chart, const struct board *board, int ship,
                             struct ship at)
{
    chart->hulls[chart->hull_count] = hull_of(board, ship, at);
    return &chart->hulls[chart->hull_count++];
}

/* Only a fleet that the view shows, and of any other the wrecks that the shots prove. */
static void add_ships(struct chart *chart, const struct board *board, int seat)
{
    const struct fleet *fleet = &naval_side(board, seat)->fleet;
    for (int ship = 0; ship < SHIPS; ship++) {
        cellset wreck = board->naval.wrecks[seat].ships[ship];
        if (wreck) {
            int head = cellset_first(wreck);
            struct ship at = {head, cellset_has(wreck, head + GRID)};
            add_hull(chart, board, ship, ship < fleet->count ? fleet->ships[ship] : at)->state =
                chart->frame && wreck & chart->latest ? HULL_SINKING : HULL_SUNK;
        } else if (ship < fleet->count) {
            add_hull(chart, board, ship, fleet->ships[ship]);
        }
    }
}

/* The end of a game shows every fleet, and so what each hit was on. */
static int ship_hit(const struct board *board, int seat, struct shot shot)
{
    if (board->view.over && board->mode != BOARD_REPLAY)
        return fleet_ship_at(naval_fleet(board, seat), naval_params(board), shot.cell);
    return naval_wreck_at(board, seat, shot);
}

static void add_shots(struct chart *chart, const struct board *board, int seat)
{
    const struct side *shooter = naval_side(board, other_seat(seat));
    for (int i = 0; i < shooter->shot_count; i++) {
        struct shot shot = shooter->shots[i];
        int ship = ship_hit(board, seat, shot);
        bool burning = cellset_has(board->naval.wrecks[seat].unfinished, shot.cell);
        chart->tokens[shot.cell] = shot.result == SHOT_WATER ? TOKEN_WATER
                                   : burning                 ? TOKEN_HIT
                                                             : TOKEN_WRECK;
        if (ship >= 0)
            chart->letters[shot.cell] = (char)('a' + ship);
        if (i >= naval_last_salvo(board, other_seat(seat)))
            chart->latest |= cellset_of(shot.cell);
    }
}

/* Shades run from the least to the most likely cell, or an open sea would all look alike. */
static void add_chances(struct chart *chart, const struct board *board)
{
    const uint8_t *chances = board->naval.advice.chances;
    cellset open = naval_open_cells(board);
    int least = UINT8_MAX, most = 0;
    for (cellset rest = open; rest;) {
        int chance = chances[cellset_take(&rest)];
        least = MIN(least, chance);
        most = MAX(most, chance);
    }
    while (open) {
        int cell = cellset_take(&open);
        chart->shades[cell] =
            (uint8_t)MIN(SHADES, (chances[cell] - least) * (SHADES + 1) / MAX(most - least, 1));
    }
}

static void add_advice(struct chart *chart, const struct board *board)
{
    const struct naval_board *naval = &board->naval;
    for (int i = 0; i < naval->suggested.salvo.count; i++) {
        chart->tokens[naval->suggested.salvo.cells[i]] = TOKEN_ADVISED;
        chart->advised |= cellset_of(naval->suggested.salvo.cells[i]);
    }
    if (naval->advice.lesson.kind)
        chart->lesson = naval->advice.lesson.cells;
    add_chances(chart, board);
}

static void add_aim(struct chart *chart, const struct board *board)
{
    const struct salvo *pending = &board->naval.draft.salvo;
    if (board->has_advice)
        add_advice(chart, board);
    for (int i = 0; i < pending->count; i++)
        chart->tokens[pending->cells[i]] = TOKEN_PENDING;
}

static void add_draft(struct chart *chart, const struct board *board)
{
    struct fleet fleet = board->naval.draft.fleet;
    int next = fleet.count;
    for (int ship = 0; ship < next; ship++)
        add_hull(chart, board, ship, fleet.ships[ship]);
    if (next < SHIPS && board->has_advice)
        add_hull(chart, board, next, board->naval.suggested.fleet.ships[next])->state =
            HULL_ADVISED;
    /* Just after a ship is put down the cursor is still on it, and that is no mistake. */
    if (next == SHIPS || chart->cursor == NO_CELL ||
        (next > 0 && fleet.ships[next - 1].head == chart->cursor))
        return;

    struct ship at = {chart->cursor, board->naval.vertical};
    struct hull *ghost = add_hull(chart, board, next, at);
    ghost->state = fleet_add(&fleet, naval_params(board), at) ? HULL_CLASH : HULL_GHOST;
    chart->ghost_hides_cursor = true;
    ghost->size = MIN(ghost->size, GRID - (at.vertical ? cell_row(at.head) : cell_column(at.head)));
}

struct chart chart_of(const struct board *board, const struct canvas *canvas, int seat)
{
    const struct canvas_setting *setting = &canvas->setting;
    bool near = seat == board_near(board), placing = near && naval_placing(board);
    struct chart chart = {.cursor = NO_CELL};
    if (setting->aiming && cell_on_grid(setting->focus) && (placing || !near))
        chart.cursor = setting->focus;
    if (placing) {
        add_draft(&chart, board);
        return chart;
    }

    if (board_is_daily(board) || board_moves(board) % SEATS == seat)
        chart.frame = canvas_move_frame(canvas);
    add_shots(&chart, board, seat);
    add_ships(&chart, board, seat);
    if (!near)
        add_aim(&chart, board);
    return chart;
}

tint hull_tint(const struct hull *hull, int frame)
{
    /* No two alike, so that ships that touch stay apart. */
    static const tint decks[SHIP_CLASSES] = {
        [GUNBOAT] = 218,    [DESTROYER] = 152, [CRUISER] = 254,
        [BATTLESHIP] = 180, [CARRIER] = 247,   [SUBMARINE] = 108,
    };
    static const tint wrecks[SHIPS] = {238, 235, 239, 236, 233};
    static const tint blaze[MOVE_FRAMES] = {231, 229, 226, 214, 202, 160, 88, 52};
    switch (hull->state) {
    case HULL_AFLOAT:
        return decks[hull->class];
    case HULL_SINKING:
        return blaze[frame - 1];
    case HULL_SUNK:
        return wrecks[hull->ship];
    case HULL_GHOST:
        return TINT_YELLOW;
    case HULL_CLASH:
        return TINT_RED;
    default:
        return TINT_PINK;
    }
}

tint chart_ground(const struct chart *chart, int cell)
{
    enum { TINT_LESSON = 130 };
    static const tint shades[SHADES] = {61, 97, 133, 170};
    if (cellset_has(chart->lesson, cell))
        return TINT_LESSON;
    if (chart->shades[cell])
        return shades[chart->shades[cell] - 1];
    return (cell_row(cell) + cell_column(cell)) % 2 ? TINT_SEA : TINT_SWELL;
}
