#include "client/games/ucno.h"

/* In the order of the menu. */
static const struct verb verbs[] = {
    {"play jugar juega juego tirar botar", N_("play CARD"),
     N_("play a card that matches the center; also 1")},
    {"swap cambiar cambia cambio draw robar", N_("swap CARD"),
     N_("swap a card for a fresh one; also 2")},
    {"pass pasar paso", N_("pass"), N_("let your turn go by; also 3")},
};

static bool load(struct board *board, struct bytes state)
{
    return ucno_view_decode(&board->ucno.view, state);
}

static bool decode_lawful(const struct board *board, struct ucno_move *move,
                          const struct move *encoded)
{
    return ucno_move_decode(move, encoded) &&
           !ucno_check(&board->ucno.view, board_near(board), *move);
}

static bool take_advice(struct board *board, const struct advice *advice, const struct move *played)
{
    struct ucno_move suggested, mistaken;
    struct wire wire = wire_reader((struct bytes){advice->detail, advice->size});
    wire_ucno_advice(&wire, &board->ucno.advice);
    if (wire.failed || !decode_lawful(board, &suggested, &advice->move) ||
        (played && !decode_lawful(board, &mistaken, played)))
        return false;
    board->ucno.suggested = suggested;
    board->has_advice = true;
    return true;
}

static struct phrase command(UNUSED const struct board *board, const struct move *encoded)
{
    struct ucno_move move;
    ucno_move_decode(&move, encoded);
    return move.action == UCNO_PASS
               ? phrase_of("pass")
               : phrase_of("%s %d", ucno_action_name(move.action), move.slot + 1);
}

static const struct brief_ui brief = {
    ucno_tell_changes,
    ucno_prompt_briefly,
    ucno_answer,
    N_("hand center last"),
    N_("You can ask `board hand`, `board center`, `board 2` or `board last`."),
};

static const struct coach_ui coach = {
    take_advice,       ucno_explain_hint, ucno_explain_moment,
    ucno_explain_luck, ucno_advice_json,  command,
};

const struct game_ui ucno_ui = {
    .game = &ucno_game,
    .names = "ucno uno",
    .word = N_("ucno"),
    .tagline = N_("four cards; match color or number"),
    .rules = N_("UcNO: you hold four cards, each with a color and a number. On your turn, play one "
                "that shares its color or its number with the center, swap one for a fresh draw, "
                "or pass. Empty your hand first to win. You may pass three times in a row; a "
                "fourth ends the game, and then whoever holds fewer cards wins."),
    .verbs = verbs,
    .verb_count = COUNT(verbs),
    .endings[ENDING_EMPTIED] = {N_("The last card is down, and you still hold some."),
                                N_("The last card is down, and %s still holds some.")},
    .endings[ENDING_PASSES] = {N_("A fourth pass ended the game, and you hold more cards."),
                               N_("A fourth pass ended the game, and %s holds more cards."),
                               N_("A fourth pass ended the game, with equal hands."),
                               N_("by passes")},
    .endings[ENDING_MOVE_LIMIT] =
        {N_("The game reached its limit of moves, and you hold more cards."),
         N_("The game reached its limit of moves, and %s holds more cards."),
         N_("The game reached its limit of moves, with equal hands."), N_("at the limit")},
    .load = load,
    .parse = ucno_parse,
    .draw = ucno_draw,
    .status = ucno_status,
    .figures = ucno_figures,
    .prompt = ucno_prompt,
    .tell_moves = ucno_tell_moves,
    .tell_briefly = ucno_tell_briefly,
    .tell_position = ucno_tell_position,
    .view_json = ucno_view_json,
    .brief = &brief,
    .coach = &coach,
};
