/* A typed line, made into a move. A digit may be a menu's item, a slot or a card's face. */
#include <string.h>

#include "client/games/ucno.h"

enum { MENU_RESIGN = 4 };

/* "9 yellow" or "yellow 9", and nothing else; or NO_CARD. */
static int read_face(const char *text)
{
    static const char *const names[COLORS] = {"green verde", "blue azul",
                                              "yellow amarillo amarilla", "red rojo roja"};
    struct word word;
    int number = number_take(&text);
    text = word_take(&word, text);
    if (number == NO_NUMBER)
        number = number_take(&text);
    for (enum color color = GREEN; color < COLORS && number >= 1 && number <= NUMBERS; color++)
        if (word_among(word.text, names[color]) && !*skip_separators(text))
            return card_make(color, number);
    return NO_CARD;
}

/* Without its color, for a sentence that has a style of its own. */
static struct phrase flat_card(int card)
{
    return phrase_flatten(card_words(card).text);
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
                      move.slot + 1, flat_card(card).text, flat_card(ucno_center(view)).text);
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
    return refuse(why, ERR_NO_SUCH_SLOT, _("You do not hold %s."), flat_card(card).text);
}

static enum err refuse_vague(struct phrase *why)
{
    return refuse(
        why, ERR_USAGE,
        _("Name a card by the number over it, as in `play 2` or `swap 2`; or type `pass`."));
}

static const uint8_t *my_hand(const struct board *board)
{
    return board->ucno.view.hands[board->summary.seat];
}

static bool is_playable(const struct board *board, int slot)
{
    return slot >= 0 && slot < SLOTS &&
           card_matches(my_hand(board)[slot], ucno_center(&board->ucno.view));
}

/* The first slot from `slot` on whose card shows this number, or SLOTS. */
static int find_face(const struct board *board, int number, int slot, bool playable)
{
    while (slot < SLOTS &&
           (my_hand(board)[slot] >= CARDS || card_number(my_hand(board)[slot]) != number ||
            (playable && !is_playable(board, slot))))
        slot++;
    return slot;
}

/* No slot has such a number, so it can only be a face. */
static enum err act_by_number(struct board *board, enum ucno_action action, int number,
                              struct parsed *parsed, struct phrase *why)
{
    bool playable = action == UCNO_PLAY && find_face(board, number, 0, true) < SLOTS;
    int first = find_face(board, number, 0, playable);
    if (first == SLOTS)
        return refuse(why, ERR_NO_SUCH_SLOT,
                      _("You hold no %d, and cards are numbered from 1 to 4."), number);
    for (int slot = first; (slot = find_face(board, number, slot + 1, playable)) < SLOTS;)
        if (my_hand(board)[slot] != my_hand(board)[first] && playable == (action == UCNO_PLAY))
            return refuse(
                why, ERR_USAGE, _("Which %d? Type `%s %s` or `%s %s`."), number,
                board_verb(board, (int)action - 1).text, flat_card(my_hand(board)[first]).text,
                board_verb(board, (int)action - 1).text, flat_card(my_hand(board)[slot]).text);
    return act(board, action, first + 1, parsed, why);
}

/* Whether this swap gives up a card that could be played, over a digit with another reading. */
static bool is_doubtful_swap(const struct board *board, const struct game_input *input, int number)
{
    const struct ucno_move *advised = &board->ucno.suggested;
    if (!is_playable(board, number - 1) ||
        (board->has_advice && advised->action == UCNO_SWAP && advised->slot == number - 1))
        return false;
    /* Whoever meant the menu's 2 as a card will type it again. */
    bool insists = input->question && input->verb == NO_VERB && number == UCNO_SWAP;
    return insists || (card_number(my_hand(board)[number - 1]) != number &&
                       find_face(board, number, 0, false) < SLOTS);
}

/* From 1 to 4 a number is a slot. A person is told where its face would have led instead. */
static enum err act_by_digit(struct board *board, const struct game_input *input,
                             enum ucno_action action, int number, struct parsed *parsed,
                             struct phrase *why)
{
    if (!board->person || !board_my_turn(board) || number < 1)
        return act(board, action, number, parsed, why);
    if (number > SLOTS)
        return act_by_number(board, action, number, parsed, why);

    enum err err = act(board, action, number, parsed, why);
    int face = find_face(board, number, 0, action == UCNO_PLAY);
    bool named = strstr(input->rest, "card") || strstr(input->rest, "carta");
    if (err && !named && face < SLOTS)
        phrase_join(why, " ", _("For your %s, type `%s %d`."), flat_card(my_hand(board)[face]).text,
                    board_verb(board, (int)action - 1).text, face + 1);
    else if (err == ERR_NO_MATCH)
        phrase_join(why, " ", _("`swap %d` draws another."), number);
    if (!err && !named && action == UCNO_SWAP && is_doubtful_swap(board, input, number)) {
        phrase_add(why, _("Card %d is %s, which you could play with `play %d`. Swap it?"), number,
                   flat_card(my_hand(board)[number - 1]).text, number);
        parsed->warning = why->text;
    }
    return err;
}

/* A lone 3 passes, unless the player thought of a card. */
static void doubt_pass(const struct board *board, struct parsed *parsed, struct phrase *why)
{
    int third = UCNO_PASS - 1, face = find_face(board, UCNO_PASS, 0, true);
    int meant = is_playable(board, third) ? third : face;
    if (meant < SLOTS)
        phrase_add(why, _("On the menu, 3 is pass. To play your %s, type `play %d`. Pass?"),
                   flat_card(my_hand(board)[meant]).text, meant + 1);
    else if (my_hand(board)[third] != NO_CARD || find_face(board, UCNO_PASS, 0, false) < SLOTS)
        phrase_add(why, _("On the menu, 3 is `pass`, and not a card. Pass?"));
    if (why->length > 0 && !parsed->warning)
        parsed->warning = why->text;
}

/* `text` is what follows the item's number or its verb. */
static enum err choose(struct board *board, const struct game_input *input, int item,
                       const char *text, struct parsed *parsed, struct phrase *why)
{
    int card = number_take(&text);
    if (*text || (item >= UCNO_PASS && card != NO_NUMBER))
        return refuse_vague(why);
    if (item != MENU_RESIGN)
        return act_by_digit(board, input, item, card, parsed, why);
    parsed->kind = PARSED_RESIGN;
    return ERR_NONE;
}

static enum err parse_menu(struct board *board, const struct game_input *input,
                           struct parsed *parsed, struct phrase *why)
{
    const char *text = skip_fillers(input->rest);
    bool bare = text == skip_separators(input->rest);
    int item = number_take(&text);
    bool lone = !*text;
    if (item == NO_NUMBER)
        return ERR_UNKNOWN_COMMAND;
    if (input->question && lone)
        return act_by_digit(board, input, input->question, item, parsed, why);
    if (board->person && lone && item > SLOTS && find_face(board, item, 0, false) < SLOTS)
        return act_by_digit(board, input, UCNO_PLAY, item, parsed, why);
    if (!bare) /* "card 3" is not the menu's third item */
        return refuse_vague(why);
    if (item < UCNO_PLAY || item > MENU_RESIGN)
        return refuse(why, ERR_USAGE,
                      _("The menu is `1` play, `2` swap, `3` pass and `4` resign."));

    const char *rest =
        skip_word(text, item == MENU_RESIGN ? RESIGN_NAMES : board->ui->verbs[item - 1].names);
    enum err err = choose(board, input, item, skip_fillers(rest ? rest : text), parsed, why);
    if (!err && board->person && lone && item == UCNO_PASS)
        doubt_pass(board, parsed, why);
    return err;
}

enum err ucno_parse(struct board *board, const struct game_input *input, struct parsed *parsed,
                    struct phrase *why)
{
    const char *text = skip_fillers(input->rest);
    int item = input->verb + 1, face = read_face(text);
    if (face != NO_CARD && item != UCNO_PASS) {
        bool swapping = item ? item == UCNO_SWAP : input->question == UCNO_SWAP;
        return act_by_face(board, swapping ? UCNO_SWAP : UCNO_PLAY, face, parsed, why);
    }
    return input->verb == NO_VERB ? parse_menu(board, input, parsed, why)
                                  : choose(board, input, item, text, parsed, why);
}
