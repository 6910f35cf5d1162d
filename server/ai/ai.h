/*
 * The computer. Pure and safe on any thread: a move depends on a seat's view and a generator alone,
 * and effort is counted in work done, never in time.
 */
#pragma once

#include "common/coach.h"
#include "common/record.h"
#include "common/rng.h"

/* All that the computer is told: the very bytes that a client in this seat would get. */
struct sight {
    const struct game *game;
    int seat; /* one that may move */
    struct bytes view;
};

struct move ai_move(const struct sight *sight, enum level level, struct rng *rng);

/* The rest is only for a game that has a coach. */
bool ai_coaches(const struct game *game);

/* What `hard` would do, keeping the ships or cells in `draft`, which may have size 0. The draft
 * comes from a client: one that the rules would refuse is refused here. */
enum err ai_advise(const struct sight *sight, const struct move *draft, struct rng *rng,
                   struct advice *advice);

/* Judges each of a seat's moves in a finished game on what that seat could see then. */
void ai_review(const struct record *record, int seat, struct rng *rng, struct review *review);
