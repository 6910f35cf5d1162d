/* One shooter against one fleet, for as many turns as it takes. */
#pragma once

#include "server/ai/naval_hard.h"
#include "tests/arena/fleets.h"
#include "tests/arena/trial.h"

/* A level of the computer; or else `hard` with other tactics; or with neither, plain density. */
struct shooter {
    enum level level;
    const struct tactics *tactics;
    long long preparation; /* nanoseconds to add to the time of each move */
};

/* Seat 0 fires at the fleet, and seat 1 never fires back. */
void range_open(struct position *range, const struct game *game, const struct fleet *fleet);
void range_fire(struct position *range, const struct move *salvo);

/* The stopwatch may be NULL. */
int turns_to_sink(const struct game *game, const struct fleet *fleet, struct shooter shooter,
                  struct rng *rng, struct stopwatch *stopwatch);

/* The tactics of `hard`, had it been told how the enemy hides. */
struct tactics informed_tactics(const struct game *game, const struct berths *hiding);

/* False if the shooter or the kind of fleet is unknown. */
bool report_ships(struct plan plan, const struct game *game, const char *shooter,
                  const char *fleets);
