#include "server/ai/ucno_values.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

static const float SETTLED = 1e-4F; /* a sweep that changes no chance by more is the last */

/* The chance that a slot of which nothing is known matches the center, and in which way. */
static const float FRESH_BY_COLOR = (float)NUMBERS / CARDS;
static const float FRESH_BY_NUMBER = (float)(COLORS - 1) / CARDS;

/* A slot that lacks the center's color has also failed to match some earlier number. */
static const float LACKING_BY_NUMBER = 1.0F / (NUMBERS - 1);

/* The enemy's slots as the enemy comes to move. Those in neither count cannot match. */
struct enemy {
    int fresh, lacking;
    int passes;
};

/* Where the enemy's play leaves us, on average. By color, it depends on the slots that lack it. */
struct after_play {
    float by_color[SLOTS], by_number;
};

/* Hands only shrink, so each pair of sizes is solved in turn, from the smallest. */
struct solver {
    struct ucno_values *values;
    int seat, held, enemy_held;
    struct after_play after_play[SHAPES][PASSES_ALLOWED + 1];
    float best_play[SHAPES][STANCES];
    float after_draw[SHAPES][STANCES];
    uint16_t drawn_shapes[SHAPES][SLOTS][CARDS];
};

static struct after_play average_plays(const struct solver *solver, int shape, int passes)
{
    const struct ucno_values *values = solver->values;
    struct hand hand = values->shapes.examples[shape];
    struct after_play after = {{0}, 0};

    for (int card = 0; solver->enemy_held > 1 && card < CARDS; card++) {
        if (!card_matches(card, hand.center))
            continue;
        int next = shape_of(&values->shapes, hand_with_center(hand, card));
        const float *chances = values->chances[next][solver->enemy_held - 2][passes];
        if (card_color(card) != card_color(hand.center))
            after.by_number += chances[AFTER_PLAY] / (COLORS - 1);
        else
            for (int lacking = 0; lacking < SLOTS; lacking++)
                after.by_color[lacking] += chances[AFTER_PLAY + lacking] / NUMBERS;
    }
    return after;
}

static float chance_of_no_play(struct enemy enemy)
{
    float chance = 1;
    for (int i = 0; i < enemy.fresh + enemy.lacking; i++)
        chance *= 1 - (i < enemy.fresh ? FRESH_BY_COLOR + FRESH_BY_NUMBER : LACKING_BY_NUMBER);
    return chance;
}

/* Our chance once we have moved, leaving this shape and this many passes. */
static float enemy_turn(const struct solver *solver, int shape, int passes, struct enemy enemy)
{
    int held = hand_held(solver->values->shapes.examples[shape]), enemy_held = solver->enemy_held;
    float stuck = chance_of_no_play(enemy), ended = count_cards(held, enemy_held);

    if (solver->seat == 1 && MAX(passes, enemy.passes) > PASSES_ALLOWED)
        return ended;
    if (passes > PASSES_ALLOWED)
        return stuck * ended + (1 - stuck) * count_cards(held, enemy_held - 1);

    const struct after_play *after = &solver->after_play[shape][passes];
    float chance = 0, unplayed = 1, by_color = 0;
    for (int i = 0; i < enemy.fresh; i++) {
        chance += unplayed * FRESH_BY_COLOR * after->by_color[enemy.lacking + i];
        by_color += unplayed * FRESH_BY_COLOR;
        unplayed *= 1 - FRESH_BY_COLOR - FRESH_BY_NUMBER;
    }
    chance += (1 - stuck - by_color) * after->by_number;

    const float *next = solver->values->chances[shape][enemy_held - 1][passes];
    bool pass_ends = solver->seat == 0 && enemy.passes >= PASSES_ALLOWED;
    float after_pass = pass_ends ? ended : next[AFTER_PASS + enemy.passes];
    return chance + stuck * (next[AFTER_SWAP] + after_pass) / 2;
}

/* What a stance says of the enemy while the center stays. */
static struct enemy enemy_in(int stance, int held)
{
    if (stance >= AFTER_PASS)
        return (struct enemy){.passes = stance - AFTER_PASS + 1};
    if (stance == AFTER_SWAP)
        return (struct enemy){.fresh = 1};
    int lacking = MIN(stance - AFTER_PLAY, held);
    return (struct enemy){.fresh = held - lacking, .lacking = lacking};
}

static void try_play(const struct solver *solver, struct hand hand, int slot, float best[STANCES])
{
    struct hand rest = hand_after_play(hand, slot);
    for (int stance = 0; stance < STANCES; stance++) {
        struct enemy enemy = enemy_in(stance, solver->enemy_held);
        if (card_color(rest.center) != card_color(hand.center))
            enemy = (struct enemy){.fresh = solver->enemy_held, .passes = enemy.passes};
        else if (rest.center != hand.center)
            enemy.lacking = solver->enemy_held - enemy.fresh;

        float chance = 1;
        if (hand_held(rest) > 0)
            chance = enemy_turn(solver, shape_of(&solver->values->shapes, rest), 0, enemy);
        best[stance] = MAX(best[stance], chance);
    }
}

static void try_swap(const struct solver *solver, const uint16_t draws[CARDS], float best[STANCES])
{
    float sums[STANCES] = {0};
    for (int card = 0; card < CARDS; card++)
        for (int stance = 0; stance < STANCES; stance++)
            sums[stance] += solver->after_draw[draws[card]][stance];
    for (int stance = 0; stance < STANCES; stance++)
        best[stance] = MAX(best[stance], sums[stance] / CARDS);
}

/* Works out the parts of a shape's chances that depend only on smaller hands. */
static void prepare(struct solver *solver, int shape)
{
    const struct shapes *shapes = &solver->values->shapes;
    struct hand hand = shapes->examples[shape];

    for (int passes = 0; passes <= PASSES_ALLOWED; passes++)
        solver->after_play[shape][passes] = average_plays(solver, shape, passes);

    memset(solver->best_play[shape], 0, sizeof solver->best_play[shape]);
    for (int slot = 0; slot < solver->held; slot++) {
        if (card_matches(hand.cards[slot], hand.center))
            try_play(solver, hand, slot, solver->best_play[shape]);
        for (int card = 0; card < CARDS; card++)
            solver->drawn_shapes[shape][slot][card] =
                (uint16_t)shape_of(shapes, hand_with_card(hand, slot, card));
    }
}

/* Works out a shape's chances again, and returns the greatest change. */
static float improve(struct solver *solver, int shape)
{
    float(*chances)[STANCES] = solver->values->chances[shape][solver->enemy_held - 1];
    float best[STANCES], change = 0;

    memcpy(best, solver->best_play[shape], sizeof best);
    for (int slot = 0; slot < solver->held; slot++)
        try_swap(solver, solver->drawn_shapes[shape][slot], best);

    /* Backwards, since a pass leads to a higher stance and a higher count. */
    for (int stance = STANCES - 1; stance >= 0; stance--) {
        struct enemy enemy = enemy_in(stance, solver->enemy_held);
        for (int passes = PASSES_ALLOWED; passes >= 0; passes--) {
            float passing = enemy_turn(solver, shape, passes + 1, enemy);
            float chance = MAX(best[stance], passing);
            change = MAX(change, fabsf(chance - chances[passes][stance]));
            chances[passes][stance] = chance;
        }
        solver->after_draw[shape][stance] = enemy_turn(solver, shape, 0, enemy);
    }
    return change;
}

static void solve_sizes(struct solver *solver)
{
    int first = solver->values->shapes.ends[solver->held - 1];
    int end = solver->values->shapes.ends[solver->held];
    for (int shape = first; shape < end; shape++)
        prepare(solver, shape);

    float change;
    do {
        change = 0;
        for (int shape = first; shape < end; shape++)
            change = fmaxf(change, improve(solver, shape));
    } while (change > SETTLED);
}

static struct ucno_values by_seat[SEATS];

static void solve(int seat)
{
    struct solver solver = {.values = &by_seat[seat], .seat = seat};
    shapes_list(&solver.values->shapes);
    for (solver.enemy_held = 1; solver.enemy_held <= SLOTS; solver.enemy_held++)
        for (solver.held = 1; solver.held <= SLOTS; solver.held++)
            solve_sizes(&solver);
}

static void solve_first_seat(void)
{
    solve(0);
}

static void solve_second_seat(void)
{
    solve(1);
}

const struct ucno_values *ucno_values(int seat)
{
    static pthread_once_t once[SEATS] = {PTHREAD_ONCE_INIT, PTHREAD_ONCE_INIT};
    pthread_once(&once[seat], seat == 0 ? solve_first_seat : solve_second_seat);
    return &by_seat[seat];
}
