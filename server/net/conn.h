/* One client's connection: its admission, its pace, and the answer to each request. */
#pragma once

#include "server/base/budget.h"
#include "server/server.h"

enum {
    GREETING_SECONDS = 10,
    /* Connections over a limit are told why, but only so many at a time. */
    REFUSALS_MOST = 32,
    REFUSALS_PER_ADDRESS = 4,
};

struct conn {
    struct server *server;
    int serial; /* for what may outlive this */
    struct channel *channel;
    struct address *address;
    struct fingerprint key;
    int run;               /* from its HELLO */
    struct player *player; /* NULL before the greeting, and after a dismissal */

    struct event *deadline; /* for the greeting */
    struct event *pause;
    struct budget budget;
    enum err refusal; /* to give once the handshake is done */
    bool attached, deferred, closing;
};

/* Takes the socket. `host` is NULL for the attached one. */
void conn_open(struct server *server, int fd, const char *host);

/* Never frees anything, so it is safe in the middle of a walk. */
void conn_send(struct conn *conn, struct message *message);

/* The same for a message that has been encoded once for many. */
void conn_send_frame(struct conn *conn, struct bytes frame);

/* Says goodbye. The player stays until a later event, so this too is safe in a walk. */
void conn_close(struct conn *conn, enum err reason);

/* The same, but frees the player now. */
void conn_dismiss(struct conn *conn, enum err reason);

/* Counts work against the client's rate, in messages. */
void conn_charge(struct conn *conn, int messages);

/* A handler that defers and returns ERR_NONE has its request answered by conn_answer. */
void conn_defer(struct conn *conn);
void conn_answer(struct conn *conn, enum err err);
