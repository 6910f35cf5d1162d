/* The chance of beating the rule-book player from any position, by value iteration. */
#pragma once

#include "server/ai/ucno_shape.h"

/*
 * All that these values know of the enemy's cards comes from the enemy's last move. After a play,
 * add the slots that are known to lack the center's color. After a pass, add the earlier passes.
 */
enum {
    AFTER_PLAY = 0,
    AFTER_SWAP = AFTER_PLAY + SLOTS,
    AFTER_PASS,
    STANCES = AFTER_PASS + PASSES_ALLOWED + 1,
};

struct ucno_values {
    struct shapes shapes;
    /* With our move to make: by shape, the enemy's cards less one, our passes, and stance. */
    float chances[SHAPES][SLOTS][PASSES_ALLOWED + 1][STANCES];
};

/* Built on first use, and never changed afterwards. */
const struct ucno_values *ucno_values(int seat);

/* What a game that ends by counting cards is worth. */
static inline float count_cards(int held, int enemy_held)
{
    return held < enemy_held ? 1 : held == enemy_held ? 0.5F : 0;
}
