/* Seeded games on several threads. A figure depends on its seed, never on the threads. */
#pragma once

#include <stdatomic.h>

#include "common/rng.h"

struct plan {
    int games; /* 0 for each figure's usual number */
    int threads;
    uint64_t seed;
};

enum { STOPWATCH_BUCKETS = 256 };

/* The processor time that moves took, on any thread. */
struct stopwatch {
    atomic_llong moves, nanoseconds;
    atomic_llong buckets[STOPWATCH_BUCKETS];
};

/* A busy machine can hold up anything, so work that takes longer than this is timed again. */
enum { SUSPECT_NANOSECONDS = 1000000 };

long long stopwatch_start(void);
void stopwatch_stop(struct stopwatch *stopwatch, long long started);

/* The generator for one game. Games with the same seed and number face the same fleet or deal. */
struct rng plan_rng(struct plan plan, int game);

/* Calls the job once for each number below plan.games, with a progress line on a terminal. */
typedef void trial_job(void *context, int number);
void plan_run(struct plan plan, const char *title, trial_job *job, void *context);

/* Plays the games, and prints their mean score, its standard error and the time for a move. */
typedef double trial_game(const void *context, struct rng *rng, struct stopwatch *stopwatch);
void plan_report(struct plan plan, const char *title, trial_game *game, const void *context);
