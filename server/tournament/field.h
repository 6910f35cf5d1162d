/* Those who have entered a tournament, and how they score. Pure: the caller gives the time. */
#pragma once

#include "common/rules.h"
#include "common/tournament.h"

enum {
    REST_SECONDS = 8, /* with a result */
    RESIGNING_PAUSE_SECONDS = 120,
    RESIGNATIONS_THAT_SCORE = 3, /* by one opponent */
};

struct meeting {
    const struct entrant *opponent;
    bool they_resigned;
};

/* What a player last heard of themselves. They are sent their news again when it changes. */
struct told {
    enum entrant_state you;
    enum pause pause;
    int points, rank, players;
    bool waits;
};

struct entrant {
    int id; /* the player's */
    struct ranking row;
    int opponents_points;
    struct meeting *meetings; /* one for each result */
    int resignations;         /* running, up to the last result */

    const struct entrant *last_opponent;
    int first_moves; /* games as the first player, less those as the second */
    bool was_first;

    enum pause pause;     /* never PAUSE_RESIGNING, which is `barred_until` */
    int64_t barred_until; /* times are in microseconds */
    int64_t free_since;   /* still to come while they rest */
    bool present;         /* in the lobby */
    bool busy;            /* in a game, of the tournament or not */
    bool playing;         /* one that counts */
    struct told told;
};

/* A zeroed field is empty. */
struct field {
    struct entrant **entrants; /* borrowed, and by rank after field_rank */
    int count;
    bool ranked;
};

void field_add(struct field *field, struct entrant *entrant);
void field_release(struct field *field);

/* Orders the entrants and gives each their rank, unless nothing has changed. */
void field_rank(struct field *field);

/* Changes nothing, so that it can be stored first. `moved` is whether they fired or played. */
struct game_score score_of(struct entrant *const players[SEATS], int seat, struct outcome outcome,
                           bool moved, int64_t now);

void field_begin_game(struct entrant *const players[SEATS]);
void field_count_result(struct field *field, struct entrant *const players[SEATS],
                        struct outcome outcome, const int points[SEATS]);

enum pause entrant_pause(const struct entrant *entrant, int64_t now);
