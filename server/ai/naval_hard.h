/* How `hard` shoots and hides. */
#pragma once

#include "common/game.h"
#include "server/ai/naval_clues.h"
#include "server/ai/naval_habits.h"

/* The constants that the arena fits for each game. */
struct fitted {
    float aim[CLUES];
    struct berths hiding;
};

extern const struct fitted naval_fitted, classic_fitted;

/* How often a stranger is expected to keep to each style. Otherwise any fleet will do. */
struct shares {
    double edge;   /* every ship has a cell on the rim */
    double rim;    /* every ship lies along the rim */
    double apart;  /* no two ships touch */
    double packed; /* ships tend to touch */
};

struct tactics {
    const struct naval_params *params;
    struct shares shares;
    struct prior prior;
    struct fitted fitted;
};

/* Built on first use, and never changed afterwards. NULL for a game without ships. */
const struct tactics *hard_tactics(const struct game *game);

/* Makes a copy of those tactics expect the habits that the enemy's earlier fleets show. */
void hard_recall(struct tactics *tactics, const struct past_fleets *past);

/* Completes a salvo. It takes the cells of `liked` wherever they are nearly the best. */
void hard_aim(struct salvo *salvo, const struct tactics *tactics, const struct odds *odds,
              const struct salvo *liked, struct rng *rng);
