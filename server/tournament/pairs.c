#include "server/tournament/pairs.h"

#include <stdlib.h>

#include "common/sys/system.h"

struct waiting {
    struct entrant **waiters; /* the longest first; NULL once paired */
    int count;
    int active; /* waiting, resting or playing */
    int64_t now;
};

static int64_t waiting_since(const struct entrant *entrant)
{
    return MAX(entrant->free_since, entrant->barred_until);
}

static int compare_waits(const void *a, const void *b)
{
    const struct entrant *one = *(struct entrant *const *)a, *other = *(struct entrant *const *)b;
    int64_t since = waiting_since(one), other_since = waiting_since(other);
    return since != other_since ? (since < other_since ? -1 : 1) : one->id - other->id;
}

static struct waiting who_waits(const struct field *field, int64_t now)
{
    struct waiting queue = {xalloc((field->count + 1) * sizeof(struct entrant *)), .now = now};
    for (int i = 0; i < field->count; i++) {
        struct entrant *entrant = field->entrants[i];
        if (!entrant->present || entrant_pause(entrant, now))
            continue;
        queue.active++;
        if (!entrant->busy && entrant->free_since <= now)
            queue.waiters[queue.count++] = entrant;
    }
    qsort(queue.waiters, queue.count, sizeof(struct entrant *), compare_waits);
    return queue;
}

static bool may_meet(const struct waiting *queue, const struct entrant *one,
                     const struct entrant *other)
{
    int64_t both_waited = queue->now - MAX(waiting_since(one), waiting_since(other));
    return (one->last_opponent != other && other->last_opponent != one) || queue->active == 2 ||
           both_waited >= (int64_t)SAME_OPPONENT_WAIT_SECONDS * SECOND;
}

/* The gap in points; between equal gaps, two who are due the same seat fit worse. */
static int misfit(const struct entrant *one, const struct entrant *other)
{
    bool same_due = (int64_t)one->first_moves * other->first_moves > 0;
    return 2 * abs(one->row.points - other->row.points) + same_due;
}

/* The place in the queue of the best opponent behind this one, or 0. */
static int find_opponent(const struct waiting *queue, int place)
{
    const struct entrant *entrant = queue->waiters[place];
    int best = 0, least = INT32_MAX;
    for (int i = place + 1; i < queue->count && least > 0; i++) {
        const struct entrant *other = queue->waiters[i];
        if (other && misfit(entrant, other) < least && may_meet(queue, entrant, other)) {
            least = misfit(entrant, other);
            best = i;
        }
    }
    return best;
}

static struct pair seated(struct entrant *one, struct entrant *other)
{
    bool first = one->first_moves != other->first_moves ? one->first_moves < other->first_moves
                                                        : !one->was_first;
    return first ? (struct pair){{one, other}} : (struct pair){{other, one}};
}

int pairs_find(const struct field *field, int64_t now, struct pair *pairs, int most)
{
    struct waiting queue = who_waits(field, now);
    int count = 0;
    for (int place = 0; place < queue.count && count < most; place++) {
        int other = queue.waiters[place] ? find_opponent(&queue, place) : 0;
        if (other) {
            pairs[count++] = seated(queue.waiters[place], queue.waiters[other]);
            queue.waiters[other] = NULL;
        }
    }
    free(queue.waiters);
    return count;
}
