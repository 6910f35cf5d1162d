/* The process that is measured, and what the kernel knows of it. Any failure is fatal. */
#pragma once

#include <sys/types.h>

#include "common/sys/channel.h"

enum daemon_kind {
    NAVALD,
    RELAY,
    VISITED /* another rig's navald, of which only the port is known */
};

struct daemon {
    enum daemon_kind kind;
    char *folder; /* for its state and its log */
    pid_t pid;    /* 0 while it is stopped */
    int port;     /* on 127.0.0.1 */
};

/* Returns once it listens. After a stop, it finds its folder as it left it. */
void daemon_start(struct daemon *daemon);
void daemon_stop(struct daemon *daemon);

/* Waits until it is accepted. Player 0 has an operator's key. */
struct channel *daemon_connect(const struct daemon *daemon, struct event_base *base, int player,
                               const struct channel_calls *calls, void *owner);

/* Kills it if it runs, and removes its folder. */
void daemon_discard(struct daemon *daemon);

/* Each counts all its threads. */
double daemon_cpu_microseconds(const struct daemon *daemon);
double daemon_resident_kib(const struct daemon *daemon);
double daemon_wakeups(const struct daemon *daemon);
