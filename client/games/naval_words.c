/* The battle in sentences. */
#include "client/games/naval.h"

enum { SHIPS_EXPLAINED = 2 };

struct phrase naval_result_word(int result)
{
    if (result >= SHOT_SUNK)
        return phrase_of(_("sunk %c"), ship_letter(result - SHOT_SUNK));
    return phrase_of("%s", result == SHOT_HIT ? _("hit") : _("water"));
}

struct phrase naval_next_ship(const struct board *board)
{
    int ship = board->naval.draft.fleet.count, size = naval_params(board)->sizes[ship];
    return phrase_of(ngettext("Ship %c, %d cell", "Ship %c, %d cells", size), ship_letter(ship),
                     size);
}

static struct phrase list_cells(const struct salvo *salvo)
{
    struct phrase cells = {0};
    for (int i = 0; i < salvo->count; i++)
        phrase_join(&cells, " ", "%s", cell_name(salvo->cells[i]).text);
    return cells;
}

static int shots_left(const struct board *board)
{
    return salvo_due(naval_side(board, board_near(board)), naval_params(board)) -
           board->naval.draft.salvo.count;
}

/* Cells that can really be fired at, so that the example works as it is typed. */
static struct phrase example_cells(const struct board *board)
{
    const struct side *side = naval_side(board, board_near(board));
    struct salvo all = board->naval.draft.salvo, fresh = {0};
    for (int i = 0; i < CELLS; i++) {
        int cell = (61 + 61 * i) % CELLS; /* visits every cell, and strews them about */
        if (!salvo_add(&all, side, naval_params(board), cell))
            fresh.cells[fresh.count++] = cell;
    }
    return list_cells(&fresh);
}

static struct phrase waiting_for(const struct board *board)
{
    int seat = board->view.may_move[0] ? 0 : 1;
    if (board->view.may_move[0] && board->view.may_move[1])
        return phrase_of(_("Both are placing ships"));
    return phrase_of(naval_firing(board) ? _("%s's turn") : _("%s is placing ships"),
                     board_name(board, seat));
}

void naval_status(const struct board *board, struct phrase *label)
{
    const struct naval_move *draft = &board->naval.draft;
    int left = shots_left(board);
    if (!board_my_turn(board)) {
        phrase_add(label, "%s", waiting_for(board).text);
    } else if (naval_placing(board) && draft->fleet.count < SHIPS) {
        phrase_styled(label, STYLE_BOLD, _("Place ship %c"), ship_letter(draft->fleet.count));
    } else if (naval_placing(board)) {
        phrase_styled(label, STYLE_BOLD, _("Ready?"));
    } else if (draft->salvo.count > 0) {
        phrase_styled(label, STYLE_BOLD, _("Your turn"));
        phrase_add(label, SEPARATOR);
        phrase_styled(label, STYLE_ON_YELLOW,
                      ngettext("%s pending", "%s pending", draft->salvo.count),
                      list_cells(&draft->salvo).text);
        phrase_join(label, SEPARATOR, ngettext("%d more", "%d more", left), left);
    } else {
        phrase_styled(label, STYLE_BOLD, _("Your turn"));
        phrase_join(label, SEPARATOR,
                    ngettext("pick or type %d cell", "pick or type %d cells", left), left);
    }
}

void naval_figures(const struct board *board, struct phrase *label)
{
    const struct side *side = naval_side(board, board_near(board));
    int salvo = naval_params(board)->salvo, salvos = (side->shot_count + salvo - 1) / salvo,
        hits = 0;
    for (int i = 0; i < side->shot_count; i++)
        hits += side->shots[i].result != SHOT_WATER;
    if (salvos == 0)
        return;
    if (board->summary.seat == WATCHER)
        phrase_join(
            label, SEPARATOR,
            ngettext("%s hit with %d of %d shot", "%s hit with %d of %d shots", side->shot_count),
            board_name(board, 0), hits, side->shot_count);
    else
        phrase_join(label, SEPARATOR,
                    ngettext("%d of your %d shot hit", "%d of your %d shots hit", side->shot_count),
                    hits, side->shot_count);
    if (salvo > 1)
        phrase_join(label, SEPARATOR, ngettext("%d salvo", "%d salvos", salvos), salvos);
}

void naval_prompt(const struct board *board, struct phrase *lines)
{
    int left = shots_left(board);
    if (!board_my_turn(board))
        phrase_line(lines, "%s.", waiting_for(board).text);
    else if (naval_placing(board) && board->naval.draft.fleet.count == SHIPS)
        phrase_line(lines, _("Your fleet is complete. Type `ready` to start, or `undo`."));
    else if (naval_placing(board) && board->naval.draft.fleet.count >= SHIPS_EXPLAINED)
        phrase_line(lines, _("%s: type its first cell, and h or v."), naval_next_ship(board).text);
    else if (naval_placing(board))
        phrase_line(lines,
                    _("%s: type `place B2 h` to run east or `place B2 v` to run south, or `go` to "
                      "leave the rest to chance."),
                    naval_next_ship(board).text);
    else
        phrase_line(lines,
                    ngettext("Your turn: %d shot. Type a cell, such as `%s`.",
                             "Your turn: %d shots. Type the cells, such as `%s`.", left),
                    left, example_cells(board).text);
}

static void tell_sinking(const struct board *board, int seat, int ship, struct phrase *lines)
{
    int size = naval_params(board)->sizes[ship];
    phrase_add(lines, "\n");
    if (board_is_mine(board, seat))
        phrase_styled(
            lines, STYLE_ON_GREEN,
            ngettext("You sink ship %c, of %d cell!", "You sink ship %c, of %d cells!", size),
            ship_letter(ship), size);
    else if (board_is_mine(board, other_seat(seat)))
        phrase_styled(lines, STYLE_ON_RED, _("%s sinks your ship %c!"), board_name(board, seat),
                      ship_letter(ship));
    else
        phrase_styled(lines, STYLE_REVERSE, _("%s sinks ship %c!"), board_name(board, seat),
                      ship_letter(ship));
}

static bool tell_salvo(const struct board *board, int seat, struct phrase *lines)
{
    const struct side *side = naval_side(board, seat);
    const struct shot *first = &side->shots[naval_last_salvo(board, seat)];
    const struct shot *end = &side->shots[side->shot_count];
    struct phrase shots = {0};
    for (const struct shot *shot = first; shot < end; shot++) {
        phrase_join(&shots, ", ", "%s ", cell_name(shot->cell).text);
        phrase_styled(&shots, shot->result == SHOT_WATER ? STYLE_GREEN : STYLE_HIT, "%s",
                      naval_result_word(shot->result).text);
    }
    if (first == end)
        return false;
    if (board_is_mine(board, seat))
        phrase_line(lines, _("You fire: %s."), shots.text);
    else
        phrase_line(lines, _("%s fires: %s."), board_name(board, seat), shots.text);

    bool sank = false;
    for (const struct shot *shot = first; shot < end; shot++) {
        if (shot->result >= SHOT_SUNK)
            tell_sinking(board, seat, shot->result - SHOT_SUNK, lines);
        sank |= shot->result >= SHOT_SUNK;
    }
    return sank;
}

bool naval_tell_moves(const struct board *board, int moves, struct phrase *lines)
{
    if (naval_side(board, 0)->shot_count > 0) {
        int last = naval_side(board, 0)->shot_count == naval_side(board, 1)->shot_count;
        if (moves > 1)
            tell_salvo(board, other_seat(last), lines);
        return tell_salvo(board, last, lines);
    }

    int seat = naval_side(board, 0)->ready ? 0 : 1;
    if (naval_firing(board))
        phrase_line(lines, _("Both fleets are ready."));
    else if (naval_side(board, seat)->ready && board_is_mine(board, seat))
        phrase_line(lines, _("Your fleet is ready."));
    else if (naval_side(board, seat)->ready)
        phrase_line(lines, _("%s's fleet is ready."), board_name(board, seat));
    return false;
}

static void tell_fleet(const struct board *board, const struct fleet *fleet, int from,
                       struct phrase *lines)
{
    for (int i = from; i < fleet->count; i++) {
        cellset cells = ship_cells(fleet->ships[i], naval_params(board)->sizes[i]);
        int first = cellset_take(&cells), last = first;
        while (cells)
            last = cellset_take(&cells);
        if (first == last)
            phrase_join(lines, " ", _("Ship %c is at %s."), ship_letter(i), cell_name(first).text);
        else
            phrase_join(lines, " ", _("Ship %c runs from %s to %s."), ship_letter(i),
                        cell_name(first).text, cell_name(last).text);
    }
}

/* Only the latest ship, until the fleet is whole: `board` reads out the others. */
void naval_tell_draft(const struct board *board, struct phrase *lines)
{
    const struct naval_move *draft = &board->naval.draft;
    if (!draft->firing && draft->fleet.count == 0)
        phrase_line(lines, _("No ship is placed."));
    else if (!draft->firing)
        tell_fleet(board, &draft->fleet, draft->fleet.count < SHIPS ? draft->fleet.count - 1 : 0,
                   lines);
    else if (draft->salvo.count == 0)
        phrase_line(lines, _("No cell is pending."));
    else
        phrase_line(lines, _("Pending: %s."), list_cells(&draft->salvo).text);
}

static struct phrase list_afloat(const struct board *board, int seat)
{
    struct phrase ships = {0};
    for (int ship = 0; ship < SHIPS; ship++)
        if (!side_has_sunk(naval_side(board, other_seat(seat)), ship))
            phrase_join(&ships, " ", "%c", ship_letter(ship));
    return phrase_of("%s %s", board_is_mine(board, seat) ? _("you") : board_name(board, seat),
                     ships.length ? ships.text : _("none"));
}

static void tell_side(const struct board *board, int seat, struct phrase *lines)
{
    const struct fleet *fleet = &naval_side(board, seat)->fleet;
    if (fleet->count == 0)
        return;
    if (board_is_mine(board, seat))
        phrase_line(lines, "%s:", _("Your fleet"));
    else
        phrase_line(lines, "%s:", phrase_of(_("%s's fleet"), board_name(board, seat)).text);
    tell_fleet(board, fleet, 0, lines);
}

void naval_tell_briefly(const struct board *board, struct phrase *lines)
{
    int near = board_near(board), far = other_seat(near);
    if (naval_side(board, 0)->shot_count > 0)
        phrase_line(lines, _("Afloat: %s; %s."), list_afloat(board, near).text,
                    list_afloat(board, far).text);
    /* `go` names no ship, so the fleet is read out once the battle begins. */
    bool ended = board->mode == BOARD_LIVE && board->view.over;
    if (ended || (naval_firing(board) && naval_side(board, 0)->shot_count == 0))
        tell_side(board, near, lines);
    if (ended)
        tell_side(board, far, lines);
}

static void tell_shots(const struct board *board, int seat, struct phrase *lines)
{
    const struct side *side = naval_side(board, seat);
    if (side->shot_count == 0)
        return;
    if (board_is_mine(board, seat))
        phrase_line(lines, _("Your shots:"));
    else
        phrase_line(lines, _("%s's shots:"), board_name(board, seat));

    for (int row = 0; row < GRID; row++) {
        struct phrase shots = {0};
        for (int column = 0; column < GRID; column++) {
            const struct shot *shot = naval_shot_at(side, cell_at(row, column));
            if (shot)
                phrase_join(&shots, ", ", "%c %s", 'A' + column,
                            naval_result_word(shot->result).text);
        }
        if (shots.length > 0)
            phrase_line(lines, _("Row %d: %s."), row + 1, shots.text);
    }
}

void naval_tell_position(const struct board *board, struct phrase *lines)
{
    int near = board_near(board), far = other_seat(near);
    if (naval_placing(board)) {
        if (board->naval.draft.fleet.count == 0)
            naval_tell_draft(board, lines);
        tell_fleet(board, &board->naval.draft.fleet, 0, lines);
        return;
    }
    if (board->mode != BOARD_REVIEW) {
        tell_side(board, near, lines);
        tell_shots(board, far, lines);
        tell_side(board, far, lines);
    }
    tell_shots(board, near, lines);
    phrase_line(lines, _("Afloat: %s; %s."), list_afloat(board, near).text,
                list_afloat(board, far).text);
    if (board_is_played(board) && board->naval.draft.salvo.count > 0)
        naval_tell_draft(board, lines);
}
