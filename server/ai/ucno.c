/* The computer at ucno. */
#include <assert.h>
#include <math.h>

#include "server/ai/mind.h"

static void read_view(struct ucno_view *view, const struct sight *sight)
{
    UNUSED bool decoded = ucno_view_decode(view, sight->view);
    assert(decoded);
}

static struct ucno_move rule_book(const uint8_t hand[SLOTS], int center, struct rng *rng)
{
    int held[SLOTS], count = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
        if (card_matches(hand[slot], center))
            return (struct ucno_move){UCNO_PLAY, slot};
        if (hand[slot] != NO_CARD)
            held[count++] = slot;
    }
    if (rng_below(rng, 2))
        return (struct ucno_move){UCNO_PASS, 0};
    return (struct ucno_move){UCNO_SWAP, held[rng_below(rng, count)]};
}

/* The pairs of cards in the hand that follow one another, leaving out one slot. */
static int links(const uint8_t hand[SLOTS], int without)
{
    int count = 0;
    for (int a = 0; a < SLOTS; a++)
        for (int b = 0; b < a; b++)
            count += a != without && b != without && hand[b] != NO_CARD &&
                     card_matches(hand[a], hand[b]);
    return count;
}

/* A rough chance of winning after a move, from the cards left and how they chain. */
static double worth(const struct ucno_view *view, int seat, struct ucno_move move)
{
    int lead = ucno_held(view, other_seat(seat)) - ucno_held(view, seat);
    double edge = lead + (move.action == UCNO_PLAY ? 0.5 : -0.5);
    edge += move.action == UCNO_PASS ? -0.1 : 0.1 * links(view->hands[seat], move.slot);
    return 1 / (1 + exp(-0.7 * edge));
}

static struct ucno_move best_move(const struct ucno_view *view, int seat)
{
    struct ucno_move best = {UCNO_PASS, 0};
    for (int i = 0; i < 2 * SLOTS; i++) {
        struct ucno_move move = {i < SLOTS ? UCNO_PLAY : UCNO_SWAP, i % SLOTS};
        if (!ucno_check(view, seat, move) && worth(view, seat, move) > worth(view, seat, best))
            best = move;
    }
    return best;
}

static struct move move(const struct sight *sight, enum level level, struct rng *rng)
{
    struct ucno_view view;
    read_view(&view, sight);
    if (level == LEVEL_EASY)
        return ucno_move_encode(rule_book(view.hands[sight->seat], ucno_center(&view), rng));
    return ucno_move_encode(best_move(&view, sight->seat));
}

static enum err advise(const struct sight *sight, const struct move *draft, UNUSED struct rng *rng,
                       struct advice *advice)
{
    struct ucno_view view;
    if (draft->size)
        return ERR_BAD_MOVE;

    read_view(&view, sight);
    struct ucno_move best = best_move(&view, sight->seat);
    struct ucno_advice why = {UCNO_ODD_CARD, (int)(100 * worth(&view, sight->seat, best))};
    if (best.action == UCNO_PLAY)
        why.reason = ucno_held(&view, sight->seat) == 1 ? UCNO_LAST_CARD : UCNO_KEEPS_CHAIN;

    struct wire wire = wire_writer(advice->detail, sizeof advice->detail);
    wire_ucno_advice(&wire, &why);
    advice->size = wire.at;
    advice->move = ucno_move_encode(best);
    return ERR_NONE;
}

static bool judge(const struct sight *sight, const struct move *played, struct rng *rng,
                  struct verdict *verdict)
{
    struct ucno_view view;
    struct ucno_move made;
    read_view(&view, sight);
    if (!ucno_move_decode(&made, played) || advise(sight, &(struct move){0}, rng, &verdict->better))
        return false;

    verdict->played_worth = worth(&view, sight->seat, made);
    verdict->better_worth = worth(&view, sight->seat, best_move(&view, sight->seat));
    verdict->mistake = verdict->better_worth - verdict->played_worth > 0.05;
    verdict->credit = verdict->played_worth / verdict->better_worth;
    return true;
}

static double luck(const struct sight *before, const struct sight *after, UNUSED struct rng *rng)
{
    struct ucno_view earlier, later;
    read_view(&earlier, before);
    read_view(&later, after);
    if (later.turns[earlier.turn_count].action != UCNO_SWAP)
        return 0;
    return 0.02 * (links(later.hands[after->seat], -1) - links(earlier.hands[after->seat], -1));
}

const struct mind ucno_mind = {move, advise, judge, luck};
