/* What the modules about people share. */
#pragma once

#include "server/net/conn.h"
#include "server/play/match.h"
#include "server/store/upkeep.h"

/* Who may come in, and what they are told there. */
struct doorway {
    const struct fingerprint *operators; /* borrowed */
    int operator_count;
    bool has_password;
    uint8_t password_hash[SHA256_DIGEST_LENGTH];
    bool alone;              /* the server is one account's own, for solo games */
    bool saving;             /* to a disk */
    char address[NAME_SIZE]; /* the HOST[:PORT] that guests should use */
};

/* The shots that `hard` needs for a day's fleet. */
struct par {
    int day, shots;
};

struct waiting_move {
    struct player *player;
    int game, number;
    struct move move;
};

/* The pointers are borrowed. */
struct people {
    struct event_base *base;
    struct store *store;
    struct think *think;
    struct conns *conns;
    struct matches *matches;
    struct doorway door;
    struct switches switches;
    int64_t started; /* on clock_now() */

    struct map players;     /* those connected, by folded name */
    struct map lobbies;     /* by folded name */
    struct par par;         /* the last that was asked for */
    struct map tournaments; /* the layer above's, by their lobby's folded name */
    struct waiting_move moves[OFFERS_MOST];
    int move_count;
};

/* Each sends what the request causes, but not its answer. A refusal leaves everything as it was. */
typedef enum err handler(struct player *player, const struct request *request);

/* For a request that needs no name and no seat. */
typedef enum err conn_handler(struct people *people, struct conn *conn,
                              const struct request *request);
