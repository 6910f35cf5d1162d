/* What the coach adds to a move at cards. These numbers are sent, so new ones go last. */
#pragma once

#include "common/games/ucno.h"

enum ucno_reason {
    UCNO_LAST_CARD,   /* the play empties the hand */
    UCNO_ONLY_MATCH,  /* the one card that can be played */
    UCNO_KEEPS_CHAIN, /* of several plays, leaves the cards that best follow one another */
    UCNO_BLOCKS,      /* leaves a center that the opponent is unlikely to match */
    UCNO_ODD_CARD,    /* swaps the card that fits the hand worst */
    UCNO_KEEPS_HAND,  /* passes, since the hand is better than a fresh draw would make it */
    UCNO_ENDS_AHEAD,  /* passes, to end the game by passes while holding fewer cards */
    UCNO_REASON_COUNT
};

enum ucno_lesson_kind {
    UCNO_NO_LESSON,
    UCNO_MISSED_PLAY,  /* the better move plays a card, and the one made does not */
    UCNO_SHORT_CHAIN,  /* `count` cards could follow the one played, in a row; `slots` the better */
    UCNO_SWAPPED_FIT,  /* the card swapped matched `count` others, which are in `slots` */
    UCNO_IDLE_PASS,    /* passed with no match, where a swap might have drawn one */
    UCNO_SWAPPED_LEAD, /* swapped with `count` cards to `better_count`, where passing ends ahead */
    UCNO_FREED_ENEMY,  /* changed a center that the opponent had just not played on */
    UCNO_KEPT_STRAY,   /* played, where the better move swaps a card that matches nothing */
    UCNO_FEW_ANSWERS,  /* the hand could answer `count` of the cards that fit the one played */
    UCNO_LESSON_COUNT
};

/* Why a move was a mistake. `count` is of the move made, and `better_count` of the better one. */
struct ucno_lesson {
    enum ucno_lesson_kind kind;
    int count, better_count;
    unsigned slots; /* a bit for each card of the hand that it is about */
};

enum { UCNO_ADVICE_FIRST_SIZE = 2 };

struct ucno_advice {
    enum ucno_reason reason;
    int chance; /* of beating `easy` after the move, in percent, a draw counting half */
    struct ucno_lesson lesson; /* release 1.0 sends none */
};

/* A lesson from a later release reads as none. */
void wire_ucno_advice(struct wire *wire, struct ucno_advice *advice);
