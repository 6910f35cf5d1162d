#include "server/ai/ucno_lessons.h"

static const struct ucno_lesson no_lesson;

/* The other slots whose cards match this one's. */
static unsigned partners(struct hand hand, int slot)
{
    unsigned slots = 0;
    for (int other = 0; hand.cards[slot] != NO_CARD && other < SLOTS; other++)
        if (other != slot && card_matches(hand.cards[other], hand.cards[slot]))
            slots |= 1U << other;
    return slots;
}

static bool can_play(struct hand hand)
{
    for (int slot = 0; slot < SLOTS; slot++)
        if (card_matches(hand.cards[slot], hand.center))
            return true;
    return false;
}

/* Of the cards that the enemy could put on this one, those that leave the rest a match. */
static int count_answers(struct hand hand, int slot)
{
    struct hand rest = hand_after_play(hand, slot);
    int count = 0;
    for (int card = 0; card < CARDS; card++)
        count += card_matches(card, rest.center) && can_play(hand_with_center(rest, card));
    return count;
}

static struct ucno_lesson compare_plays(struct hand hand, int played, int better)
{
    struct ucno_lesson chain = {UCNO_SHORT_CHAIN, hand_chain(hand, played) - 1,
                                hand_chain(hand, better) - 1, hand_chain_slots(hand, better)};
    if (chain.count < chain.better_count)
        return chain;
    struct ucno_lesson answers = {UCNO_FEW_ANSWERS, count_answers(hand, played),
                                  count_answers(hand, better), 1U << played};
    return answers.count < answers.better_count ? answers : no_lesson;
}

/* A play, where the better move keeps the card back. */
static struct ucno_lesson judge_haste(const struct scene *scene, int played,
                                      struct ucno_move better)
{
    struct hand hand = scene->hand;
    if (better.action == UCNO_SWAP && !partners(hand, better.slot) &&
        !card_matches(hand.cards[better.slot], hand.center))
        return (struct ucno_lesson){UCNO_KEPT_STRAY, .slots = 1U << better.slot};
    if (scene->enemy_action != UCNO_PLAY && hand.cards[played] != hand.center)
        return (struct ucno_lesson){UCNO_FREED_ENEMY, .slots = 1U << played};
    return no_lesson;
}

static struct ucno_lesson judge_swap(const struct scene *scene, int played, struct ucno_move better)
{
    int held = hand_held(scene->hand), enemy_held = scene_enemy_held(scene);
    if (better.action == UCNO_PASS && held < enemy_held)
        return (struct ucno_lesson){UCNO_SWAPPED_LEAD, held, enemy_held, 0};

    struct ucno_lesson fit = {UCNO_SWAPPED_FIT, .slots = partners(scene->hand, played)};
    fit.count = __builtin_popcount(fit.slots);
    if (better.action == UCNO_SWAP)
        fit.better_count = __builtin_popcount(partners(scene->hand, better.slot));
    return fit.count > fit.better_count ? fit : no_lesson;
}

struct ucno_lesson ucno_lesson_find(const struct scene *scene, struct ucno_move played,
                                    struct ucno_move better)
{
    if (better.action == UCNO_PLAY && played.action == UCNO_PLAY)
        return compare_plays(scene->hand, played.slot, better.slot);
    if (better.action == UCNO_PLAY)
        return (struct ucno_lesson){UCNO_MISSED_PLAY, .slots = 1U << better.slot};
    if (played.action == UCNO_PLAY)
        return judge_haste(scene, played.slot, better);
    if (played.action == UCNO_SWAP)
        return judge_swap(scene, played.slot, better);
    if (better.action == UCNO_SWAP && !can_play(scene->hand))
        return (struct ucno_lesson){UCNO_IDLE_PASS, .slots = 1U << better.slot};
    return no_lesson;
}
