/* Getting in and getting back in: one attempt after another, and what to make of each failure. */
#pragma once

#include "client/net/child.h"
#include "client/net/discover.h"
#include "client/net/link.h"

enum { SCRIPT_PATIENCE_MINUTES = 5 }; /* a person can quit, so only a script ever gives up */

struct client;

struct login {
    struct found found; /* to choose among, after a bare `connect` */
    struct child child;
    char name[NAME_SIZE];
    char password[TEXT_SIZE];
    int run; /* by which the server knows this process when it comes back */
    bool force;
    bool renamed; /* the usual name was another key's here */

    /* Why the last attempt ended, if someone said. */
    struct refusal refusal;
    bool key_changed;
    int key_line;

    struct event *redial;
    int64_t lost_at;
};

/* Finds the server and loads the profile. */
bool login_prepare(struct client *client, struct phrase *why);
void login_start(struct client *client);

/* Begins an attempt with the name and the password as they stand. */
void login_dial(struct client *client);

/* After the link has been freed. False if a server of the client's own reports a failure. */
bool login_release(struct client *client, struct phrase *why);

/* For the link. */
void login_ready(void *data, const struct fingerprint *peer);
void login_down(void *data, enum channel_end how, int error);
