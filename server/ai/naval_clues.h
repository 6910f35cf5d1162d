/*
 * What speaks for each cell as the next shot. The likeliest cell is seldom the best: a game lasts
 * until the last ship is found, so the search should leave the small ones no gaps to lie in.
 */
#pragma once

#include "server/ai/naval_odds.h"

/* Ways to rate a cell for finding a ship that has not been hit. */
enum {
    FIND_CHANCE,  /* the chance of a hit */
    FIND_COVER,   /* its part in a small set of cells that would find this ship wherever it lay */
    FIND_SHARED,  /* the same, for one set that would find all of them */
    FIND_LATTICE, /* falls as its diagonals promise a longer search than the best ones do */
    FINDS
};

enum clue {
    /* Each of these four starts a run of FINDS clues. */
    CLUE_TWO = 0,
    CLUE_THREE = CLUE_TWO + FINDS,
    CLUE_LONGER = CLUE_THREE + FINDS,
    CLUE_SLOWEST = CLUE_LONGER + FINDS, /* every ship, by how long it may delay the end */

    CLUE_ONE = CLUE_SLOWEST + FINDS, /* the chance of the one-cell ship */
    CLUE_ASIDE,                      /* of any new ship, while another is wounded */

    CLUE_WOUND, /* the chance of a wounded ship, in a place that no pending shot would hit */
    CLUE_WOUND_SQUARED,
    CLUE_WOUND_TWO,   /* and of the two-cell ship */
    CLUE_WOUND_LATE,  /* as the search for other ships nears its end */
    CLUE_WOUND_FIRST, /* for the first shot of several */
    CLUE_WOUND_FINAL, /* and for the last */

    CLUE_FOLLOW, /* the chance of the same ship as a pending shot */
    CLUE_FOLLOW_LATE,
    CLUE_SINKS, /* the chance of sinking a wounded ship */
    CLUE_SURE,  /* 1 for a hit that is all but certain */
    CLUES
};

/* A ship, in those of its places that no shot has hit and no pending shot would. */
struct quarry {
    float unfound; /* the chance that it is in one of them */
    float span;    /* roughly how many shots would search them all */
    float chances[CELLS];
};

struct clues {
    float values[CLUES][CELLS];
    struct quarry quarries[SHIPS];
};

void clues_gather(struct clues *clues, const struct odds *odds, const struct salvo *pending);

/* The weighted sum of each cell's clues. */
void clues_score(const struct clues *clues, const float weights[CLUES], float scores[CELLS]);
