/* The server owns every connection, player, lobby and match. */
#pragma once

#include <event2/event.h>

#include "common/proto.h"
#include "server/base/map.h"
#include "server/options.h"

struct server {
    struct options options;
    struct event_base *base; /* borrowed */

    int lock; /* on the state folder; -1 when nothing is saved */
    SSL_CTX *tls;
    struct store *store;
    struct think *think;
    struct listeners *listeners;
    struct announcement *announcement;
    struct event *expiry; /* of the game deserted for longest */

    bool has_password;
    uint8_t password_hash[SHA256_DIGEST_LENGTH];
    char address[NAME_SIZE]; /* the HOST[:PORT] that guests should use */

    struct map conns;     /* by serial number */
    struct map addresses; /* by their text */
    struct map players;   /* those connected, by folded name */
    struct map lobbies;   /* by folded name */
    struct map matches;   /* those with anyone present, by id */
    int last_serial;
    unsigned next_sweep;
    bool stopping;
};

/* Needs `options` and `base` set and the rest zeroed. Says why if it fails. */
bool server_start(struct server *server);

/* Says goodbye to everyone, and ends the loop once they have gone. */
void server_stop(struct server *server);

/* After the loop has ended, or the start has failed. */
void server_release(struct server *server);

bool server_is_operator(const struct server *server, const struct fingerprint *key);
bool server_password_is(const struct server *server, const char *guess);
