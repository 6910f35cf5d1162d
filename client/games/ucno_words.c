/* The cards in sentences. */
#include "client/games/ucno.h"

const char *ucno_action_name(enum ucno_action action)
{
    return action == UCNO_PLAY ? "play" : action == UCNO_SWAP ? "swap" : "pass";
}

const char *color_word(enum color color)
{
    static const char *const words[COLORS] = {N_("green"), N_("blue"), N_("yellow"), N_("red")};
    return _(words[color]);
}

struct phrase card_words(int card)
{
    struct phrase words = {0};
    if (card < CARDS)
        phrase_styled(&words, STYLE_ON_GREEN + card_color(card), "%d %s", card_number(card),
                      color_word(card_color(card)));
    return words;
}

static struct phrase whose_turn(const struct board *board)
{
    return phrase_of(_("%s's turn"), board_name(board, board->ucno.view.turn_count % SEATS));
}

static const char *question(const struct board *board)
{
    return board->question == UCNO_PLAY ? _("Play which card?") : _("Swap which card?");
}

void ucno_status(const struct board *board, struct phrase *label)
{
    if (!board_my_turn(board)) {
        phrase_add(label, "%s", whose_turn(board).text);
    } else if (board->question) {
        phrase_styled(label, STYLE_ON_YELLOW, "%s", question(board));
        phrase_join(label, SEPARATOR, _("pick it, or type its number"));
        phrase_join(label, SEPARATOR, "`%s`", _("cancel"));
    } else {
        phrase_styled(label, STYLE_BOLD, _("Your turn"));
        phrase_join(label, SEPARATOR, _("`1 play` · `2 swap` · `3 pass` · `4 resign`"));
    }
}

void ucno_figures(const struct board *board, struct phrase *label)
{
    const struct ucno_view *view = &board->ucno.view;
    int near = board_near(board);
    phrase_join(label, SEPARATOR, ngettext("%d move", "%d moves", view->turn_count),
                view->turn_count);
    phrase_join(label, SEPARATOR, _("cards left: %s %d, %s %d"),
                board_is_mine(board, near) ? _("you") : board_name(board, near),
                ucno_held(view, near), board_name(board, other_seat(near)),
                ucno_held(view, other_seat(near)));
}

void ucno_prompt(const struct board *board, struct phrase *lines)
{
    if (!board_my_turn(board))
        phrase_line(lines, "%s.", whose_turn(board).text);
    else if (board->question)
        phrase_line(lines, "%s %s", question(board), _("Type its number."));
    else
        phrase_line(lines, _("Your turn: `1 play`, `2 swap`, `3 pass` or `4 resign`."));

    /* The menu and the cards are numbered alike, and a beginner's 3 would pass. */
    const struct ucno_view *view = &board->ucno.view;
    int slot = 0;
    while (slot < SLOTS && !card_matches(view->hands[board_near(board)][slot], ucno_center(view)))
        slot++;
    if (board_my_turn(board) && !board->question && slot < SLOTS && view->turn_count < 2 * SEATS)
        phrase_join(lines, " ", _("To play card %d, type `play %d`."), slot + 1, slot + 1);
}

static void tell_mine(const struct board *board, struct ucno_turn turn, struct phrase *lines)
{
    const struct ucno_view *view = &board->ucno.view;
    int seat = board->summary.seat;
    if (turn.action == UCNO_PLAY)
        phrase_line(lines, _("You play card %d: %s."), turn.slot + 1, card_words(turn.center).text);
    else if (turn.action == UCNO_SWAP)
        phrase_line(lines, _("You swap card %d and draw %s."), turn.slot + 1,
                    card_words(view->hands[seat][turn.slot]).text);
    else
        phrase_line(lines, _("You pass (%d in a row)."), ucno_passes(view, seat));
}

static void tell_theirs(const struct board *board, int seat, struct ucno_turn turn,
                        struct phrase *lines)
{
    const char *name = board_name(board, seat);
    if (turn.action == UCNO_PLAY)
        phrase_line(lines, _("%s plays card %d: %s."), name, turn.slot + 1,
                    card_words(turn.center).text);
    else if (turn.action == UCNO_SWAP)
        phrase_line(lines, _("%s swaps card %d."), name, turn.slot + 1);
    else
        phrase_line(lines, _("%s passes (%d in a row)."), name,
                    ucno_passes(&board->ucno.view, seat));
}

static bool is_last_but_one(const struct board *board, int turn)
{
    return board->ucno.view.turns[turn].action == UCNO_PLAY &&
           !board_is_mine(board, turn % SEATS) && ucno_held(&board->ucno.view, turn % SEATS) == 1;
}

static void tell_turn(const struct board *board, int turn, struct phrase *lines)
{
    if (board_is_mine(board, turn % SEATS))
        tell_mine(board, board->ucno.view.turns[turn], lines);
    else
        tell_theirs(board, turn % SEATS, board->ucno.view.turns[turn], lines);
}

static void tell_turn_by_ear(const struct board *board, int number, struct phrase *lines)
{
    int seat = number % SEATS;
    struct ucno_turn turn = board->ucno.view.turns[number];
    if (turn.action == UCNO_PLAY && board_is_mine(board, seat))
        phrase_line(lines, _("You play %s."), card_words(turn.center).text);
    else if (turn.action == UCNO_PLAY)
        phrase_line(lines, _("%s plays %s."), board_name(board, seat),
                    card_words(turn.center).text);
    else if (turn.action == UCNO_SWAP && board_is_mine(board, seat))
        phrase_line(lines, _("Card %d: now %s."), turn.slot + 1,
                    card_words(board->ucno.view.hands[seat][turn.slot]).text);
    else
        tell_turn(board, number, lines);
}

/* A swap or a pass of another's leaves the table looking as it did. */
static void tell_turn_beside_picture(const struct board *board, int turn, struct phrase *lines)
{
    bool unseen = board->ucno.view.turns[turn].action != UCNO_PLAY;
    if (is_last_but_one(board, turn) || (unseen && !board_is_mine(board, turn % SEATS)))
        tell_turn(board, turn, lines);
}

static void tell_turns(const struct board *board, int moves, struct phrase *lines,
                       void (*tell)(const struct board *, int turn, struct phrase *))
{
    const struct ucno_view *view = &board->ucno.view;
    for (int turn = MAX(0, view->turn_count - moves); turn < view->turn_count; turn++) {
        tell(board, turn, lines);
        if (is_last_but_one(board, turn)) {
            phrase_add(lines, " ");
            phrase_styled(lines, STYLE_BOLD, _("One card left!"));
        }
    }
    if (!board->view.over && ucno_passes(view, 0) > PASSES_ALLOWED)
        phrase_line(lines, _("After that fourth pass, the next move is the last."));
}

void ucno_tell_moves(const struct board *board, int moves, struct phrase *lines)
{
    tell_turns(board, moves, lines, tell_turn);
}

void ucno_tell_changes(const struct board *board, int moves, bool drawn, struct phrase *lines)
{
    tell_turns(board, moves, lines, drawn ? tell_turn_beside_picture : tell_turn_by_ear);
}

void ucno_prompt_briefly(const struct board *board, struct phrase *lines)
{
    const uint8_t *hand = board->ucno.view.hands[board_near(board)];
    int center = ucno_center(&board->ucno.view), count = 0;
    struct phrase playable = {0};
    for (int slot = 0; slot < SLOTS; slot++) {
        if (!card_matches(hand[slot], center))
            continue;
        phrase_join(&playable, "; ", _("card %d, %s"), slot + 1, card_words(hand[slot]).text);
        count++;
    }
    if (count == 0)
        phrase_line(lines, _("Your turn. Nothing matches %s."), card_words(center).text);
    else if (count == SLOTS)
        phrase_line(lines, _("Your turn. Every card matches %s."), card_words(center).text);
    else
        phrase_line(lines, _("Your turn. Playable: %s."), playable.text);
}

static void tell_center(const struct board *board, struct phrase *lines)
{
    phrase_line(lines, _("Center: %s."), card_words(ucno_center(&board->ucno.view)).text);
}

static void tell_slots(const struct board *board, int first, int end, struct phrase *lines)
{
    const struct ucno_view *view = &board->ucno.view;
    for (int slot = first; slot < end && board->summary.seat != WATCHER; slot++) {
        int card = view->hands[board->summary.seat][slot];
        if (card == NO_CARD)
            phrase_join(lines, " ", _("Slot %d: empty."), slot + 1);
        else
            phrase_join(lines, " ",
                        card_matches(card, ucno_center(view)) ? _("Card %d: %s, playable.")
                                                              : _("Card %d: %s."),
                        slot + 1, card_words(card).text);
    }
}

static void tell_counts(const struct board *board, struct phrase *lines)
{
    const struct ucno_view *view = &board->ucno.view;
    for (int seat = 0; seat < SEATS; seat++) {
        int held = ucno_held(view, seat), passes = ucno_passes(view, seat);
        if (!board_is_mine(board, seat))
            phrase_join(lines, " ", _("%s holds %d."), board_name(board, seat), held);
        if (passes > 0)
            phrase_join(lines, " ", _("Passes in a row: %s %d."),
                        board_is_mine(board, seat) ? _("you") : board_name(board, seat), passes);
    }
}

void ucno_tell_position(const struct board *board, struct phrase *lines)
{
    tell_center(board, lines);
    tell_slots(board, 0, SLOTS, lines);
    tell_counts(board, lines);
}

bool ucno_answer(const struct board *board, const char *question, struct phrase *lines)
{
    const char *rest = skip_fillers(question);
    int card = number_take(&rest);
    bool hand = words_are(question, "hand cards mano cartas");
    if (words_are(question, "center centre centro"))
        tell_center(board, lines);
    else if (board->summary.seat == WATCHER && (hand || card != NO_NUMBER))
        tell_counts(board, lines);
    else if (hand)
        tell_slots(board, 0, SLOTS, lines);
    else if (card >= 1 && card <= SLOTS && !*rest)
        tell_slots(board, card - 1, card, lines);
    return lines->length > 0;
}

void ucno_tell_briefly(const struct board *board, struct phrase *lines)
{
    if (board_my_turn(board) || board->mode == BOARD_REPLAY || board->ucno.view.turn_count == 0)
        ucno_tell_position(board, lines);
}
