/* What the coach says of a move and of a whole game, as the server works it out and sends it. */
#pragma once

#include "common/rules.h"

enum { REVIEW_MOMENTS = 3 };

struct advice {
    struct move move;
    size_t size;
    uint8_t detail[ADVICE_SIZE]; /* the game's own account of why */
};

/*
 * Worth and luck are in thousandths of a unit that is the game's own: a hit for ships, a win for
 * cards.
 */
struct moment {
    int number; /* of the move among this seat's own, from 0 */
    size_t view_size;
    uint8_t view[VIEW_SIZE]; /* what the player saw before it */
    struct move played;
    struct advice better;
    int played_worth, better_worth;
};

struct review {
    int judged;      /* the moves in which there was something to choose */
    int accuracy;    /* percent; 100 when every one of them was as good as the best */
    int luck[SEATS]; /* what chance gave each seat beyond its due; may be negative */
    int count;
    struct moment moments[REVIEW_MOMENTS]; /* real mistakes only, the costliest first */
};
