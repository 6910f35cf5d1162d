/* What a side's shots prove about the ships that they have sunk. */
#pragma once

#include "common/games/naval.h"

struct wrecks {
    cellset ships[SHIPS]; /* all of a sunk ship's cells, or none while it could lie in two ways */
    cellset unfinished;   /* the hits that may belong to a ship still afloat */
};

cellset hits_of(const struct side *shooter);

/* From the shots alone. Shots that no fleet can explain prove nothing. */
struct wrecks wrecks_deduce(const struct side *shooter, const struct naval_params *params);

/* For someone who can see the fleet. */
struct wrecks wrecks_of_fleet(const struct side *shooter, const struct naval_params *params,
                              const struct fleet *fleet);
