/* The server owns each layer, and joins it to the next. */
#pragma once

#include "server/options.h"
#include "server/people/people.h"
#include "server/state.h"

struct server {
    struct options options;
    struct event_base *base; /* borrowed */

    struct state state;
    struct think *think;
    struct served *served;
    struct listeners *listeners;
    struct announcement *announcement;
    struct event *tether;

    struct conns conns;
    struct matches matches;
    struct people people;
};

/* Needs `options` and `base` set and the rest zeroed. Says why if it fails. */
bool server_start(struct server *server);

/* The part of starting that joins the layers, once there are a store and workers. */
void server_join_layers(struct server *server);

/* Reads the password file again. */
void server_reload(struct server *server);

/* Says goodbye to everyone, and ends the loop once they have gone. */
void server_stop(struct server *server);

/* After the loop has ended, or the start has failed. Returns what state_close does. */
bool server_release(struct server *server);
