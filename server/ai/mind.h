/* What the computer must know of a game. Each game's module fills in one of these. */
#pragma once

#include "server/ai/ai.h"

/* One move, set against the best that the player could have seen. */
struct verdict {
    double played_worth, better_worth; /* in the game's own unit */
    struct advice better;
    int lesson; /* that `better` holds, as the game numbers them; 0 for none */
};

struct coach {
    double least_mistake; /* a move that gives up less worth than this is near enough */

    /* The moves in which `hard` wins, on average, and the luck that each one fewer shows. */
    int usual_moves;
    double luck_a_move;

    enum err (*hint)(const struct sight *sight, const struct move *draft, struct rng *rng,
                     struct advice *advice);
    /* False if there was nothing to choose. */
    bool (*judge)(const struct sight *sight, const struct move *played, struct rng *rng,
                  struct verdict *verdict);
    /* What chance gave the seat in one move of its own, between these two views. */
    double (*luck)(const struct sight *before, const struct sight *after, struct rng *rng);
    /* Needed by a mind that has `revealed`. */
    struct habit (*notice)(const struct game *game, const struct memory *memory);
};

struct mind {
    struct move (*move)(const struct sight *sight, const struct memory *memory, enum level level,
                        struct rng *rng);
    /* The enemy's hidden move, if the end of a game shows it. NULL if nothing is remembered. */
    bool (*revealed)(const struct sight *ended, struct move *secret);
    const struct coach *coach; /* NULL for a game without hints and reviews */
};

#define DECLARE_MIND(name) extern const struct mind name##_mind;
EACH_GAME(DECLARE_MIND)

const struct mind *mind_for(const struct game *game);
