/* The course of the battle in sentences: what has just happened, and what to do next. */
#include "client/games/naval.h"

struct phrase naval_next_ship(const struct board *board)
{
    int ship = board->naval.draft.fleet.count, size = naval_params(board)->sizes[ship];
    return phrase_of(ngettext("%s, %d cell", "%s, %d cells", size),
                     phrase_of("%c%s", MARK_NOUN, ship_name(board, ship)).text, size);
}

static struct phrase salvo_words(const struct salvo *salvo)
{
    struct phrase cells = {0};
    for (int i = 0; i < salvo->count; i++)
        phrase_join(&cells, " ", "%s", cell_name(salvo->cells[i]).text);
    return cells;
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
    return salvo_words(&fresh);
}

static struct phrase waiting_for(const struct board *board)
{
    int seat = board->view.may_move[0] ? 0 : 1;
    if (board->view.may_move[0] && board->view.may_move[1])
        return phrase_of(_("Both are placing ships"));
    return phrase_of(naval_firing(board) ? _("%s's turn") : _("%s is placing ships"),
                     board_name(board, seat));
}

static void add_pending(const struct board *board, struct phrase *label)
{
    const struct salvo *salvo = &board->naval.draft.salvo;
    phrase_add(label, SEPARATOR);
    phrase_styled(label, STYLE_ON_YELLOW, ngettext("%s pending", "%s pending", salvo->count),
                  salvo_words(salvo).text);
}

void naval_status(const struct board *board, struct phrase *label)
{
    const struct naval_move *draft = &board->naval.draft;
    int left = naval_shots_left(board);
    if (!board_my_turn(board)) {
        phrase_add(label, "%s", waiting_for(board).text);
        if (draft->salvo.count > 0)
            add_pending(board, label);
        else if (board_is_played(board) && !board->summary.level && naval_firing(board))
            phrase_join(label, SEPARATOR, _("aim meanwhile"));
    } else if (naval_placing(board) && draft->fleet.count < SHIPS) {
        phrase_styled(label, STYLE_BOLD, _("Place the %s"), ship_name(board, draft->fleet.count));
    } else if (naval_placing(board)) {
        phrase_add(label, _("`ready` starts the battle"));
    } else if (draft->salvo.count > 0) {
        phrase_styled(label, STYLE_BOLD, _("Your turn"));
        add_pending(board, label);
        phrase_join(label, SEPARATOR, left ? ngettext("%d more", "%d more", left) : _("`fire`"),
                    left);
    } else {
        if (board_is_daily(board))
            phrase_styled(label, STYLE_BOLD, _("Shot %d"), board_moves(board) + 1);
        else
            phrase_styled(label, STYLE_BOLD, _("Your turn"));
        phrase_join(label, SEPARATOR,
                    ngettext("pick or type %d cell", "pick or type %d cells", left), left);
    }
}

void naval_figures(const struct board *board, struct phrase *label)
{
    const struct side *side = naval_side(board, board_near(board)), *second = naval_side(board, 1);
    int salvo = naval_params(board)->salvo, salvos = (side->shot_count + salvo - 1) / salvo;
    if (salvos == 0)
        return;
    if (board->summary.seat == WATCHER) {
        phrase_join(label, SEPARATOR, _("%s hit %d of %d, %s %d of %d"), board_name(board, 0),
                    cellset_count(hits_of(side)), side->shot_count, board_name(board, 1),
                    cellset_count(hits_of(second)), second->shot_count);
        return;
    }
    phrase_join(label, SEPARATOR,
                ngettext("%d of your %d shot hit", "%d of your %d shots hit", side->shot_count),
                cellset_count(hits_of(side)), side->shot_count);
    if (salvo > 1)
        phrase_join(label, SEPARATOR, ngettext("%d salvo", "%d salvos", salvos), salvos);
}

/* It stays under a pinned table, so it must still be true when later ships are placed. */
static void explain_placing(const struct board *board, struct phrase *lines)
{
    int size = naval_params(board)->sizes[0];
    phrase_line(lines,
                ngettext("Place your ships, starting with the %s, of %d cell.",
                         "Place your ships, starting with the %s, of %d cells.", size),
                ship_name(board, 0), size);
    phrase_join(
        lines, " ",
        _("`place B2 h` runs east, `place B2 v` runs south, and `go` leaves the rest to chance."));
}

void naval_prompt(const struct board *board, struct phrase *lines)
{
    int left = naval_shots_left(board);
    if (!board_my_turn(board))
        phrase_line(lines, "%s.", waiting_for(board).text);
    else if (naval_placing(board) && board->naval.draft.fleet.count == SHIPS)
        phrase_line(lines, _("Your fleet is complete. Type `ready` to start, or `undo`."));
    else if (naval_placing(board) && board->naval.draft.fleet.count > 0)
        phrase_line(lines, _("%s: type its first cell, and h or v."), naval_next_ship(board).text);
    else if (naval_placing(board))
        explain_placing(board, lines);
    else if (left == 0)
        naval_prompt_briefly(board, lines);
    else
        phrase_line(lines,
                    ngettext("Your turn: %d shot. Type a cell, such as `%s`.",
                             "Your turn: %d shots. Type the cells, such as `%s`.", left),
                    left, example_cells(board).text);
}

void naval_prompt_briefly(const struct board *board, struct phrase *lines)
{
    const struct salvo *aimed = &board->naval.draft.salvo;
    int left = naval_shots_left(board);
    if (left == 0)
        phrase_line(lines, _("Your turn: type `fire` for %s."), salvo_words(aimed).text);
    else if (left < naval_params(board)->salvo)
        phrase_line(lines, ngettext("Your turn: %d shot.", "Your turn: %d shots.", left), left);
    else if (board_is_daily(board))
        phrase_line(lines, "%s.", phrase_of(_("Shot %d"), board_moves(board) + 1).text);
    else
        phrase_line(lines, "%s.", _("Your turn"));
}

/* The first turns are told in full; later ones briefly, by ear or beside a picture. */
enum telling { IN_FULL, BY_EAR, BESIDE_PICTURE };

static void tell_sinking(const struct board *board, int seat, int ship, struct phrase *lines)
{
    int size = naval_params(board)->sizes[ship];
    const char *name = ship_name(board, ship);
    phrase_line(lines, "%s", "");
    if (board_is_mine(board, seat))
        phrase_styled(
            lines, STYLE_ON_GREEN,
            ngettext("You sink the %s, of %d cell!", "You sink the %s, of %d cells!", size), name,
            size);
    else if (board_is_mine(board, other_seat(seat)))
        phrase_styled(lines, STYLE_ON_RED, _("%s sinks your %s!"), board_name(board, seat), name);
    else
        phrase_styled(lines, STYLE_REVERSE, _("%s sinks the %s!"), board_name(board, seat), name);
}

/* What the picture would draw whole for the first time. */
static void tell_new_wrecks(const struct board *board, int seat, struct phrase *lines)
{
    int owner = other_seat(seat);
    struct side earlier = *naval_side(board, seat);
    if (naval_side(board, owner)->fleet.count > 0)
        return;
    earlier.shot_count = naval_last_salvo(board, seat);
    struct wrecks before = wrecks_deduce(&earlier, naval_params(board));
    for (int ship = 0; ship < SHIPS; ship++) {
        cellset cells = board->naval.wrecks[owner].ships[ship];
        if (cellset_count(cells) > 1 && !before.ships[ship])
            naval_tell_ship(board, ship, cells, lines);
    }
}

static void tell_shots(const struct board *board, int seat, struct phrase *lines)
{
    const struct side *side = naval_side(board, seat);
    const struct fleet *target = &naval_side(board, other_seat(seat))->fleet;
    struct phrase shots = {0};
    for (int i = naval_last_salvo(board, seat); i < side->shot_count; i++) {
        struct shot shot = side->shots[i];
        int ship = fleet_ship_at(target, naval_params(board), shot.cell);
        phrase_join(&shots, ", ", "%s ", cell_name(shot.cell).text);
        if (shot.result == SHOT_WATER)
            phrase_styled(&shots, STYLE_GREEN, _("water"));
        else if (shot.result >= SHOT_SUNK)
            phrase_styled(&shots, STYLE_HIT, _("sunk"));
        else if (ship >= 0 && board_is_mine(board, other_seat(seat)))
            phrase_styled(&shots, STYLE_HIT, _("hits your %s"), ship_name(board, ship));
        else
            phrase_styled(&shots, STYLE_HIT, _("hit"));
    }
    if (shots.length > 0 && board_is_mine(board, seat))
        phrase_line(lines, _("You fire: %s."), shots.text);
    else if (shots.length > 0)
        phrase_line(lines, _("%s fires: %s."), board_name(board, seat), shots.text);
}

static void tell_salvo(const struct board *board, int seat, enum telling telling,
                       struct phrase *lines)
{
    const struct side *side = naval_side(board, seat);
    bool sank = false;
    if (telling != BESIDE_PICTURE)
        tell_shots(board, seat, lines);
    for (int i = naval_last_salvo(board, seat); i < side->shot_count; i++) {
        if (side->shots[i].result >= SHOT_SUNK)
            tell_sinking(board, seat, side->shots[i].result - SHOT_SUNK, lines);
        sank |= side->shots[i].result >= SHOT_SUNK;
    }
    if (telling == BY_EAR)
        tell_new_wrecks(board, seat, lines);
    if (telling == BY_EAR && sank && !board->view.over)
        naval_tell_afloat(board, other_seat(seat), lines);
}

static void tell(const struct board *board, int moves, enum telling telling, struct phrase *lines)
{
    if (naval_side(board, 0)->shot_count > 0) {
        int last = naval_side(board, 0)->shot_count == naval_side(board, 1)->shot_count;
        if (moves > 1)
            tell_salvo(board, other_seat(last), telling, lines);
        tell_salvo(board, last, telling, lines);
        return;
    }

    int seat = naval_side(board, 0)->ready ? 0 : 1;
    if (board_is_daily(board))
        return;
    if (naval_firing(board))
        phrase_line(lines, _("Both fleets are ready."));
    else if (naval_side(board, seat)->ready && board_is_mine(board, seat))
        phrase_line(lines, _("Your fleet is ready."));
    else if (naval_side(board, seat)->ready)
        phrase_line(lines, _("%s's fleet is ready."), board_name(board, seat));
}

void naval_tell_moves(const struct board *board, int moves, struct phrase *lines)
{
    tell(board, moves, IN_FULL, lines);
}

void naval_tell_changes(const struct board *board, int moves, bool drawn, struct phrase *lines)
{
    tell(board, moves, drawn ? BESIDE_PICTURE : BY_EAR, lines);
}

/* Only the latest ship, until the fleet is whole: `board` reads out the others. */
void naval_tell_draft(const struct board *board, struct phrase *lines)
{
    const struct naval_move *draft = &board->naval.draft;
    int placed = draft->fleet.count;
    if (draft->firing && draft->salvo.count > 0)
        phrase_line(lines, _("Pending: %s."), salvo_words(&draft->salvo).text);
    else if (placed == 0)
        phrase_line(lines, draft->firing ? _("No cell is pending.") : _("No ship is placed."));
    for (int i = placed == SHIPS ? 0 : MAX(0, placed - 1); i < placed; i++)
        naval_tell_ship(board, i, ship_cells(draft->fleet.ships[i], naval_params(board)->sizes[i]),
                        lines);
}
