/* Combate Naval and classic Battleship: one set of rules with two sets of parameters. */
#pragma once

#include "common/err.h"
#include "common/games/cellset.h"
#include "common/rng.h"
#include "common/rules.h"

enum { SHIPS = 5, SALVO_MOST = 3 };

struct naval_params {
    int sizes[SHIPS]; /* smallest first */
    int salvo;
};

extern const struct game naval_game, classic_game, daily_game;

struct ship {
    int head; /* the west or north end */
    bool vertical;
};

/* The first `count` ships. */
struct fleet {
    int count;
    struct ship ships[SHIPS];
};

struct salvo {
    int count;
    int cells[SALVO_MOST];
};

/* A fleet or a salvo. One that is not yet whole is a draft, which only a hint accepts. */
struct naval_move {
    bool firing;
    struct fleet fleet;
    struct salvo salvo;
};

/* A sinking shot is SHOT_SUNK plus the ship's number. */
enum { SHOT_WATER, SHOT_HIT, SHOT_SUNK };

struct shot {
    uint8_t cell, result;
};

/* One seat's fleet, and the shots that this seat has fired at the other's, oldest first. */
struct side {
    bool ready;
    struct fleet fleet; /* in a view, empty while hidden */
    int shot_count;
    struct shot shots[CELLS];
};

struct naval_state {
    const struct naval_params *params;
    struct side sides[SEATS];
};

struct naval_view {
    struct side sides[SEATS];
};

/* Empty if the ship would leave the grid. */
cellset ship_cells(struct ship ship, int size);
cellset fleet_cells(const struct fleet *fleet, const struct naval_params *params);

/* The number of the ship on a cell, or -1. */
int fleet_ship_at(const struct fleet *fleet, const struct naval_params *params, int cell);

/* Places the next ship. */
enum err fleet_add(struct fleet *fleet, const struct naval_params *params, struct ship ship);

/* Places the remaining ships, evenly among all the legal ways. */
void fleet_complete(struct fleet *fleet, const struct naval_params *params, struct rng *rng);

cellset side_fired(const struct side *side);
bool side_has_sunk(const struct side *side, int ship);

/* The shots in this side's next turn. */
int salvo_due(const struct side *side, const struct naval_params *params);
bool salvo_has(const struct salvo *salvo, int cell);

/* Needs only what the shooter knows, so the client asks it too, cell by cell. */
enum err salvo_add(struct salvo *salvo, const struct side *side, const struct naval_params *params,
                   int cell);

struct move naval_move_encode(struct naval_move move);
bool naval_move_decode(struct naval_move *move, const struct move *encoded);

/* Accepts only lawful fleets, and no cell fired at twice. */
bool naval_view_decode(struct naval_view *view, const struct naval_params *params,
                       struct bytes bytes);
