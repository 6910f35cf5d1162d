/* The threads on which the computer and the coach think. */
#pragma once

#include <event2/event.h>

#include "common/queue.h"

enum { THINK_WORKERS_MOST = 8, THINK_QUEUE_MOST = 64 };

/* The first member of a block from xalloc that holds copies of all that the work needs. */
struct job {
    struct queue_link link;
    void (*work)(struct job *job);   /* on a worker: touches nothing but the block */
    void (*finish)(struct job *job); /* back on the loop, after which the block is freed */
    int player;                      /* for think_soon */
};

/* NULL sets errno. */
struct think *think_new(struct event_base *base);

/* Waits for the work in hand, and drops every job unfinished. */
void think_free(struct think *think);

/* For the computer's moves, which go first. One that still waits for the same player, who has then
 * left that game, is dropped; so the queue is never longer than the list of players. */
void think_soon(struct think *think, struct job *job);

/* For advice, which always leaves a worker for moves. False, and the job is freed, if
 * THINK_QUEUE_MOST are waiting already. */
bool think_later(struct think *think, struct job *job);
