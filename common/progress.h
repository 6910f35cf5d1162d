/* How a player is getting on: their bests, and the quality of their moves. */
#pragma once

#include "common/game.h"
#include "common/text.h"

enum { TREND_GAMES = 20 };

/* In one game against one kind of opponent. */
struct bests {
    int run;         /* the wins since the last game that was not one */
    int longest_run; /* 0 before the first win */
    int quickest;    /* the fewest moves of their own in an outright win, or 0 */
};

/* A finished game, as its review judges it. */
struct graded_game {
    int id;
    char game[WORD_SIZE];
    int quality; /* percent */
};

/* A player's last games, oldest first. */
struct trend {
    int count;
    struct graded_game games[TREND_GAMES];
};

/* Won by playing to the goal, so that the moves it took say something of the winner. */
static inline bool ending_is_outright(enum ending ending)
{
    return ending == ENDING_SUNK || ending == ENDING_EMPTIED;
}

void wire_bests(struct wire *wire, struct bests *bests);
void wire_trend(struct wire *wire, struct trend *trend);
