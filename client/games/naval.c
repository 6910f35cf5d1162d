#include "client/games/naval.h"

static const struct verb verbs[] = {
    [NAVAL_FIRE] = {"fire disparar shoot attack dispara disparo tirar tiro atacar fuego",
                    N_("fire CELL..."), N_("fire at cells such as B7; the cells alone will do")},
    [NAVAL_PLACE] = {"place colocar poner", N_("place CELL h|v"),
                     N_("put down the next ship: h runs east from the cell, v south")},
    [NAVAL_ROTATE] = {"rotate girar", N_("rotate"), N_("turn the ship under the cursor")},
    [NAVAL_RANDOM] = {"random azar aleatorio auto", N_("random"),
                      N_("leave the remaining ships, or shots, to chance")},
    [NAVAL_READY] = {"ready listo lista start empezar", N_("ready"), N_("hand in your fleet")},
    [NAVAL_GO] = {"go vamos ya", N_("go"), N_("place the remaining ships by chance, and start")},
    [NAVAL_UNDO] = {"undo deshacer", N_("undo [CELL]"), N_("take back a ship, or a pending cell")},
};

static const char legend[] = N_("Marks: ~ water, ● hit, a letter a sunk ship, ( ) the last turn.");

static struct wrecks wrecks_in(const struct board *board, int seat)
{
    const struct side *shooter = naval_side(board, other_seat(seat));
    const struct fleet *fleet = &naval_side(board, seat)->fleet;
    return fleet->count ? wrecks_of_fleet(shooter, naval_params(board), fleet)
                        : wrecks_deduce(shooter, naval_params(board));
}

/* A draft outlasts the other fleet's arrival and a lost link, until it is handed in. */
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
    if (verb == NAVAL_UNDO && !naval_placing(board))
        return naval_params(board)->salvo > 1 || board->naval.draft.salvo.count > 0;
    return verb == NAVAL_RANDOM || naval_placing(board) == (verb != NAVAL_FIRE);
}

static struct move encode_draft(const struct board *board)
{
    return naval_move_encode(board->naval.draft);
}

static struct move finish_fleet(const struct board *board, struct rng *rng)
{
    struct naval_move draft = board->naval.draft;
    fleet_complete(&draft.fleet, naval_params(board), rng);
    return naval_move_encode(draft);
}

/* The first move is the fleet, where there is one to place. */
static int shots(const struct game *game, int moves)
{
    const struct naval_params *params = game->params;
    return MIN(CELLS, params->salvo * (game == &daily_game ? moves : moves - 1));
}

static const struct draft_ui draft_ui = {encode_draft, finish_fleet, naval_tell_draft,
                                         naval_draft_json};

static const struct brief_ui brief = {
    naval_tell_changes,
    naval_prompt_briefly,
    naval_answer,
    N_("hits last row column fleet afloat"),
    N_("You can ask `board E5`, `board row 5`, `board column E`, `board hits`, `board last`, "
       "`board fleet` or `board afloat`."),
};

#define SHIPS_UI                                                                                \
    .legend = legend, .verbs = verbs, .verb_count = COUNT(verbs),                               \
    .endings[ENDING_SUNK] = {N_("Your whole fleet is sunk."), N_("%s's whole fleet is sunk.")}, \
    .load = load, .offers = offers, .parse = naval_parse, .draw = naval_draw,                   \
    .status = naval_status, .figures = naval_figures, .prompt = naval_prompt,                   \
    .tell_moves = naval_tell_moves, .tell_briefly = naval_tell_briefly,                         \
    .tell_position = naval_tell_position, .view_json = naval_view_json, .brief = &brief,        \
    .shots = shots, .draft = &draft_ui, .coach = &naval_coach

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
                "Take turns to fire one shot at the other grid: it is water or a hit. The "
                "shot that takes a ship's last cell names the ship. Sink all five first to win."),
    SHIPS_UI,
};

const struct game_ui daily_ui = {
    .game = &daily_game,
    .names = DAILY_NAMES,
    .word = N_("daily"),
    .tagline = N_("today's fleet, the same for everyone"),
    .rules =
        N_("The daily fleet: five ships, of 2, 3, 3, 4 and 5 cells, lie in the same places for "
           "everyone today; they may touch, and they do not fire back. Sink them in as few "
           "shots as you can. You have one try a day, and no hints."),
    SHIPS_UI,
};
