/*
 * One player's side of a game: a client as `naval --json` has, with the referee in place of a
 * server. So a bot's commands are read, and its events written, by the very same code.
 */
#pragma once

#include "client/command/client.h"

struct desk *desk_new(void);
void desk_free(struct desk *desk);

/* `rng` is for `random` and `go`. */
void desk_start(struct desk *desk, const struct summary *summary, struct rng rng);
void desk_view(struct desk *desk, const struct position *position, bool ended);
void desk_end(struct desk *desk, const struct end *end);

/* Runs a line that is not blank, and answers it. A move is made in `position`. */
struct reply {
    enum err err;
    char why[TEXT_SIZE];
    bool resigns;
};
struct reply desk_run(struct desk *desk, const char *line, struct position *position);
struct reply desk_refuse(struct desk *desk, enum err err);

/* The events since the last call. They are valid until the desk is next used. */
struct bytes desk_take_events(struct desk *desk);
