/* What must differ between systems. No other file asks which one this is. */
#pragma once

#include <event2/event.h>
#include <stdio.h>
#include <sys/types.h>
#include <unistd.h>

#include "common/base.h"

#ifdef __APPLE__
extern char **environ;
#endif

/* The running program's own path, or NULL. The caller frees it. */
char *platform_program(void);

/* A moment that no setting of the date can move. Two compare only if their boots are the same. */
struct uptime {
    char boot[40];   /* empty if the system does not say */
    int64_t seconds; /* sleep included */
};

struct uptime platform_uptime(void);

/* Lets the process's other threads go before the one that calls. */
void platform_lower_thread(void);

/* Those that this process may run on. */
int platform_cores(void);

/* Makes this process the parent of every descendant that loses its own, where the system can. */
void platform_adopt_orphans(void);

/* Kills and reaps every child, and so in turn those that it adopts. */
void platform_kill_children(void);

/* Has TCP probe an idle link, and give up a silent one. Harmless on another kind of socket. */
void platform_watch_link(int fd, int idle_seconds, int probe_seconds, int limit_seconds);

/* A loop that can wait for any standard input: a terminal, a pipe, a file or /dev/null. */
struct event_base *platform_base_for_any_input(void);

/* Sends whatever is written to stdout or stderr from now on to `writer` instead. */
typedef ssize_t stream_writer(void *owner, const char *bytes, size_t size);
void platform_divert(FILE *stream, stream_writer *writer, void *owner);
