/*
 * A game in memory, and the one road that every move and every ending takes. A match is kept only
 * while someone sits at it or watches; otherwise the store has all that there is of it.
 */
#pragma once

#include "server/people/player.h"
#include "server/play/clocks.h"

struct match {
    struct server *server;
    struct game_row row;
    struct record record;
    struct position position;

    struct player *players[SEATS]; /* NULL for the computer, and for whoever is away */
    struct map watchers;           /* by id */
    struct clocks clocks;
    struct event *retry; /* of a move of the computer's that could not be stored */
    int stalled_at;      /* the count of moves when that last failed */
    int holds;           /* match_open's callers */
};

struct pairing {
    const struct game *game;
    struct player *players[SEATS]; /* NULL for the computer */
    enum level level;
    int score[SEATS];
};

enum err match_start(const struct pairing *pairing);
enum err match_start_by_lot(struct player *one, struct player *other, const struct game *game);

/* Any game, running or finished. It stays in memory at least until match_release. */
enum err match_open(struct server *server, int id, struct match **match);
void match_release(struct match *match);

/* Seats one of a running game's players again, or lets anyone else watch. */
void match_enter(struct match *match, struct player *player);

/* Takes the player from the match that they are at, if any, which may then be freed. */
void match_exit(struct player *player);

/* Tells how a finished game ended, as if the player had been there. */
void match_send_result(const struct match *match, const struct player *player);

/* The match may have been freed after either of these succeeds. */
enum err match_move(struct match *match, int seat, const struct move *move);
enum err match_end(struct match *match, struct outcome outcome);

/* Tells the players who are present, and the watchers, about one seat. */
void match_notify(const struct match *match, enum notice_kind kind, int seat, int seconds);

/* A position as `viewer` may see it. The result points into `buffer`. */
struct view view_of(const struct position *position, int id, int viewer, bool ended,
                    uint8_t buffer[VIEW_SIZE]);
