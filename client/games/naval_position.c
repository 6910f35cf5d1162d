/* The two grids in sentences: whole, or the part that is asked about. */
#include "client/games/cells.h"
#include "client/games/naval.h"

static bool has_waters(const struct board *board, int seat)
{
    return seat == 1 || !board_is_daily(board);
}

static cellset fired_at(const struct board *board, int seat)
{
    return side_fired(naval_side(board, other_seat(seat)));
}

struct phrase naval_cell_words(const struct board *board, int seat, int cell)
{
    const struct shot *shot = naval_shot_at(naval_side(board, other_seat(seat)), cell);
    int ship = fleet_ship_at(naval_fleet(board, seat), naval_params(board), cell);
    int wreck = shot ? naval_wreck_at(board, seat, *shot) : -1;
    if (wreck >= 0)
        return phrase_of(_("sunk %s"), ship_name(board, wreck));
    if (ship >= 0)
        return phrase_of(shot ? _("hit %s") : _("unhurt %s"), ship_name(board, ship));
    if (shot)
        return phrase_of(shot->result == SHOT_WATER ? _("water") : _("hit"));
    if (board_is_played(board) && !board_is_mine(board, seat) &&
        salvo_has(&board->naval.draft.salvo, cell))
        return phrase_of(_("pending"));
    return phrase_of(naval_fleet(board, seat)->count > 0 || board_is_mine(board, seat) ? _("empty")
                                                                                       : _("open"));
}

/* Each cell by its whole name, since a lone "A" is spoken as the article. */
static struct phrase list_states(const struct board *board, int seat, cellset cells)
{
    struct phrase list = {0};
    while (cells) {
        int cell = cellset_take(&cells);
        phrase_join(&list, ", ", "%s %s", cell_name(cell).text,
                    naval_cell_words(board, seat, cell).text);
    }
    return list;
}

void naval_tell_ship(const struct board *board, int ship, cellset cells, struct phrase *lines)
{
    int first = cellset_take(&cells), last = first;
    while (cells)
        last = cellset_take(&cells);
    if (first == last)
        phrase_join(lines, " ", _("The %s is at %s."), ship_name(board, ship),
                    cell_name(first).text);
    else
        phrase_join(lines, " ", _("The %s runs from %s to %s."), ship_name(board, ship),
                    cell_name(first).text, cell_name(last).text);
}

void naval_tell_afloat(const struct board *board, int seat, struct phrase *lines)
{
    struct phrase ships = {0};
    int count = 0;
    if (!has_waters(board, seat))
        return;
    for (int ship = 0; ship < SHIPS; ship++) {
        if (side_has_sunk(naval_side(board, other_seat(seat)), ship))
            continue;
        phrase_join(&ships, ", ", "%s", ship_name(board, ship));
        count++;
    }
    const char *list = count == SHIPS ? _("all five") : count ? ships.text : _("none");
    if (board_is_mine(board, seat))
        phrase_line(lines, _("Your ships afloat: %s."), list);
    else if (board_is_daily(board))
        phrase_line(lines, _("Ships afloat: %s."), list);
    else
        phrase_line(lines, _("%s's ships afloat: %s."), board_name(board, seat), list);
}

static void tell_both_afloat(const struct board *board, struct phrase *lines)
{
    naval_tell_afloat(board, board_near(board), lines);
    naval_tell_afloat(board, other_seat(board_near(board)), lines);
}

/* Of those that land in this seat's waters. */
static struct phrase shots_title(const struct board *board, int seat)
{
    return board_is_mine(board, other_seat(seat))
               ? phrase_of(_("Your shots"))
               : phrase_of(_("%s's shots"), board_name(board, other_seat(seat)));
}

static struct phrase waters_title(const struct board *board, int seat)
{
    return board_is_mine(board, seat) ? naval_fleet_title(board, seat) : shots_title(board, seat);
}

static void tell_fleet(const struct board *board, int seat, struct phrase *lines)
{
    const struct fleet *fleet = naval_fleet(board, seat);
    if (fleet->count > 0)
        phrase_line(lines, "%s:", naval_fleet_title(board, seat).text);
    for (int i = 0; i < fleet->count; i++)
        naval_tell_ship(board, i, ship_cells(fleet->ships[i], naval_params(board)->sizes[i]),
                        lines);
}

static cellset row_cells(int row)
{
    return ship_cells((struct ship){cell_at(row, 0), false}, GRID);
}

static void tell_rows(const struct board *board, int seat, struct phrase *lines)
{
    cellset fired = fired_at(board, seat);
    if (fired)
        phrase_line(lines, "%s:", shots_title(board, seat).text);
    for (int row = 0; row < GRID; row++)
        if (fired & row_cells(row))
            phrase_line(lines, _("Row %d: %s."), row + 1,
                        list_states(board, seat, fired & row_cells(row)).text);
}

void naval_tell_briefly(const struct board *board, struct phrase *lines)
{
    int near = board_near(board);
    bool ended = board->mode == BOARD_LIVE && board->view.over;
    if (fired_at(board, 1) && !ended)
        tell_both_afloat(board, lines);
    /* `go` names no ship, so the fleet is read out once the battle begins. */
    if (ended || (naval_firing(board) && !fired_at(board, other_seat(near))))
        tell_fleet(board, near, lines);
    if (ended)
        tell_fleet(board, other_seat(near), lines);
}

void naval_tell_position(const struct board *board, struct phrase *lines)
{
    int near = board_near(board), far = other_seat(near);
    if (naval_placing(board)) {
        if (board->naval.draft.fleet.count == 0)
            naval_tell_draft(board, lines);
        tell_fleet(board, near, lines);
        return;
    }
    if (!board_is_coached(board)) {
        tell_fleet(board, near, lines);
        tell_rows(board, near, lines);
        tell_fleet(board, far, lines);
    }
    tell_rows(board, far, lines);
    tell_both_afloat(board, lines);
    if (board_takes_moves(board) && board->naval.draft.salvo.count > 0)
        naval_tell_draft(board, lines);
}

/* The waters that a question is about: those being worked on, or both for a watcher. */
static bool is_in_question(const struct board *board, int seat)
{
    return board->summary.seat == WATCHER || board_is_mine(board, seat) == naval_placing(board);
}

static void answer_cells(const struct board *board, cellset cells, struct phrase *lines)
{
    for (int i = 0, seat = other_seat(board_near(board)); i < SEATS; i++, seat = other_seat(seat)) {
        if (has_waters(board, seat) && (board_is_mine(board, seat) || !naval_placing(board)))
            phrase_line(lines, "%s: %s.", waters_title(board, seat).text,
                        list_states(board, seat, cells).text);
    }
}

static void answer_line(const struct board *board, int seat, cellset line, struct phrase *lines)
{
    cellset marked = fired_at(board, seat);
    if (board_is_mine(board, seat))
        marked |= fleet_cells(naval_fleet(board, seat), naval_params(board));
    struct phrase list = list_states(board, seat, line & marked);
    phrase_line(lines, "%s: %s.", waters_title(board, seat).text,
                list.length ? list.text : _("nothing there"));
}

static cellset beside(cellset cells)
{
    cellset west_edge = ship_cells((struct ship){0, true}, GRID);
    return (cells << GRID | cells >> GRID | (cells << 1 & ~west_edge) | (cells & ~west_edge) >> 1) &
           ALL_CELLS;
}

static void answer_hits(const struct board *board, int seat, struct phrase *lines)
{
    cellset hits = board->naval.wrecks[seat].unfinished;
    cellset open = beside(hits) & ~fired_at(board, seat);
    if (board->summary.seat == WATCHER)
        phrase_line(lines, "%s:", shots_title(board, seat).text);
    phrase_join(lines, " ", hits ? _("Unfinished hits: %s.") : _("No hit is unfinished."),
                cells_words(hits, ", ").text);
    if (open)
        phrase_join(lines, " ", _("Open beside them: %s."), cells_words(open, ", ").text);
}

static void answer_fleet(const struct board *board, struct phrase *lines)
{
    int near = has_waters(board, 0) ? board_near(board) : 1;
    cellset hurt = board->naval.wrecks[near].unfinished;
    tell_fleet(board, near, lines);
    if (hurt && naval_fleet(board, near)->count > 0)
        phrase_line(lines, "%s.", list_states(board, near, hurt).text);
    if (naval_placing(board) && board->naval.draft.fleet.count == 0)
        naval_tell_draft(board, lines);
    else if (!naval_placing(board))
        naval_tell_afloat(board, near, lines);
}

/* "E5", or several cells. Empty if any is off the grid. */
static cellset read_cells(const char *text)
{
    struct typed_cell typed[TYPED_CELLS_MOST];
    cellset cells = 0;
    for (int count = cells_read(text, typed); count > 0; count--) {
        if (typed_cell_index(typed[count - 1]) < 0)
            return 0;
        cells |= cellset_of(typed_cell_index(typed[count - 1]));
    }
    return cells;
}

/* "row 5" or "5"; "column E" or "E". */
static cellset read_line(const char *text)
{
    const char *rest = skip_word(text, "row line column col fila linea columna");
    text = rest ? rest : skip_separators(text);
    if (*text >= 'a' && *text < 'a' + GRID && !*skip_separators(text + 1))
        return ship_cells((struct ship){*text - 'a', true}, GRID);
    int row = number_take(&text);
    return row >= 1 && row <= GRID && !*text ? row_cells(row - 1) : 0;
}

bool naval_answer(const struct board *board, const char *question, struct phrase *lines)
{
    cellset cells = read_cells(question), line = read_line(question);
    bool hits = words_are(question, "hits hit unfinished tocados tocado aciertos impactos");
    if (cells)
        answer_cells(board, cells, lines);
    for (int seat = SEATS - 1; seat >= 0; seat--) {
        if (line && is_in_question(board, seat))
            answer_line(board, seat, line, lines);
        if (hits && is_in_question(board, seat))
            answer_hits(board, seat, lines);
    }
    if (words_are(question, "fleet flota"))
        answer_fleet(board, lines);
    if (words_are(question, "afloat ships flote barcos"))
        tell_both_afloat(board, lines);
    return lines->length > 0;
}
