/* Plays batches of games, in a process of its own, which adopts and kills all that bots start. */
#pragma once

#include "client/match/plan.h"

enum fault {
    FAULT_NONE,
    FAULT_CRASH,
    FAULT_REFUSED,
    FAULT_HINT,
    FAULT_TIMEOUT,
    FAULT_COUNT,
    FAULT_FATAL = FAULT_COUNT /* the match cannot go on */
};

const char *fault_name(enum fault fault);

/* Of one game. It is small enough to pass whole through a pipe that others write to as well. */
struct verdict {
    int id;
    int players[SEATS];
    int winner;       /* a seat or NOBODY */
    int effort;       /* the winner's shots or turns; 0 unless the rules ended the game */
    enum fault fault; /* the loser's */
    char why[400];
};

/* Verdicts are written to `verdicts`. The end of `lifeline` stops the referee at once. */
struct referee *referee_new(const struct match_plan *plan, int verdicts, int lifeline);
void referee_free(struct referee *referee);

/* False if it was stopped. */
bool referee_play(struct referee *referee, const struct batch *batch);
