/* The daily fleet: one for each date, the same on every machine, which does not fire back. */
#pragma once

#include "common/game.h"

/* Dates are days since 1970. */
enum { DAY_SECONDS = 24 * 60 * 60, DAY_MOST = 2932896 /* the last of the year 9999 */ };

/* One name's try. It holds no cell, so it can be shown to anyone. */
struct daily {
    int day;
    int id;     /* of the game */
    int par;    /* the shots that `hard` needed */
    int streak; /* days running, up to this one, on which the fleet was sunk */
    bool sunk;  /* or else given up */
    int shots;
    uint8_t results[CELLS]; /* SHOT_WATER, SHOT_HIT or SHOT_SUNK, in the order fired */
};

/* How far a name has got with the fleet of the day. */
struct today {
    int day; /* 0 where there is no daily fleet */
    enum { TODAY_NEW, TODAY_BEGUN, TODAY_SUNK, TODAY_GIVEN_UP } state;
    int shots; /* once it is over */
};

struct secret daily_secret(int day);

/* Fills in how far a game of `daily_game` has got. */
void daily_score(struct daily *daily, const struct position *position);

void wire_daily(struct wire *wire, struct daily *daily);
void wire_today(struct wire *wire, struct today *today);
