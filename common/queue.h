/* First in, first out. An item is in one queue at a time, by a link that is its first member. */
#pragma once

#include "common/base.h"

struct queue_link {
    struct queue_link *next;
};

/* A zeroed queue is empty. */
struct queue {
    struct queue_link *first, *last;
    int count;
};

static inline void queue_push(struct queue *queue, struct queue_link *item)
{
    item->next = NULL;
    *(queue->last ? &queue->last->next : &queue->first) = item;
    queue->last = item;
    queue->count++;
}

static inline void queue_push_front(struct queue *queue, struct queue_link *item)
{
    item->next = queue->first;
    queue->first = item;
    if (!queue->last)
        queue->last = item;
    queue->count++;
}

/* Takes out the item after `before`, or with NULL the first. NULL if there is none. */
static inline void *queue_take_after(struct queue *queue, struct queue_link *before)
{
    struct queue_link **place = before ? &before->next : &queue->first, *item = *place;
    if (!item)
        return NULL;
    *place = item->next;
    if (queue->last == item)
        queue->last = before;
    queue->count--;
    return item;
}

static inline void *queue_pop(struct queue *queue)
{
    return queue_take_after(queue, NULL);
}
