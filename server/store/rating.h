/* Glicko-2, after Mark Glickman's "Example of the Glicko-2 system". */
#pragma once

struct rating {
    double value, deviation, volatility;
};

#define RATING_OF_NEWCOMER ((struct rating){1500, 350, 0.06})

struct rated_game {
    struct rating opponent;
    double score; /* 1, 0.5 or 0 */
};

/* Each term of a rating stays between these. A run of upsets would drive them up without end. */
#define RATING_LEAST ((struct rating){100, 1, 0.001})
#define RATING_MOST ((struct rating){4000, 350, 0.1})

/* Whatever was stored, as a rating within the bounds. */
struct rating rating_bounded(struct rating rating);

/* The rating after one period with at least one game. navald makes each game a period. */
struct rating rating_update(struct rating rating, const struct rated_game *played, int count);
