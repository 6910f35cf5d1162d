/* What the computer must know of a game. Each game's module fills in one of these. */
#pragma once

#include "server/ai/ai.h"

/* One move, set against the best that the player could have seen. */
struct verdict {
    double played_worth, better_worth; /* in the game's own unit */
    struct advice better;
};

struct coach {
    double least_mistake; /* a move that gives up less worth than this is near enough */

    enum err (*hint)(const struct sight *sight, const struct move *draft, struct rng *rng,
                     struct advice *advice);
    /* False if there was nothing to choose. */
    bool (*judge)(const struct sight *sight, const struct move *played, struct rng *rng,
                  struct verdict *verdict);
    /* What chance gave the seat in one move of its own, between these two views. */
    double (*luck)(const struct sight *before, const struct sight *after, struct rng *rng);
};

struct mind {
    struct move (*move)(const struct sight *sight, enum level level, struct rng *rng);
    const struct coach *coach; /* NULL for a game without hints and reviews */
};

#define DECLARE_MIND(name) extern const struct mind name##_mind;
EACH_GAME(DECLARE_MIND)
