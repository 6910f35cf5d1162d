/* The server owns each layer, and joins it to the next. */
#pragma once

#include "server/options.h"
#include "server/people/people.h"

struct server {
    struct options options;
    struct event_base *base; /* borrowed */

    int lock; /* on the state folder; -1 when nothing is saved */
    SSL_CTX *tls;
    struct store *store;
    struct think *think;
    struct served *served;
    struct listeners *listeners;
    struct announcement *announcement;

    struct conns conns;
    struct matches matches;
    struct people people;
};

/* Needs `options` and `base` set and the rest zeroed. Says why if it fails. */
bool server_start(struct server *server);

/* The part of starting that joins the layers, once there are a store and workers. */
void server_join_layers(struct server *server);

/* Says goodbye to everyone, and ends the loop once they have gone. */
void server_stop(struct server *server);

/* After the loop has ended, or the start has failed. */
void server_release(struct server *server);
