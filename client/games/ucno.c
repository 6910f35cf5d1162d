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

static const struct brief_ui brief = {
    ucno_tell_changes,
    ucno_prompt_briefly,
    ucno_answer,
    N_("hand center last"),
    N_("You can ask `board hand`, `board center`, `board 2` or `board last`."),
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
    .coach = &ucno_coach,
};
