/*
 * The real server, with its database in memory. Its channels, workers and clock are replaced at
 * link time, so that nothing happens until a target says so.
 */
#pragma once

#include "common/sys/channel.h"

enum { OPERATOR_KEY, KEYS = 4 };

/* Left opaque, since the server and the client each have a `struct options`. */
struct player;
struct server;

struct server *host_open(void);

/* Once every channel is disconnected. A restart keeps the database. */
void host_close(void);
void host_restart(void);

struct channel *host_connect(int key);

/* Frees the channel, whichever side has closed it. */
void host_disconnect(struct channel *channel);

bool host_has_closed(const struct channel *channel);

/* NULL until the greeting, and after a dismissal. */
struct player *host_player(const struct channel *channel);

void host_send(struct channel *channel, struct bytes frame);

/* The next frame from the server, which lasts until the next call; of size 0 if there is none. */
struct bytes host_receive(struct channel *channel);

/* Lets served time pass until the next countdown rings. */
void host_wait(void);
bool host_counts_down_for(const void *owner);

/* Makes the moves that wait for the end of the loop's turn. False if there are none. */
bool host_end_turn(void);

/* Does the workers' oldest job. False if there is none. */
bool host_work(void);
