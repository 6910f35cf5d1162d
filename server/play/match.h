/*
 * A game in memory, and the one road that every move and every ending takes. A match knows no
 * lobby, player or connection. It is kept only while someone attends or holds it; otherwise the
 * store has all that there is of it.
 */
#pragma once

#include "server/ai/ai.h"
#include "server/base/budget.h"
#include "server/base/map.h"
#include "server/base/served.h"
#include "server/store/store.h"

enum {
    STORAGE_RETRY = SECOND / 2, /* for what the server does by itself, when not stored */
    OFFERS_MOST = 32,
};

/* A person or the computer. The store and the wire have room for the computer in seat 1 only. */
struct seat {
    int person;
    enum level level;
};

/* Someone who can sit at a match, or watch one. Its owner sets `person`; the match, the rest. */
struct attendee {
    int person;
    struct match *match; /* or NULL */
    int seat;            /* in that match, or WATCHER */
};

struct match {
    struct matches *all;
    struct game_row row; /* with the origin, and whether it is rated */
    struct record record;
    struct position position;
    struct seat seats[SEATS];

    struct attendee *seated[SEATS]; /* NULL for the computer, and for whoever is away */
    struct map watchers;            /* by person */
    int holds;
    struct budget chat[SEATS + 1]; /* of each seat, and of the watchers */

    const struct timing *timing;
    void *clocks;              /* the timing's own */
    struct computer *computer; /* only once it remembers, or a move has failed */
};

/* A way of keeping time. It acts by match_move and match_end, from events of its own. */
struct timing {
    /* A new game's row is about to be stored. */
    void (*prepare)(const struct matches *all, const struct game *game, struct game_row *row);
    /* The match has come into memory, new or from the store; and is about to leave it. */
    void (*open)(struct match *match);
    void (*close)(struct match *match);
    /* A lawful move is about to be stored, with `row`. */
    void (*moving)(struct match *match, int seat, struct game_row *row);
    /* The match has adopted that move, and nobody has been told yet; or it could not be stored. */
    void (*moved)(struct match *match, int seat, bool both_could_move);
    void (*not_stored)(struct match *match, int seat);
    /* A seat has been emptied, or filled: for the first time, or again. */
    void (*left)(struct match *match, int seat);
    void (*began)(struct match *match);
    void (*returned)(struct match *match, int seat);
    /* Adds to every view; and tells someone who has just come whatever else they should know. */
    void (*stamp)(const struct match *match, struct view *view);
    void (*describe)(const struct match *match, struct attendee *attendee);
    /* The end has been stored. Whatever holds the match should let go. */
    void (*ended)(struct match *match);
}; /* Any may be NULL. */

/* All that goes upward. None of these may start, enter, leave or end a match. */
struct match_calls {
    void (*send)(struct attendee *attendee, struct message *message);
    /* They have sat down, begun to watch, or risen. */
    void (*changed)(struct attendee *attendee);
    /* Once for every game: its end is stored, and all are still there, not yet sent END. */
    void (*ended)(void *owner, const struct match *match);
    const struct timing *(*timing_for)(const struct game_row *row);
    /* On a worker thread. */
    struct move (*choose_move)(const struct sight *sight, const struct memory *memory,
                               enum level level, struct rng *rng);
    /* An end is about to be stored with `row`, which may be given its scores. May be NULL. */
    void (*ending)(void *owner, const struct match *match, struct game_row *row);
};

/* What all matches share. The pointers are borrowed. */
struct matches {
    struct event_base *base;
    struct store *store;
    struct think *think;
    struct served *served;
    struct playtime *playtime;
    const struct match_calls *calls;
    void *owner;
    int grace, move_time; /* in seconds, for untimed games; a move_time of 0 is no limit */

    struct map by_id;
    struct event *expiry, *hourly; /* of deserted games */
    bool stopping;
};

struct match_plan {
    const struct game *game;
    struct seat seats[SEATS];
    const char *names[SEATS]; /* of the people */
    struct origin origin;
    struct clock clock;
    bool rated;                  /* if not, it is counted apart, as practice */
    int score[SEATS];            /* wins so far in a run of rematches */
    const struct secret *secret; /* NULL for a random one */
    struct match *replaced;      /* a held game against the computer, resigned as this one begins */
};

/* Seats the attendees, of whom there is at least one, and NULL for any other seat. */
enum err match_start(struct matches *all, const struct match_plan *plan,
                     struct attendee *const attendees[SEATS]);

/* One that is in memory, or NULL. */
struct match *match_find(const struct matches *all, int id);

/* Any game, running or finished, and held. A match stays in memory until each hold is released. */
enum err match_open(struct matches *all, int id, struct match **match);
void match_hold(struct match *match);
void match_release(struct match *match);

/* Seats one of a running game's players again, or lets anyone else watch. */
void match_enter(struct match *match, struct attendee *attendee);

/* Takes them from the match that they are at, if any, which may then be freed. */
void match_exit(struct attendee *attendee);

/* The match may have been freed after either of these succeeds. */
enum err match_move(struct match *match, int seat, const struct move *move);
enum err match_end(struct match *match, struct outcome outcome);

/* A move, and what came of it. */
struct offer {
    struct match *match;
    int seat;
    struct move move;
    enum err err;
};

/* match_move for up to OFFERS_MOST, which share a transaction where they can. One for a seat. */
void match_move_all(struct offer offers[], int count);

static inline bool match_has_computer(const struct match *match)
{
    return match->seats[0].level || match->seats[1].level;
}
