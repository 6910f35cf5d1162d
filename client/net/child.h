/* A navald of the client's own, reached over a socket pair. It stops when that socket closes. */
#pragma once

#include <sys/types.h>

#include "client/text/phrase.h"

struct child {
    pid_t pid; /* 0 for none */
    int log;   /* its standard error */
};

/* `arguments` end with NULL. Returns the socket, or -1 and why. */
int child_start(struct child *child, const char *const *arguments, struct phrase *why);

/* Once its socket is closed, waits for it. False, with its last words, if it reports a failure. */
bool child_finish(struct child *child, struct phrase *why);
