/* What the coach says of the cards. */
#include <stdlib.h>

#include "client/games/ucno.h"

enum { PLAIN_LUCK = 50 };

static const struct lesson_words lessons[UCNO_LESSON_COUNT] = {
    [UCNO_MISSED_PLAY] = {"missed_play", N_("look for a match before you swap or pass")},
    [UCNO_SHORT_CHAIN] = {"short_chain", N_("play the card that most of your hand can follow")},
    [UCNO_SWAPPED_FIT] = {"swapped_fit", N_("swap the card that matches least of your hand")},
    [UCNO_IDLE_PASS] = {"idle_pass", N_("with no match, swap rather than pass")},
    [UCNO_SWAPPED_LEAD] = {"swapped_lead", N_("when you are ahead, think of passing")},
    [UCNO_FREED_ENEMY] = {"freed_opponent", N_("while your opponent is stuck, mend your hand")},
    [UCNO_KEPT_STRAY] = {"kept_stray", N_("swap a card that matches nothing early")},
    [UCNO_FEW_ANSWERS] = {"few_answers", N_("keep cards that will match your opponent's reply")},
};

/* The coach's chances are all against `easy`, and would mislead about anyone else. */
static bool knows_odds(const struct summary *game)
{
    return game->level == LEVEL_EASY;
}

static struct phrase list_cards(const struct board *board, unsigned slots)
{
    const uint8_t *hand = board->ucno.view.hands[board_near(board)];
    struct phrase cards = {0};
    for (int slot = 0; slot < SLOTS; slot++)
        if (slots >> slot & 1 && hand[slot] < CARDS)
            phrase_join(&cards, ", ", "%s", card_words(hand[slot]).text);
    return cards;
}

static struct phrase move_words(struct ucno_move move)
{
    if (move.action == UCNO_PASS)
        return phrase_of(_("`pass`"));
    return phrase_of(move.action == UCNO_PLAY ? _("`play %d`") : _("`swap %d`"), move.slot + 1);
}

static void explain_hint(const struct board *board, UNUSED bool drawn, struct phrase *lines)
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
    phrase_line(lines, _("Hint: %s. %s"), move_words(board->ucno.suggested).text,
                _(reasons[advice->reason]));
    if (knows_odds(&board->summary))
        phrase_join(lines, " ", _("Against easy, that wins about %d%% of games."), advice->chance);
}

static struct phrase lesson_words(const struct board *board, struct ucno_move played)
{
    const struct ucno_lesson *lesson = &board->ucno.advice.lesson;
    struct phrase cards = list_cards(board, lesson->slots);
    struct phrase used = list_cards(board, 1U << played.slot);
    struct phrase better = list_cards(board, 1U << board->ucno.suggested.slot);
    struct phrase center = card_words(ucno_center(&board->ucno.view));

    switch (lesson->kind) {
    case UCNO_MISSED_PLAY:
        return phrase_of(_("Your %s matched the %s in the center."), better.text, center.text);
    case UCNO_SHORT_CHAIN:
        return phrase_of(ngettext("Your %s could have let you play %d more card; the %s, %d.",
                                  "Your %s could have let you play %d more cards; the %s, %d.",
                                  lesson->better_count),
                         better.text, lesson->better_count, used.text, lesson->count);
    case UCNO_SWAPPED_FIT:
        return phrase_of(_("You gave up your %s, which matched your %s."), used.text, cards.text);
    case UCNO_IDLE_PASS:
        return phrase_of(_("You had no match, and one swap in three draws one."));
    case UCNO_SWAPPED_LEAD:
        return phrase_of(_("You held fewer cards, %d to %d, so an end by passes was your win."),
                         lesson->count, lesson->better_count);
    case UCNO_FREED_ENEMY:
        return phrase_of(
            _("Your opponent had just played nothing on %s, and you changed the center."),
            center.text);
    case UCNO_KEPT_STRAY:
        return phrase_of(_("Your %s matched neither the center nor any card of yours."),
                         better.text);
    case UCNO_FEW_ANSWERS:
        return phrase_of(
            _("Of the 12 cards that can go on your %s, you could have matched %d; on your %s, %d."),
            used.text, lesson->count, better.text, lesson->better_count);
    default:
        return (struct phrase){0};
    }
}

static void explain_moment(const struct board *board, const struct moment *moment,
                           struct phrase *lines)
{
    struct ucno_move played;
    ucno_move_decode(&played, &moment->played);
    struct phrase chosen = move_words(played), better = move_words(board->ucno.suggested);
    if (knows_odds(&board->summary))
        phrase_line(lines, _("Turn %d: after %s your chance to win was %.0f%%; after %s, %.0f%%."),
                    moment->number + 1, chosen.text, moment->played_worth / 10.0, better.text,
                    moment->better_worth / 10.0);
    else
        phrase_line(lines, _("Turn %d: you chose %s, and %s was better."), moment->number + 1,
                    chosen.text, better.text);
    if (board->ucno.advice.lesson.kind)
        phrase_join(lines, " ", "%s", lesson_words(board, played).text);
}

/* The better move's own card has its own mark. */
static void point_to_lesson(const struct board *board, UNUSED bool art, struct phrase *line)
{
    const struct ucno_board *ucno = &board->ucno;
    unsigned advised = ucno->suggested.action == UCNO_PASS ? 0 : 1U << ucno->suggested.slot;
    struct phrase cards = list_cards(board, ucno->advice.lesson.slots & ~advised);
    if (ucno->advice.lesson.kind && cards.length > 0)
        phrase_join(line, " ", _("Look at { }: %s."), cards.text);
}

static struct phrase luck_words(int luck)
{
    return phrase_of(llabs(luck) < PLAIN_LUCK ? _("ordinary cards")
                     : luck > 0               ? _("good cards")
                                              : _("bad cards"));
}

static void advice_json(const struct board *board, json_t *event)
{
    static const char *const reasons[UCNO_REASON_COUNT] = {
        "last_card", "only_match", "keeps_chain", "blocks", "odd_card", "keeps_hand", "ends_ahead",
    };
    const struct ucno_advice *advice = &board->ucno.advice;
    json_object_update_new(
        event, json_pack("{ss si}", "reason", reasons[advice->reason], "chance", advice->chance));
}

static json_t *lesson_json(const struct board *board)
{
    const struct ucno_lesson *lesson = &board->ucno.advice.lesson;
    if (!lesson->kind)
        return NULL;
    json_t *slots = json_array();
    for (int slot = 0; slot < SLOTS; slot++)
        if (lesson->slots >> slot & 1)
            json_array_append_new(slots, json_integer(slot + 1));
    return json_pack("{ss so}", "name", lessons[lesson->kind].name, "slots", slots);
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

const struct coach_ui ucno_coach = {
    .take_advice = take_advice,
    .explain_hint = explain_hint,
    .explain_moment = explain_moment,
    .point_to_lesson = point_to_lesson,
    .luck_words = luck_words,
    .advice_json = advice_json,
    .lesson_json = lesson_json,
    .command = command,
    .lessons = lessons,
    .lesson_count = COUNT(lessons),
};
