/* UcNO: four cards each, matched to the center by color or number. */
#pragma once

#include "common/err.h"
#include "common/rules.h"

enum color { GREEN, BLUE, YELLOW, RED, COLORS };

/* A card is its color times nine, plus its number less one. */
enum {
    NUMBERS = 9,
    CARDS = COLORS * NUMBERS,
    NO_CARD = CARDS,         /* an empty slot */
    HIDDEN_CARD = CARDS + 1, /* in a view, a card that is held but not shown */

    SLOTS = 4,
    PASSES_ALLOWED = 3,
    UCNO_MOVE_LIMIT = 1000,
};

extern const struct game ucno_game;

/* Numbered as in the menu, on the wire and in records. */
enum ucno_action { UCNO_PLAY = 1, UCNO_SWAP, UCNO_PASS };

struct ucno_move {
    enum ucno_action action;
    int slot; /* from 0; always 0 for a pass */
};

/* A move that was made, and the center after it. Turn n is seat n % 2's. */
struct ucno_turn {
    uint8_t action, slot, center;
};

struct ucno_view {
    uint8_t hands[SEATS][SLOTS];
    uint8_t first_center;
    int turn_count;
    struct ucno_turn turns[UCNO_MOVE_LIMIT];
};

struct ucno_state {
    struct ucno_view cards; /* with every card face up */
    struct secret secret;
    int drawn[SEATS];
};

static inline int card_make(enum color color, int number)
{
    return (int)color * NUMBERS + number - 1;
}

static inline enum color card_color(int card)
{
    return (enum color)(card / NUMBERS);
}

static inline int card_number(int card)
{
    return card % NUMBERS + 1;
}

/* False for an empty slot or a hidden card. */
static inline bool card_matches(int card, int center)
{
    return card < CARDS &&
           (card_color(card) == card_color(center) || card_number(card) == card_number(center));
}

int ucno_center(const struct ucno_view *view);
int ucno_held(const struct ucno_view *view, int seat);

/* The seat's passes since its last play or swap. */
int ucno_passes(const struct ucno_view *view, int seat);

/* Needs only the seat's own view, so the client asks it too. */
enum err ucno_check(const struct ucno_view *view, int seat, struct ucno_move move);

struct move ucno_move_encode(struct ucno_move move);
bool ucno_move_decode(struct ucno_move *move, const struct move *encoded);
bool ucno_view_decode(struct ucno_view *view, struct bytes bytes);
