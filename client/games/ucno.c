#include "client/games/ucno.h"

#include <stdlib.h>
#include <string.h>

enum { MENU_RESIGN = 4, NO_NUMBER = -1, NUMBER_MOST = 999 };

/* In the order of the menu. */
static const struct verb verbs[] = {
    {"play jugar juega juego tirar botar", N_("play CARD"),
     N_("play a card that matches the center; also 1")},
    {"swap cambiar cambia cambio draw robar", N_("swap CARD"),
     N_("swap a card for a fresh one; also 2")},
    {"pass pasar paso", N_("pass"), N_("let your turn go by; also 3")},
};

const char *ucno_action_name(enum ucno_action action)
{
    return action == UCNO_PLAY ? "play" : action == UCNO_SWAP ? "swap" : "pass";
}

static bool load(struct board *board, struct bytes state)
{
    return ucno_view_decode(&board->ucno.view, state);
}

static int take_number(const char **text)
{
    *text = skip_separators(*text);
    if (**text < '0' || **text > '9')
        return NO_NUMBER;
    char *end;
    long number = strtol(*text, &end, 10);
    *text = skip_separators(end);
    return (int)MIN(number, NUMBER_MOST);
}

/* "9 yellow" or "yellow 9", and nothing else; or NO_CARD. */
static int read_face(const char *text)
{
    static const char *const names[COLORS] = {"green verde", "blue azul",
                                              "yellow amarillo amarilla", "red rojo roja"};
    struct word word;
    int number = take_number(&text);
    text = word_take(&word, text);
    if (number == NO_NUMBER)
        number = take_number(&text);
    for (enum color color = GREEN; color < COLORS && number >= 1 && number <= NUMBERS; color++)
        if (word_among(word.text, names[color]) && !*skip_separators(text))
            return card_make(color, number);
    return NO_CARD;
}

static enum err explain(const struct board *board, struct ucno_move move, enum err err,
                        struct phrase *why)
{
    const struct ucno_view *view = &board->ucno.view;
    if (err == ERR_EMPTY_SLOT)
        return refuse(why, err, _("Slot %d is empty."), move.slot + 1);
    int card = err == ERR_NO_MATCH ? view->hands[board->summary.seat][move.slot] : NO_CARD;
    if (card < CARDS)
        return refuse(why, err, _("Card %d is %s: neither its color nor its number matches %s."),
                      move.slot + 1, phrase_flatten(card_words(card).text).text,
                      phrase_flatten(card_words(ucno_center(view)).text).text);
    return err;
}

static enum err act(struct board *board, enum ucno_action action, int card, struct parsed *parsed,
                    struct phrase *why)
{
    int seat = board->summary.seat;
    if (!board_my_turn(board))
        return refuse(why, ERR_NOT_YOUR_TURN, _("It is %s's turn."),
                      board_name(board, other_seat(seat)));
    if (action != UCNO_PASS && card == NO_NUMBER) {
        board->question = action;
        parsed->kind = PARSED_QUESTION;
        return ERR_NONE;
    }

    struct ucno_move move = {action, action == UCNO_PASS ? 0 : card - 1};
    enum err err = ucno_check(&board->ucno.view, seat, move);
    if (err)
        return explain(board, move, err, why);
    *parsed = (struct parsed){PARSED_MOVE, .move = ucno_move_encode(move)};
    if (action == UCNO_PASS && ucno_passes(&board->ucno.view, seat) == PASSES_ALLOWED)
        parsed->warning = _("A fourth pass in a row ends the game, and the fewer cards win. Pass?");
    return ERR_NONE;
}

static enum err act_by_face(struct board *board, enum ucno_action action, int card,
                            struct parsed *parsed, struct phrase *why)
{
    for (int slot = 0; slot < SLOTS; slot++)
        if (board->ucno.view.hands[board->summary.seat][slot] == card)
            return act(board, action, slot + 1, parsed, why);
    return refuse(why, ERR_NO_SUCH_SLOT, _("You do not hold %s."),
                  phrase_flatten(card_words(card).text).text);
}

static enum err refuse_vague(struct phrase *why)
{
    return refuse(
        why, ERR_USAGE,
        _("Name a card by the number over it, as in `play 2` or `swap 2`; or type `pass`."));
}

static enum err parse(struct board *board, const struct game_input *input, struct parsed *parsed,
                      struct phrase *why)
{
    const char *text = skip_fillers(input->rest);
    int item = input->verb + 1, face = read_face(text);
    if (face != NO_CARD && item != UCNO_PASS) {
        bool swapping = item ? item == UCNO_SWAP : input->question == UCNO_SWAP;
        return act_by_face(board, swapping ? UCNO_SWAP : UCNO_PLAY, face, parsed, why);
    }
    if (input->verb == NO_VERB) {
        bool bare = text == skip_separators(input->rest);
        item = take_number(&text);
        if (item == NO_NUMBER)
            return ERR_UNKNOWN_COMMAND;
        if (input->question && !*text)
            return act(board, input->question, item, parsed, why);
        if (!bare) /* "card 3" is not the menu's third item */
            return refuse_vague(why);
        if (item < UCNO_PLAY || item > MENU_RESIGN)
            return refuse(why, ERR_USAGE,
                          _("The menu is `1` play, `2` swap, `3` pass and `4` resign."));
        const char *rest =
            skip_word(text, item == MENU_RESIGN ? RESIGN_NAMES : verbs[item - 1].names);
        text = skip_fillers(rest ? rest : text);
    }

    int card = take_number(&text);
    if (*text || (item >= UCNO_PASS && card != NO_NUMBER))
        return refuse_vague(why);
    if (item != MENU_RESIGN)
        return act(board, item, card, parsed, why);
    parsed->kind = PARSED_RESIGN;
    return ERR_NONE;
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
    .parse = parse,
    .draw = ucno_draw,
    .status = ucno_status,
    .figures = ucno_figures,
    .prompt = ucno_prompt,
    .tell_moves = ucno_tell_moves,
    .tell_briefly = ucno_tell_briefly,
    .tell_position = ucno_tell_position,
    .view_json = ucno_view_json,
    .coach = &coach,
};
