/* One client's connection: its admission, its pace, and the answer to each request. */
#pragma once

#include "common/proto.h"
#include "common/sys/tls.h"
#include "server/net/address.h"

enum {
    GREETING_SECONDS = 10,
    /* Connections over a limit are told why, but only so many at a time. */
    REFUSALS_MOST = 32,
    REFUSALS_PER_ADDRESS = 4,
    CHAT_UNREAD_KIB = 48,
};

struct conn {
    struct conns *all;
    int serial; /* for what may outlive this */
    struct channel *channel;
    struct address *address;
    struct fingerprint key;
    struct abilities abilities;
    struct player *player; /* the layer above's; NULL before the greeting, and after a dismissal */

    struct event *deadline; /* while it has no player */
    struct event *pause;    /* made when first needed */
    struct budget budget;
    int chat_size;      /* sent since the last of its pings */
    unsigned chat_ping; /* and that ping */
    enum err refusal;   /* to give once the handshake is done */
    bool attached, deferred, postponed, closing;
    bool asking;     /* a request of its own is in hand */
    bool has_waited; /* and has been postponed before */
};

struct conn_calls {
    /* The result is the answer. A refusal also closes a connection that has no player. */
    enum err (*request)(void *owner, struct conn *conn, const struct request *request);
    /* The connection is no longer listed, and is freed after this. */
    void (*ended)(void *owner, struct conn *conn);
};

/* What all connections share. The pointers are borrowed. */
struct conns {
    struct event_base *base;
    SSL_CTX *tls;
    const struct conn_calls *calls;
    void *owner;
    int rate, most_per_address; /* 0 lifts either */
    int most;

    struct map by_serial;
    struct addresses addresses;
    int last_serial;
};

/* Lifting either of those limits also lifts the budgets that an address's connections share. */
static inline bool conns_limit_addresses(const struct conns *all)
{
    return all->rate && all->most_per_address;
}

/* Takes the socket. `host` is NULL for the host's own, which no limit keeps out. */
void conn_open(struct conns *all, int fd, const char *host);

/* NULL if it has gone. */
struct conn *conn_find(const struct conns *all, int serial);

/* As much of it as this client can read. Never frees anything, so it is safe in a walk. */
void conn_send(struct conn *conn, struct message *message);

/*
 * The same for many clients: encoded only as often as they differ, and written when no game is
 * waiting. Set the first two members, and zero the rest.
 */
struct broadcast {
    struct message *message;
    bool is_chat; /* and so withheld from a client that has much of it still to read */
    bool encoded;
    struct abilities abilities;
    struct bytes frame;
    uint8_t buffer[MESSAGE_SIZE];
};

void conn_broadcast(struct conn *conn, struct broadcast *broadcast);

/* Says goodbye. The player stays until a later event, so this too is safe in a walk. */
void conn_close(struct conn *conn, enum err reason);
void conn_close_saying(struct conn *conn, enum err reason, const char *sentence);

/* Counts work against the client's rate, in messages. */
void conn_charge(struct conn *conn, int messages);

/* A handler that defers and returns ERR_NONE has its request answered by conn_answer. */
void conn_defer(struct conn *conn);
void conn_answer(struct conn *conn, enum err err);

/* Has the request in hand given to its handler again after `wait`. Returns an error for the handler
 * to pass up as it would any other, and which the client is not sent. */
enum err conn_postpone(struct conn *conn, int64_t wait);
