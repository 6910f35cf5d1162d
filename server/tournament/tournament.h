/* A lobby's tournament in memory: its row, and its field as the stored games make it. */
#pragma once

#include "server/people/player.h"
#include "server/store/tournaments.h"
#include "server/tournament/field.h"

enum { FINISHING_MINUTES = 5 };

struct tournament {
    struct people *people;
    struct tournament_row row;
    enum tournament_state state;
    struct field field;
    struct map by_id; /* the same entrants, which it owns */
    int games;        /* being played */

    struct countdown *tick; /* NULL once it is over */
    int64_t next_ranking;
    int64_t told_lag;   /* of playtime behind real time, when all were last told */
    int64_t news_until; /* once it is over, on clock_now() */
};

/* With nobody entered, and from the store. Neither is listed, nor runs. */
struct tournament *tournament_new(struct people *people, const struct tournament_row *row);
enum err tournament_load(struct people *people, int id, struct tournament **tournament);
void tournament_free(struct tournament *tournament);

int64_t tournament_now(const struct tournament *tournament);

/* When the state that it is in ends, at the latest. */
int64_t tournament_deadline(const struct tournament *tournament);

/* Each may give NULL. The lobby is gone while it is empty. */
struct lobby *tournament_lobby(const struct tournament *tournament);
struct entrant *tournament_entrant(const struct tournament *tournament, int player);

/* Whether the player's client could take part. */
bool can_enter(const struct tournament_row *row, const struct player *player);
struct entry entry_of(const struct player *player);

/* These change only what is in memory, so the store has them already. */
struct entrant *tournament_add(struct tournament *tournament, const struct entry *entry);
void tournament_begin_game(struct tournament *tournament, struct entrant *const players[SEATS]);
void tournament_end_game(struct tournament *tournament, struct entrant *const players[SEATS],
                         struct outcome outcome, const int points[SEATS]);

/* False unless both are entered. */
bool tournament_find_pair(const struct tournament *tournament, const int ids[SEATS],
                          struct entrant *players[SEATS]);

/* Notes where an entrant is now: `player` is NULL if not in the lobby. */
void entrant_observe(struct entrant *entrant, const struct player *player, int64_t now);
