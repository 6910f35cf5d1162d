#include "client/games/naval.h"

#include <stdio.h>
#include <string.h>

#include "client/games/cells.h"

static const struct verb verbs[] = {
    [NAVAL_PLACE] = {"place colocar poner", N_("place CELL h|v"),
                     N_("put down the next ship: h runs east from the cell, v south")},
    [NAVAL_ROTATE] = {"rotate girar", N_("rotate"), N_("turn the ship under the cursor")},
    [NAVAL_RANDOM] = {"random azar aleatorio auto", N_("random"),
                      N_("place the remaining ships by chance")},
    [NAVAL_READY] = {"ready listo lista start empezar", N_("ready"), N_("hand in your fleet")},
    [NAVAL_GO] = {"go vamos ya", N_("go"), N_("place the remaining ships by chance, and start")},
    [NAVAL_FIRE] = {"fire disparar shoot attack dispara disparo tirar tiro atacar fuego",
                    N_("fire CELL..."), N_("fire at cells such as B7; the cells alone will do")},
    [NAVAL_UNDO] = {"undo deshacer", N_("undo [CELL]"), N_("take back a ship, or a pending cell")},
};

static const char legend[] =
    N_("Marks: ~ water, ● hit, c the shot that sank ship C, ( ) the last turn.");

struct cell_name cell_name(int cell)
{
    struct cell_name name;
    snprintf(name.text, sizeof name.text, "%c%u", 'A' + cell_column(cell),
             (unsigned)cell_row(cell) % GRID + 1);
    return name;
}

const char *ship_name(const struct board *board, int ship)
{
    /* TRANSLATORS: by size. One word each, all of one gender, for they share their articles. */
    static const char *const names[] = {N_("gunboat"), N_("destroyer"), N_("cruiser"),
                                        N_("battleship"), N_("carrier")};
    const int *sizes = naval_params(board)->sizes;
    bool has_twin = ship + 1 < SHIPS && sizes[ship + 1] == sizes[ship];
    return has_twin ? _("submarine") : _(names[sizes[ship] - 1]);
}

bool naval_firing(const struct board *board)
{
    return naval_side(board, 0)->ready && naval_side(board, 1)->ready;
}

bool naval_placing(const struct board *board)
{
    return board_my_turn(board) && !naval_side(board, board->summary.seat)->ready;
}

int naval_last_salvo(const struct board *board, int seat)
{
    int count = naval_side(board, seat)->shot_count, salvo = naval_params(board)->salvo;
    return count ? (count - 1) / salvo * salvo : 0;
}

const struct shot *naval_shot_at(const struct side *side, int cell)
{
    for (int i = 0; i < side->shot_count; i++)
        if (side->shots[i].cell == cell)
            return &side->shots[i];
    return NULL;
}

static struct wrecks wrecks_in(const struct board *board, int seat)
{
    const struct side *shooter = naval_side(board, other_seat(seat));
    const struct fleet *fleet = &naval_side(board, seat)->fleet;
    return fleet->count ? wrecks_of_fleet(shooter, naval_params(board), fleet)
                        : wrecks_deduce(shooter, naval_params(board));
}

/* A draft lasts through the other fleet's arrival and through a lost link, until it is handed in.
 */
static bool load(struct board *board, struct bytes state)
{
    struct naval_board *naval = &board->naval;
    int near = board_near(board), fired = naval->view.sides[near].shot_count;
    if (!naval_view_decode(&naval->view, naval_params(board), state))
        return false;
    for (int seat = 0; seat < SEATS; seat++)
        naval->wrecks[seat] = wrecks_in(board, seat);

    const struct side *side = &naval->view.sides[near];
    if (side->ready != naval->draft.firing || side->shot_count != fired || board->view.over)
        naval->draft = (struct naval_move){.firing = side->ready};
    return true;
}

static bool offers(const struct board *board, int verb)
{
    if (verb == NAVAL_UNDO)
        return naval_placing(board) || naval_params(board)->salvo > 1;
    return naval_placing(board) == (verb != NAVAL_FIRE);
}

static enum err off_grid(struct typed_cell cell, struct phrase *why)
{
    return refuse(why, ERR_OFF_GRID,
                  _("%c%d is off the grid: columns run from A to J, and rows from 1 to 10."),
                  cell.letter, cell.number);
}

static enum err misplaced(const struct board *board, struct ship ship, enum err err,
                          struct phrase *why)
{
    const struct naval_params *params = naval_params(board);
    const struct fleet *fleet = &board->naval.draft.fleet;
    int size = params->sizes[fleet->count];
    if (err == ERR_OFF_GRID)
        return refuse(why, err,
                      ship.vertical
                          ? _("Ship %c has %d cells: from %s it would cross the south edge.")
                          : _("Ship %c has %d cells: from %s it would cross the east edge."),
                      ship_letter(fleet->count), size, cell_name(ship.head).text);

    int cell = cellset_first(ship_cells(ship, size) & fleet_cells(fleet, params));
    return refuse(why, err, _("Ship %c would overlap ship %c at %s."), ship_letter(fleet->count),
                  ship_letter(fleet_ship_at(fleet, params, cell)), cell_name(cell).text);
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
    return err ? misplaced(board, ship, err, why) : ERR_NONE;
}

static enum err hand_in(const struct board *board, struct parsed *parsed, struct phrase *why)
{
    int placed = board->naval.draft.fleet.count;
    if (placed < SHIPS)
        return refuse(
            why, ERR_FLEET_INCOMPLETE,
            _("Ship %c is still to place. Place it, or type `go` to leave the rest to chance."),
            ship_letter(placed));
    *parsed = (struct parsed){PARSED_MOVE, .move = naval_move_encode(board->naval.draft)};
    return ERR_NONE;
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
        return refuse(why, ERR_USAGE, _("Type `%s` by itself."),
                      board_verb(board, input->verb).text);

    switch (input->verb) {
    case NAVAL_ROTATE:
        board->naval.vertical = !board->naval.vertical;
        parsed->kind = PARSED_QUIET;
        return ERR_NONE;
    case NAVAL_UNDO:
        board->has_advice = false; /* the advice was for the ships still to place */
        return fleet->count-- > 0 ? ERR_NONE : ERR_NOTHING_TO_UNDO;
    case NAVAL_READY:
        return hand_in(board, parsed, why);
    default:
        fleet_complete(fleet, naval_params(board), input->rng);
        return input->verb == NAVAL_GO ? hand_in(board, parsed, why) : ERR_NONE;
    }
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
                      naval_result_word(naval_shot_at(side, cell)->result).text);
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

static enum err fire(struct board *board, const char *text, struct parsed *parsed,
                     struct phrase *why)
{
    struct typed_cell cells[TYPED_CELLS_MOST];
    int count = cells_read(text, cells);
    if (count == CELLS_OR_RANGE && naval_params(board)->salvo > 1)
        return refuse(why, ERR_USAGE,
                      _("That could mean two cells or three. Name each, with spaces between."));
    if (count < 1)
        return refuse(why, ERR_USAGE, _("A cell is a letter and a number, as in `fire B7`."));
    for (int i = 0; i < count; i++) {
        enum err err = aim(board, cells[i], why);
        if (err)
            return err;
    }

    const struct naval_move *draft = &board->naval.draft;
    if (draft->salvo.count ==
        salvo_due(naval_side(board, board->summary.seat), naval_params(board)))
        *parsed = (struct parsed){PARSED_MOVE, .move = naval_move_encode(*draft)};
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

static enum err parse(struct board *board, const struct game_input *input, struct parsed *parsed,
                      struct phrase *why)
{
    const char *opponent = board_name(board, other_seat(board->summary.seat));
    parsed->kind = PARSED_DRAFT;
    if (input->verb == NO_VERB && !cells_resemble(input->rest))
        return ERR_UNKNOWN_COMMAND;
    if (naval_placing(board))
        return parse_placing(board, input, parsed, why);

    if (input->verb != NO_VERB && input->verb != NAVAL_FIRE && input->verb != NAVAL_UNDO)
        return refuse(why, ERR_FLEET_COMPLETE, _("Your fleet is handed in already."));
    if (!naval_firing(board))
        return refuse(why, ERR_STILL_PLACING, _("%s is still placing ships."), opponent);
    if (!board_my_turn(board))
        return refuse(why, ERR_NOT_YOUR_TURN, _("It is %s's turn."), opponent);
    if (input->verb == NAVAL_UNDO)
        return take_back(&board->naval.draft.salvo, input->rest, why);
    return fire(board, input->rest, parsed, why);
}

static struct move encode_draft(const struct board *board)
{
    return naval_move_encode(board->naval.draft);
}

static bool decode_whole(const struct board *board, struct naval_move *move,
                         const struct move *encoded)
{
    if (!naval_move_decode(move, encoded) || move->firing != board->naval.draft.firing)
        return false;
    for (int i = 0; i < move->salvo.count; i++)
        if (!cell_on_grid(move->salvo.cells[i]))
            return false;
    for (int i = 0; i < move->fleet.count; i++)
        if (!cell_on_grid(move->fleet.ships[i].head))
            return false;
    return move->firing ? move->salvo.count > 0 : move->fleet.count == SHIPS;
}

/* In a review, the shots that were played stand where pending ones would. */
static bool take_advice(struct board *board, const struct advice *advice, const struct move *played)
{
    struct naval_board *naval = &board->naval;
    struct naval_move suggested, mistaken = naval->draft;
    struct wire wire = wire_reader((struct bytes){advice->detail, advice->size});
    wire_naval_advice(&wire, &naval->advice);
    if (wire.failed || !decode_whole(board, &suggested, &advice->move) ||
        (played && !decode_whole(board, &mistaken, played)))
        return false;
    naval->suggested = suggested;
    naval->draft = mistaken;
    board->has_advice = true;
    return true;
}

struct phrase naval_move_words(const struct board *board, const struct naval_move *move)
{
    const struct naval_move *drafted = &board->naval.draft;
    bool live = board->mode == BOARD_LIVE;
    struct phrase words = {0};
    for (int i = 0; i < move->salvo.count; i++)
        if (!live || !salvo_has(&drafted->salvo, move->salvo.cells[i]))
            phrase_join(&words, " ", "%s", cell_name(move->salvo.cells[i]).text);
    if (drafted->fleet.count < move->fleet.count) {
        struct ship next = move->fleet.ships[drafted->fleet.count];
        phrase_add(&words, "%s %c", cell_name(next.head).text, next.vertical ? 'v' : 'h');
    }
    return words;
}

static struct phrase command(const struct board *board, const struct move *encoded)
{
    struct naval_move move;
    naval_move_decode(&move, encoded);
    struct phrase words = naval_move_words(board, &move);
    return words.length ? phrase_of("%s %s", move.firing ? "fire" : "place", words.text)
                        : phrase_of("ready");
}

static const struct draft_ui draft_ui = {encode_draft, naval_tell_draft, naval_draft_json};

static const struct coach_ui coach = {
    take_advice,        naval_explain_hint, naval_explain_moment,
    naval_explain_luck, naval_advice_json,  command,
};

#define SHIPS_UI                                                                                \
    .legend = legend, .verbs = verbs, .verb_count = COUNT(verbs),                               \
    .endings[ENDING_SUNK] = {N_("Your whole fleet is sunk."), N_("%s's whole fleet is sunk.")}, \
    .load = load, .offers = offers, .parse = parse, .draw = naval_draw, .status = naval_status, \
    .figures = naval_figures, .prompt = naval_prompt, .tell_moves = naval_tell_moves,           \
    .tell_briefly = naval_tell_briefly, .tell_position = naval_tell_position,                   \
    .view_json = naval_view_json, .draft = &draft_ui, .coach = &coach

const struct game_ui naval_ui = {
    .game = &naval_game,
    .names = "naval",
    .word = N_("naval"),
    .tagline = N_("five ships, three shots a turn"),
    .rules = N_("Combate Naval: hide five ships, of 1, 2, 3, 4 and 5 cells; they may touch. Then "
                "take turns to fire three shots at the other grid. The cells that you choose stay "
                "pending until the third, and then each is water or a hit. The shot that takes a "
                "ship's last cell names the ship. Sink all five first to win."),
    SHIPS_UI,
};

const struct game_ui classic_ui = {
    .game = &classic_game,
    .names = "classic clasico battleship",
    .word = N_("classic"),
    .tagline = N_("five ships, one shot a turn"),
    .rules = N_("Classic Battleship: hide five ships, of 2, 3, 3, 4 and 5 cells; they may touch. "
                "Then take turns to fire one shot at the other grid: it is water or a hit. The "
                "shot that takes a ship's last cell names the ship. Sink all five first to win."),
    SHIPS_UI,
};
