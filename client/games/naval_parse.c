/* A typed line, made into a draft or a move. */
#include "client/games/cells.h"
#include "client/games/naval.h"

static enum err off_grid(struct typed_cell cell, struct phrase *why)
{
    return refuse(why, ERR_OFF_GRID,
                  _("%c%d is off the grid: columns run from A to J, and rows from 1 to 10."),
                  cell.letter, cell.number);
}

static enum err refuse_more_words(const struct board *board, const struct game_input *input,
                                  struct phrase *why)
{
    return refuse(why, ERR_USAGE, _("Type `%s` by itself."), board_verb(board, input->verb).text);
}

/* A script knows the ships by their letters. */
static struct phrase the_ship(const struct board *board, int ship)
{
    struct phrase words = phrase_of("%c", MARK_NOUN);
    if (board->person)
        phrase_add(&words, _("the %s"), ship_name(board, ship));
    else
        phrase_add(&words, _("ship %c"), ship_letter(ship));
    return words;
}

static enum err misplaced(const struct board *board, struct ship ship, enum err err,
                          struct phrase *why)
{
    const struct naval_params *params = naval_params(board);
    const struct fleet *fleet = &board->naval.draft.fleet;
    int size = params->sizes[fleet->count];
    if (err == ERR_OFF_GRID)
        return refuse(why, err,
                      ship.vertical ? _("%s has %d cells: from %s it would cross the south edge.")
                                    : _("%s has %d cells: from %s it would cross the east edge."),
                      the_ship(board, fleet->count).text, size, cell_name(ship.head).text);

    int cell = cellset_first(ship_cells(ship, size) & fleet_cells(fleet, params));
    return refuse(why, err, _("%s would overlap %s at %s."), the_ship(board, fleet->count).text,
                  the_ship(board, fleet_ship_at(fleet, params, cell)).text, cell_name(cell).text);
}

static enum err place(struct board *board, const char *text, struct phrase *why)
{
    struct fleet *fleet = &board->naval.draft.fleet;
    struct typed_ship typed;
    if (fleet->count == SHIPS)
        return refuse(why, ERR_FLEET_COMPLETE,
                      _("Every ship is placed. Type `ready` to start, or `undo`."));
    if (!cells_read_ship(text, &typed))
        return refuse(why, ERR_USAGE, _("Give one cell and a direction, as in `place B7 h`."));

    struct ship ship = {typed_cell_index(typed.head), typed.direction == DOWN};
    int size = naval_params(board)->sizes[fleet->count];
    if (ship.head < 0)
        return off_grid(typed.head, why);
    if (typed.size && typed.size != size)
        return refuse(why, ERR_USAGE, _("%s: those ends would make it %d."),
                      naval_next_ship(board).text, typed.size);
    if (!typed.direction && size > 1)
        return refuse(why, ERR_USAGE,
                      _("Which way? Type `%s h` to run east, or `%s v` to run south."),
                      cell_name(ship.head).text, cell_name(ship.head).text);

    enum err err = fleet_add(fleet, naval_params(board), ship);
    board->naval.by_hand = fleet->count;
    return err ? misplaced(board, ship, err, why) : ERR_NONE;
}

static enum err hand_in(const struct board *board, struct parsed *parsed, struct phrase *why)
{
    int placed = board->naval.draft.fleet.count;
    if (placed < SHIPS)
        return refuse(
            why, ERR_FLEET_INCOMPLETE,
            _("%s is still to place. Place it, or type `go` to leave the rest to chance."),
            the_ship(board, placed).text);
    *parsed = (struct parsed){PARSED_MOVE, .move = naval_move_encode(board->naval.draft)};
    return ERR_NONE;
}

/* Those placed by hand stay where they are, unless they are the whole fleet. */
static void deal_again(struct board *board, struct rng *rng)
{
    struct naval_board *naval = &board->naval;
    cellset before = fleet_cells(&naval->draft.fleet, naval_params(board));
    naval->by_hand %= SHIPS;
    do {
        naval->draft.fleet.count = naval->by_hand;
        fleet_complete(&naval->draft.fleet, naval_params(board), rng);
    } while (fleet_cells(&naval->draft.fleet, naval_params(board)) == before);
}

static enum err parse_placing(struct board *board, const struct game_input *input,
                              struct parsed *parsed, struct phrase *why)
{
    struct fleet *fleet = &board->naval.draft.fleet;
    if (input->verb == NAVAL_PLACE || input->verb == NO_VERB)
        return place(board, input->rest, why);
    if (input->verb == NAVAL_FIRE)
        return refuse(why, ERR_STILL_PLACING,
                      fleet->count == SHIPS
                          ? _("Every ship is placed. Type `ready` to start, or `undo`.")
                          : _("Place your fleet first, or type `go` to leave it to chance."));
    if (*skip_separators(input->rest))
        return refuse_more_words(board, input, why);

    switch (input->verb) {
    case NAVAL_ROTATE:
        board->naval.vertical = !board->naval.vertical;
        parsed->kind = PARSED_QUIET;
        return ERR_NONE;
    case NAVAL_UNDO:
        board->has_advice = false; /* the advice was for the ships still to place */
        board->naval.by_hand = MIN(board->naval.by_hand, fleet->count - 1);
        return fleet->count-- > 0 ? ERR_NONE : ERR_NOTHING_TO_UNDO;
    case NAVAL_READY:
        return hand_in(board, parsed, why);
    default:
        if (input->verb == NAVAL_RANDOM && board->person && fleet->count == SHIPS)
            deal_again(board, input->rng);
        fleet_complete(fleet, naval_params(board), input->rng);
        return input->verb == NAVAL_GO ? hand_in(board, parsed, why) : ERR_NONE;
    }
}

static struct phrase result_words(const struct board *board, int cell)
{
    int result = naval_shot_at(naval_side(board, board->summary.seat), cell)->result;
    if (board->person)
        return naval_cell_words(board, other_seat(board->summary.seat), cell);
    return result >= SHOT_SUNK ? phrase_of(_("sunk %c"), ship_letter(result - SHOT_SUNK))
                               : phrase_of(result == SHOT_HIT ? _("hit") : _("water"));
}

static enum err aim(struct board *board, struct typed_cell typed, struct phrase *why)
{
    const struct side *side = naval_side(board, board->summary.seat);
    int cell = typed_cell_index(typed), due = salvo_due(side, naval_params(board));
    enum err err = salvo_add(&board->naval.draft.salvo, side, naval_params(board), cell);
    switch (err) {
    case ERR_OFF_GRID:
        return off_grid(typed, why);
    case ERR_ALREADY_FIRED:
        return refuse(why, err, _("%s was already fired at: %s."), cell_name(cell).text,
                      result_words(board, cell).text);
    case ERR_ALREADY_CHOSEN:
        return refuse(why, err, _("%s is already in this salvo."), cell_name(cell).text);
    case ERR_SALVO_FULL:
        return refuse(
            why, err,
            ngettext("This turn has %d shot, so %s is one too many.",
                     "This turn has %d shots, pending ones included, so %s is one too many.", due),
            due, cell_name(cell).text);
    default:
        return err;
    }
}

static enum err aim_as_typed(struct board *board, const char *text, struct phrase *why)
{
    struct salvo *salvo = &board->naval.draft.salvo;
    struct typed_cell cells[TYPED_CELLS_MOST];
    int count = cells_read(text, cells);
    bool aimed = naval_shots_left(board) == 0; /* which only aiming ahead leaves it */
    if (count == CELLS_OR_RANGE && naval_params(board)->salvo > 1)
        return refuse(why, ERR_USAGE,
                      _("That could mean two cells or three. Name each, with spaces between."));
    if (count < !aimed)
        return refuse(why, ERR_USAGE, _("A cell is a letter and a number, as in `fire B7`."));

    if (aimed && count == salvo->count)
        salvo->count = 0;
    for (int i = 0; i < count; i++) {
        enum err err = aim(board, cells[i], why);
        if (err)
            return err;
    }
    return ERR_NONE;
}

static enum err aim_at_random(struct board *board, const struct game_input *input,
                              struct phrase *why)
{
    struct salvo *salvo = &board->naval.draft.salvo;
    if (*skip_separators(input->rest))
        return refuse_more_words(board, input, why);
    if (naval_shots_left(board) == 0)
        salvo->count = 0;
    while (naval_shots_left(board) > 0)
        salvo_add(salvo, naval_side(board, board->summary.seat), naval_params(board),
                  rng_below(input->rng, CELLS));
    return ERR_NONE;
}

static enum err take_back(struct salvo *salvo, const char *text, struct phrase *why)
{
    struct typed_cell cells[TYPED_CELLS_MOST];
    int count = cells_read(text, cells);
    if (count < 0)
        return refuse(why, ERR_USAGE, _("Type `undo`, or name a pending cell, as in `undo C3`."));
    if (count == 0)
        return salvo->count-- > 0 ? ERR_NONE : ERR_NOTHING_TO_UNDO;

    for (const struct typed_cell *typed = cells; typed < cells + count; typed++) {
        struct salvo kept = {0};
        for (int i = 0; i < salvo->count; i++)
            if (salvo->cells[i] != typed_cell_index(*typed))
                kept.cells[kept.count++] = salvo->cells[i];
        if (kept.count == salvo->count)
            return refuse(why, ERR_NOTHING_TO_UNDO, _("%c%d is not pending."), typed->letter,
                          typed->number);
        *salvo = kept;
    }
    return ERR_NONE;
}

static enum err check_turn(const struct board *board, struct phrase *why)
{
    const char *opponent = board_name(board, other_seat(board->summary.seat));
    bool may_aim_ahead = board->person && !board->summary.level && !board->view.over;
    if (board_my_turn(board) || may_aim_ahead)
        return ERR_NONE;
    return naval_firing(board)
               ? refuse(why, ERR_NOT_YOUR_TURN, _("It is %s's turn."), opponent)
               : refuse(why, ERR_STILL_PLACING, _("%s is still placing ships."), opponent);
}

enum err naval_parse(struct board *board, const struct game_input *input, struct parsed *parsed,
                     struct phrase *why)
{
    int verb = input->verb;
    bool blind = verb == NAVAL_RANDOM && board->person;
    parsed->kind = PARSED_DRAFT;
    if (verb == NO_VERB && !cells_resemble(input->rest))
        return ERR_UNKNOWN_COMMAND;
    if (naval_placing(board))
        return parse_placing(board, input, parsed, why);
    if (verb != NO_VERB && verb != NAVAL_FIRE && verb != NAVAL_UNDO && !blind)
        return refuse(why, ERR_FLEET_COMPLETE, _("Your fleet is handed in already."));

    enum err err = check_turn(board, why);
    if (err)
        return err;
    if (verb == NAVAL_UNDO)
        return take_back(&board->naval.draft.salvo, input->rest, why);
    err = blind ? aim_at_random(board, input, why) : aim_as_typed(board, input->rest, why);
    if (!err && board_my_turn(board) && naval_shots_left(board) == 0)
        *parsed = (struct parsed){PARSED_MOVE, .move = naval_move_encode(board->naval.draft)};
    return err;
}
