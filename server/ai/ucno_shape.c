#include "server/ai/ucno_shape.h"

#include <assert.h>
#include <string.h>

enum { UNLISTED = UINT16_MAX };

/*
 * Names colors and numbers in order of appearance, the center's first, so that the nth card has
 * one of n + 1 names for each. The names are the key's digits, and a leading 1 marks its length.
 */
static int shape_key(struct hand hand)
{
    uint8_t color_names[COLORS] = {0}, number_names[NUMBERS + 1] = {0};
    uint8_t colors = 1, numbers = 1;
    int key = 1, seen = 1;

    color_names[card_color(hand.center)] = number_names[card_number(hand.center)] = 1;
    for (int slot = 0; slot < SLOTS; slot++) {
        if (hand.cards[slot] == NO_CARD)
            continue;
        uint8_t *color = &color_names[card_color(hand.cards[slot])];
        uint8_t *number = &number_names[card_number(hand.cards[slot])];
        *color = *color ? *color : ++colors;
        *number = *number ? *number : ++numbers;
        seen++;
        key = (key * MIN(seen, COLORS) + *color - 1) * seen + *number - 1;
    }
    return key;
}

int shape_of(const struct shapes *shapes, struct hand hand)
{
    return shapes->by_key[shape_key(hand)];
}

static void list_if_new(struct shapes *shapes, struct hand hand, int held)
{
    if (shape_of(shapes, hand) != UNLISTED)
        return;

    /* The digits of `order` pick the exchanges of a shuffle, so it runs through every order. */
    for (int order = 0; order < 4 * 3 * 2; order++) {
        struct hand shuffled = hand;
        for (int slot = held - 1, digits = order; slot > 0; digits /= slot + 1, slot--) {
            uint8_t *other = &shuffled.cards[digits % (slot + 1)], card = *other;
            *other = shuffled.cards[slot];
            shuffled.cards[slot] = card;
        }
        shapes->by_key[shape_key(shuffled)] = (uint16_t)shapes->count;
    }
    assert(shapes->count < SHAPES);
    shapes->examples[shapes->count++] = hand;
    shapes->ends[held] = shapes->count;
}

static void list_with_one_more(struct shapes *shapes, struct hand hand)
{
    int held = hand_held(hand);
    for (int card = 0; held < SLOTS && card < CARDS; card++)
        list_if_new(shapes, hand_with_card(hand, held, card), held + 1);
}

void shapes_list(struct shapes *shapes)
{
    shapes->count = shapes->ends[0] = 0;
    memset(shapes->by_key, 0xFF, sizeof shapes->by_key);
    list_with_one_more(shapes, (struct hand){{NO_CARD, NO_CARD, NO_CARD, NO_CARD}, 0});
    for (int i = 0; i < shapes->count; i++)
        list_with_one_more(shapes, shapes->examples[i]);
}

/* At most SLOTS deep. */
// NOLINTNEXTLINE(misc-no-recursion)
unsigned hand_chain_slots(struct hand hand, int first)
{
    struct hand rest = hand_after_play(hand, first);
    unsigned longest = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
        unsigned slots =
            card_matches(rest.cards[slot], rest.center) ? hand_chain_slots(rest, slot) : 0;
        if (__builtin_popcount(slots) > __builtin_popcount(longest))
            longest = slots;
    }
    return 1U << first | longest;
}
