/* A match's results, which come to the same in whatever order they arrive. */
#pragma once

#include "client/match/referee.h"
#include "client/options.h"

struct tally_row {
    int wins, draws, losses;
    int outright_wins; /* those that have an effort */
    int64_t efforts;   /* their sum */
    struct {
        int count;
        struct verdict first;
    } faults[FAULT_COUNT];
};

/* It starts as all zeros. */
struct tally {
    int played;
    struct tally_row rows[PLAYERS_MOST]; /* by player */
};

void tally_add(struct tally *tally, const struct verdict *verdict);

/* On standard output, best first. */
void tally_print(const struct tally *tally, const struct options *options);
