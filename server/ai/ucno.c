/* The computer and the coach at ucno. */
#include <assert.h>
#include <math.h>

#include "server/ai/mind.h"
#include "server/ai/ucno_lessons.h"

enum { MOVES_MOST = 2 * SLOTS + 1, DEAL_SAMPLES = 4000 };

struct option {
    struct ucno_move move;
    double worth;
};

static void read_view(struct ucno_view *view, const struct sight *sight)
{
    UNUSED bool decoded = ucno_view_decode(view, sight->view);
    assert(decoded);
}

static struct scene read_scene(const struct sight *sight)
{
    struct ucno_view view;
    read_view(&view, sight);
    return scene_of(&view, sight->seat);
}

static struct ucno_move rule_book_move(struct hand hand, struct rng *rng)
{
    int held[SLOTS] = {0}, count = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
        if (card_matches(hand.cards[slot], hand.center))
            return (struct ucno_move){UCNO_PLAY, slot};
        if (hand.cards[slot] != NO_CARD)
            held[count++] = slot;
    }
    if (rng_below(rng, 2))
        return (struct ucno_move){UCNO_PASS, 0};
    return (struct ucno_move){UCNO_SWAP, held[rng_below(rng, count)]};
}

/* Plays the start of the longest chain, or else swaps the start of the shortest. */
static struct ucno_move careful_move(struct hand hand)
{
    struct ucno_move best = {UCNO_PASS, 0};
    int best_merit = -SLOTS - 1;
    for (int slot = 0; slot < SLOTS; slot++) {
        if (hand.cards[slot] == NO_CARD)
            continue;
        bool playable = card_matches(hand.cards[slot], hand.center);
        int merit = playable ? hand_chain(hand, slot) : -hand_chain(hand, slot);
        if (merit > best_merit) {
            best = (struct ucno_move){playable ? UCNO_PLAY : UCNO_SWAP, slot};
            best_merit = merit;
        }
    }
    return best;
}

/* Plays come first, so that they win ties. */
static int list_moves(struct hand hand, struct ucno_move moves[MOVES_MOST])
{
    int count = 0;
    for (int slot = 0; slot < SLOTS; slot++)
        if (card_matches(hand.cards[slot], hand.center))
            moves[count++] = (struct ucno_move){UCNO_PLAY, slot};
    for (int slot = 0; slot < SLOTS; slot++)
        if (hand.cards[slot] != NO_CARD)
            moves[count++] = (struct ucno_move){UCNO_SWAP, slot};
    moves[count++] = (struct ucno_move){UCNO_PASS, 0};
    return count;
}

static struct option best_option(const struct scene *scene)
{
    static const double ROUNDING = 1e-6;
    struct ucno_move moves[MOVES_MOST];
    struct option best = {.worth = -1};
    int count = list_moves(scene->hand, moves);
    for (int i = 0; i < count; i++) {
        double worth = scene_worth(scene, moves[i]);
        if (worth > best.worth + ROUNDING)
            best = (struct option){moves[i], worth};
    }
    return best;
}

static struct move move(const struct sight *sight, UNUSED const struct memory *memory,
                        enum level level, struct rng *rng)
{
    struct scene scene = read_scene(sight);
    if (level == LEVEL_EASY)
        return ucno_move_encode(rule_book_move(scene.hand, rng));
    if (level == LEVEL_NORMAL)
        return ucno_move_encode(careful_move(scene.hand));
    return ucno_move_encode(best_option(&scene).move);
}

static enum ucno_reason reason_to_play(const struct scene *scene, int slot)
{
    struct hand hand = scene->hand;
    enum ucno_reason reason = hand_held(hand) == 1 ? UCNO_LAST_CARD : UCNO_ONLY_MATCH;
    for (int other = 0; other < SLOTS; other++) {
        if (other == slot || !card_matches(hand.cards[other], hand.center))
            continue;
        if (hand_chain(hand, slot) <= hand_chain(hand, other) &&
            scene_threat(scene, hand.cards[slot]) < scene_threat(scene, hand.cards[other]))
            return UCNO_BLOCKS;
        reason = UCNO_KEEPS_CHAIN;
    }
    return reason;
}

static enum ucno_reason reason_to_pass(const struct scene *scene)
{
    int held = hand_held(scene->hand);
    bool running_out = held == 1 || scene->passes > 0 || scene->enemy_passes >= PASSES_ALLOWED;
    return held < scene_enemy_held(scene) && running_out ? UCNO_ENDS_AHEAD : UCNO_KEEPS_HAND;
}

static void explain(struct advice *advice, const struct scene *scene, struct option option,
                    struct ucno_lesson lesson)
{
    struct ucno_advice why = {UCNO_ODD_CARD, (int)lround(100 * option.worth), lesson};
    if (option.move.action == UCNO_PLAY)
        why.reason = reason_to_play(scene, option.move.slot);
    else if (option.move.action == UCNO_PASS)
        why.reason = reason_to_pass(scene);

    *advice = (struct advice){ucno_move_encode(option.move), .first_size = UCNO_ADVICE_FIRST_SIZE};
    struct wire wire = wire_writer(advice->detail, sizeof advice->detail);
    wire_ucno_advice(&wire, &why);
    advice->size = wire.at;
}

static enum err hint(const struct sight *sight, const struct move *draft, UNUSED struct rng *rng,
                     struct advice *advice)
{
    if (draft->size)
        return ERR_BAD_MOVE;

    struct scene scene = read_scene(sight);
    explain(advice, &scene, best_option(&scene), (struct ucno_lesson){0});
    return ERR_NONE;
}

static bool judge(const struct sight *sight, const struct move *played, UNUSED struct rng *rng,
                  struct verdict *verdict)
{
    struct scene scene = read_scene(sight);
    struct ucno_move made;
    if (!ucno_move_decode(&made, played))
        return false;

    struct option best = best_option(&scene);
    verdict->played_worth = scene_worth(&scene, made);
    verdict->better_worth = best.worth;

    struct ucno_lesson lesson = ucno_lesson_find(&scene, made, best.move);
    verdict->lesson = lesson.kind;
    explain(&verdict->better, &scene, best, lesson);
    return true;
}

/* How much better the hand is than others that might have been dealt. */
static double deal_luck(struct scene scene, struct rng *rng)
{
    double dealt = scene_estimate(&scene), others = 0;
    for (int i = 0; i < DEAL_SAMPLES; i++) {
        for (int slot = 0; slot < SLOTS; slot++)
            scene.hand.cards[slot] = (uint8_t)rng_below(rng, CARDS);
        others += scene_estimate(&scene);
    }
    return dealt - others / DEAL_SAMPLES;
}

static double luck(const struct sight *before, const struct sight *after, struct rng *rng)
{
    struct scene earlier = read_scene(before);
    double gained = earlier.turn_count < SEATS ? deal_luck(earlier, rng) : 0;

    struct ucno_view view;
    read_view(&view, after);
    struct ucno_turn turn = view.turns[earlier.turn_count];
    if (turn.action != UCNO_SWAP)
        return gained;

    struct scene later = scene_of(&view, after->seat);
    return gained + scene_prospect(&later) -
           scene_worth(&earlier, (struct ucno_move){UCNO_SWAP, turn.slot});
}

static const struct coach coach = {
    .least_mistake = 0.03, .usual_moves = 7, .hint = hint, .judge = judge, .luck = luck};

const struct mind ucno_mind = {.move = move, .coach = &coach};
