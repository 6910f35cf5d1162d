/* What the coach says of a move and of a whole game, as the server works it out and sends it. */
#pragma once

#include "common/rules.h"

enum { REVIEW_MOMENTS = 3 };

struct advice {
    struct move move;
    size_t size;
    size_t first_size;           /* of the part that release 1.0 has; never sent */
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

/* What the computer has noticed of a player, as the game numbers it. */
struct habit {
    int kind;  /* 0 for nothing */
    int piece; /* that it is about: a ship, or SHIPS for all */
};

struct review {
    int judged;      /* the moves in which there was something to choose */
    int accuracy;    /* percent; 100 when every one of them was as good as the best */
    int luck[SEATS]; /* what chance gave each seat beyond its due; may be negative */
    int count;
    struct moment moments[REVIEW_MOMENTS]; /* real mistakes only, the costliest first */

    bool has_lessons;         /* and the rest, which release 1.0 lacks */
    int mistakes, explained;  /* in the whole game, and those of them that have a lesson */
    int lesson, lesson_count; /* the one whose mistakes cost most, as the game numbers it, or 0 */
    struct habit habit;
};

/* Another move, tried in a moment's position. */
struct retry {
    int id; /* of the game */
    struct moment moment;
    bool mistake;
};
