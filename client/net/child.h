/*
 * A navald of the client's own, reached over a socket pair. It outlives that link, and stops when a
 * second pair, its tether, closes: by child_finish, or because this process has gone.
 */
#pragma once

#include <sys/types.h>

#include "client/text/phrase.h"

enum { CHILD_ARGUMENTS_MOST = 60 };

struct child {
    pid_t pid; /* 0 for none */
    int tether;
    int log; /* its standard error */
};

/* `arguments` end with NULL. Returns the socket, or -1 and why. */
int child_start(struct child *child, const char *const *arguments, struct phrase *why);

/* A new socket to one that still runs, or -1. */
int child_rejoin(const struct child *child);

/* Stops it, and waits for it. False, with its last words, if it reports a failure. */
bool child_finish(struct child *child, struct phrase *why);
