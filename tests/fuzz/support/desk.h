/*
 * The real client, from its standard input to its standard output. Its link is replaced at link
 * time, and a target stands at the far end.
 */
#pragma once

#include "client/command/client.h"

struct desk_calls {
    /* Once in each turn of the client's loop, after what was typed is read. False ends the run. */
    bool (*turn)(struct client *client);
    void (*request)(struct bytes frame);
};

/* The bits of a manner. With neither of the first two, pictures scroll. */
enum {
    DESK_JSON = 1 << 0,
    DESK_PLAIN = 1 << 1,
    DESK_INTERACTIVE = 1 << 2,
    DESK_ASCII = 1 << 3,
    DESK_ALONE = 1 << 4,
    DESK_SPANISH = 1 << 7,
    DESK_MANNERS = 1 << 8,
};

/* Plays as "ana", and returns the exit status. */
int desk_run(int manner, const struct desk_calls *calls);

void desk_type(struct bytes line);

/* Lets the client's attempt to connect succeed. False if it is making none. */
bool desk_connect(void);

/* These do nothing while the link is down. */
void desk_deliver(struct bytes frame);
void desk_disconnect(void);
