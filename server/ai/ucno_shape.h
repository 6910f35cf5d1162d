/*
 * The shapes of a hand and a center. Renaming colors or numbers, or moving cards between slots,
 * changes nothing that matters, and only 325 shapes remain.
 */
#pragma once

#include "common/games/ucno.h"

enum {
    SHAPES = 325,
    SHAPE_KEYS = 2 * (2 * 2) * (3 * 3) * (4 * 4) * (4 * 5), /* see shape_key */
};

struct hand {
    uint8_t cards[SLOTS], center;
};

struct shapes {
    int count;
    int ends[SLOTS + 1];          /* the number of shapes with at most so many cards */
    struct hand examples[SHAPES]; /* smaller hands first, with the empty slots last */
    uint16_t by_key[SHAPE_KEYS];
};

void shapes_list(struct shapes *shapes);

/* The hand holds at least one card. */
int shape_of(const struct shapes *shapes, struct hand hand);

/* The most cards that can be played in a row, starting with this one, as a bit for each slot. */
unsigned hand_chain_slots(struct hand hand, int first);

static inline int hand_chain(struct hand hand, int first)
{
    return __builtin_popcount(hand_chain_slots(hand, first));
}

static inline int hand_held(struct hand hand)
{
    int held = 0;
    for (int slot = 0; slot < SLOTS; slot++)
        held += hand.cards[slot] != NO_CARD;
    return held;
}

static inline struct hand hand_after_play(struct hand hand, int slot)
{
    hand.center = hand.cards[slot];
    hand.cards[slot] = NO_CARD;
    return hand;
}

static inline struct hand hand_with_card(struct hand hand, int slot, int card)
{
    hand.cards[slot] = (uint8_t)card;
    return hand;
}

static inline struct hand hand_with_center(struct hand hand, int card)
{
    hand.center = (uint8_t)card;
    return hand;
}
