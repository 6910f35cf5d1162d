/* The cards in sentences. */
#include "client/games/ucno.h"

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
        phrase_line(lines, _("Your turn: `1` play, `2` swap, `3` pass or `4` resign."));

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
    const struct ucno_view *view = &board->ucno.view;
    const char *name = board_name(board, seat);
    if (turn.action == UCNO_PLAY)
        phrase_line(lines, _("%s plays card %d: %s."), name, turn.slot + 1,
                    card_words(turn.center).text);
    else if (turn.action == UCNO_SWAP)
        phrase_line(lines, _("%s swaps card %d."), name, turn.slot + 1);
    else
        phrase_line(lines, _("%s passes (%d in a row)."), name, ucno_passes(view, seat));

    if (turn.action == UCNO_PLAY && ucno_held(view, seat) == 1) {
        phrase_add(lines, " ");
        phrase_styled(lines, STYLE_BOLD, _("One card left!"));
    }
}

bool ucno_tell_moves(const struct board *board, int moves, struct phrase *lines)
{
    const struct ucno_view *view = &board->ucno.view;
    for (int i = MAX(0, view->turn_count - moves); i < view->turn_count; i++) {
        if (board_is_mine(board, i % SEATS))
            tell_mine(board, view->turns[i], lines);
        else
            tell_theirs(board, i % SEATS, view->turns[i], lines);
    }
    if (!board->view.over && ucno_passes(view, 0) > PASSES_ALLOWED)
        phrase_line(lines, _("After that fourth pass, the next move is the last."));
    return false;
}

void ucno_tell_position(const struct board *board, struct phrase *lines)
{
    const struct ucno_view *view = &board->ucno.view;
    int center = ucno_center(view);
    phrase_line(lines, _("Center: %s."), card_words(center).text);
    for (int slot = 0; slot < SLOTS && board->summary.seat != WATCHER; slot++) {
        int card = view->hands[board->summary.seat][slot];
        if (card == NO_CARD)
            phrase_join(lines, " ", _("Slot %d: empty."), slot + 1);
        else
            phrase_join(lines, " ",
                        card_matches(card, center) ? _("Card %d: %s, playable.")
                                                   : _("Card %d: %s."),
                        slot + 1, card_words(card).text);
    }
    for (int seat = 0; seat < SEATS; seat++) {
        int held = ucno_held(view, seat), passes = ucno_passes(view, seat);
        if (!board_is_mine(board, seat))
            phrase_join(lines, " ", _("%s holds %d."), board_name(board, seat), held);
        if (passes > 0)
            phrase_join(lines, " ", _("Passes in a row: %s %d."),
                        board_is_mine(board, seat) ? _("you") : board_name(board, seat), passes);
    }
}

void ucno_tell_briefly(const struct board *board, struct phrase *lines)
{
    if (board_my_turn(board) || board->mode == BOARD_REPLAY || board->ucno.view.turn_count == 0)
        ucno_tell_position(board, lines);
}
