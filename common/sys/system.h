/* Memory, time, sockets and chance. Running out of the first, or of the last, is fatal. */
#pragma once

#include <event2/event.h>

#include "common/base.h"

enum { MILLISECOND = 1000, SECOND = 1000 * MILLISECOND }; /* times are in microseconds */

/* Returns its argument, which a failed allocation has not left NULL. */
void *allocated(void *memory) __attribute__((returns_nonnull));

/* Zeroed. */
void *xalloc(size_t size) __attribute__((returns_nonnull));
char *xformat(const char *format, ...) PRINTF(1, 2) __attribute__((returns_nonnull));

/* Steady, from no particular start. */
int64_t clock_now(void);

/* Timers belong to whatever they call. timer_free(NULL) is fine. */
struct event *timer_new(struct event_base *base, event_callback_fn call, void *owner);
void timer_start(struct event *timer, int64_t delay);
void timer_free(struct event *timer);

/* socket() and a local socketpair() of streams, which no program that is started inherits. */
int socket_open(int family);
bool socket_pair(int pair[2]);
void socket_set(int fd, int level, int option, int value);

/* Passes a descriptor over a local socket. False once that has closed; -1 if none came. */
bool socket_pass(int over, int fd);
bool socket_receive(int over, int *fd);

/* From the system's randomness. */
void random_fill(void *data, size_t size);
uint64_t random_seed(void);
