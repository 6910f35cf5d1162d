/*
 * The computer. Pure and safe on any thread: a move depends on a seat's view, a memory and a
 * generator alone, and effort is counted in work done, never in time.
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

enum { MEMORY_GAMES = 16 };

/* What one player's finished games against the computer revealed. It starts as all zeros. */
struct memory {
    int count;
    struct move secrets[MEMORY_GAMES]; /* the latest first */
};

/* Whether a memory would make any difference. */
bool ai_remembers(const struct game *game, enum level level);

/* Adds what `seat` saw at the end of a game, older than those added so far. */
void ai_remember(struct memory *memory, const struct record *record, int seat);

struct move ai_move_with(const struct sight *sight, const struct memory *memory, enum level level,
                         struct rng *rng);

/* The rest is only for a game that has a coach. */
bool ai_coaches(const struct game *game);

/* What `hard` would do, keeping the ships or cells in `draft`, which may have size 0. The draft
 * comes from a client: one that the rules would refuse is refused here. */
enum err ai_hint(const struct sight *sight, const struct move *draft, struct rng *rng,
                 struct advice *advice);

/* Judges each of a seat's moves in a finished game on what that seat could see then. */
void ai_review(const struct record *record, int seat, struct rng *rng, struct review *review);

/* Judges another move in place of the seat's move `number`, or refuses it as the rules would. */
enum err ai_retry(const struct record *record, int seat, int number, const struct move *move,
                  struct rng *rng, struct retry *retry);

/* The habit that a memory shows, if it shows one surely. */
struct habit ai_notice(const struct game *game, const struct memory *memory);
