/* What the coach adds to a move in the battle. These numbers are sent, so new ones go last. */
#pragma once

#include "common/games/naval.h"

enum naval_reason {
    NAVAL_HIDE,   /* a fleet that is hard to find */
    NAVAL_HUNT,   /* no wounded ship is being followed */
    NAVAL_FINISH, /* follows up hits on a ship that is still afloat */
    NAVAL_REASON_COUNT
};

/* What one shot is for. */
struct aim {
    enum { AIM_NONE, AIM_FOLLOW, AIM_SEARCH, AIM_COUNT } kind;
    int ship; /* the smallest that a search may find there, or SHIPS */
};

/* The likeliest cell outside the salvo, if it is likelier than some cell in it. */
struct passed_over {
    enum {
        WAIT_NONE,
        WAIT_SAME_SHIP, /* `shot` is at the same wounded ship */
        WAIT_WOUNDED,   /* it is at a wounded ship, which no shot of the salvo is */
        WAIT_SEARCH,    /* it is a search, which the salvo does better or puts off */
        WAIT_COUNT
    } kind;
    int cell, shot;
};

enum naval_lesson_kind {
    LESSON_NONE,
    LESSON_NO_ROOM,      /* no ship afloat can lie on `played` */
    LESSON_LEFT_WOUNDED, /* `cells` are of a ship afloat; `played` is next to no such hit */
    LESSON_BESIDE_LINE,  /* `better` goes on the line of hits in `cells`; `played` is beside it */
    LESSON_LEFT_LINE,    /* the same, but `played` is next to some other hit */
    LESSON_SHORT_SIDE,   /* fewer `ways` join `played` to a hit */
    LESSON_CRAMPED,      /* fewer `ways` lie over `played` in open water */
    LESSON_COUNT
};

/* Why one cell of a salvo was a mistake, beside one that was better. */
struct naval_lesson {
    enum naval_lesson_kind kind;
    int played, better;
    int ways, better_ways; /* to lay one of the ships afloat */
    cellset cells;         /* the hits that it is about, or else the room around `played` */
};

enum { NAVAL_ADVICE_FIRST_SIZE = 1 + CELLS };

struct naval_advice {
    enum naval_reason reason;
    uint8_t chances[CELLS]; /* of a hit, in percent; 0 only where there can be none */

    /* Release 1.0 sends none of the rest. */
    struct aim aims[SALVO_MOST];
    struct passed_over passed_over;
    struct naval_lesson lesson;
};

/* How a player tends to place ships. */
enum naval_habit {
    HABIT_NONE,
    HABIT_EDGE,
    HABIT_RIM,
    HABIT_INLAND,
    HABIT_CORNER,
    HABIT_OUTSKIRTS,
    HABIT_MIDDLE,
    HABIT_NORTH,
    HABIT_SOUTH,
    HABIT_WEST,
    HABIT_EAST,
    HABIT_ACROSS,
    HABIT_DOWN,
    HABIT_APART,
    HABIT_TOGETHER,
    HABIT_SAME_PLACE,
    HABIT_MIRRORED,
    HABIT_SAME_WATERS,
    HABIT_COUNT
};

/* A kind from a later release reads as none. */
void wire_naval_advice(struct wire *wire, struct naval_advice *advice);
