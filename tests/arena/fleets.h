/* The kinds of fleet that the arena shoots at. */
#pragma once

#include "common/game.h"

struct fleet_kind {
    const char *name;
    struct fleet (*draw)(const struct game *game, struct rng *rng);
};

/* NULL if there is none by this name. */
const struct fleet_kind *fleet_kind_find(const char *name);
