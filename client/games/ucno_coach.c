/* What the coach says of the cards. */
#include <stdlib.h>

#include "client/games/ucno.h"

enum { PLAIN_LUCK = 50 };

static struct phrase move_words(struct ucno_move move)
{
    if (move.action == UCNO_PASS)
        return phrase_of(_("`pass`"));
    return phrase_of(move.action == UCNO_PLAY ? _("`play %d`") : _("`swap %d`"), move.slot + 1);
}

void ucno_explain_hint(const struct board *board, UNUSED bool drawn, struct phrase *lines)
{
    static const char *const reasons[UCNO_REASON_COUNT] = {
        [UCNO_LAST_CARD] = N_("It empties your hand."),
        [UCNO_ONLY_MATCH] = N_("It is your one card that matches."),
        [UCNO_KEEPS_CHAIN] = N_("It leaves the cards that best follow one another."),
        [UCNO_BLOCKS] = N_("It leaves a center that your opponent is unlikely to match."),
        [UCNO_ODD_CARD] = N_("That card fits the rest of your hand worst."),
        [UCNO_KEEPS_HAND] = N_("Your hand is better than a fresh draw would leave it."),
        [UCNO_ENDS_AHEAD] = N_("You hold fewer cards, so an end by passes is your win."),
    };
    const struct ucno_advice *advice = &board->ucno.advice;
    phrase_line(lines, _("Hint: %s. %s Against easy, that wins about %d%% of games."),
                move_words(board->ucno.suggested).text, _(reasons[advice->reason]), advice->chance);
}

void ucno_explain_moment(const struct board *board, const struct moment *moment,
                         struct phrase *lines)
{
    struct ucno_move played;
    ucno_move_decode(&played, &moment->played);
    phrase_line(lines, _("Turn %d: after %s your chance to win was %.0f%%; after %s, %.0f%%."),
                moment->number + 1, move_words(played).text, moment->played_worth / 10.0,
                move_words(board->ucno.suggested).text, moment->better_worth / 10.0);
}

void ucno_explain_luck(const char *name, int luck, struct phrase *lines)
{
    if (llabs(luck) < PLAIN_LUCK)
        phrase_add(lines, _("%s, ordinary cards"), name);
    else
        phrase_add(lines,
                   luck > 0 ? _("%s, good cards (%+.0f%% to win)")
                            : _("%s, bad cards (%+.0f%% to win)"),
                   name, luck / 10.0);
}

void ucno_advice_json(const struct board *board, json_t *event)
{
    static const char *const reasons[UCNO_REASON_COUNT] = {
        "last_card", "only_match", "keeps_chain", "blocks", "odd_card", "keeps_hand", "ends_ahead",
    };
    const struct ucno_advice *advice = &board->ucno.advice;
    json_object_update_new(
        event, json_pack("{ss si}", "reason", reasons[advice->reason], "chance", advice->chance));
}
