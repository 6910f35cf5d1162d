/* A board's clocks, counted on from what the server last told. Only the server judges time. */
#pragma once

#include "client/games/board.h"
#include "client/text/times.h"

struct seat_clock {
    bool shown; /* in a timed game, and in the last stretch of an untimed move */
    bool running, urgent;
    struct word text;

    /* In microseconds. The last two are from now, and are 0 for never. */
    int64_t left;
    int64_t next_tick, next_urgent;
};

struct seat_clock board_clock(const struct board *board, int seat);

/* For the table: "► 3:41" while it runs. Empty where none is shown. */
struct phrase clock_label(const struct board *board, int seat);

/* Whether the seat's clock is the one for placing, which loses nobody the game. */
bool board_in_setup(const struct board *board, int seat);

/* What follows `play`: "naval", or "naval 3+2". */
struct phrase wish_words(const char *game, struct clock clock);

/* How a game's clock works, as it starts; both times, when asked; and one's own, at each turn. */
void clock_tell_terms(const struct board *board, struct phrase *lines);
void clock_tell_times(const struct board *board, struct phrase *lines);
void clock_tell_mine(const struct board *board, struct phrase *lines);

/* The player's own time is nearly gone. */
void clock_tell_warning(const struct board *board, struct phrase *lines);
