#include "server/base/served.h"

#include <stdlib.h>

/*
 * No process is told that it has been suspended. So the clock is read at every pulse, and a gap
 * between two readings that is far longer than a pulse is left out.
 */
enum { PULSE = SECOND / 5, LONGEST_GAP = 3 * PULSE };

struct served {
    struct event_base *base;
    bool (*can_serve)(void *owner);
    void *owner;
    struct event *pulse; /* only while countdowns run, so that an idle server sleeps */
    int running;
    bool pulsing, serving;
    int64_t total, read_at;
};

struct countdown {
    struct served *served;
    void (*ring)(void *owner);
    void *owner;
    struct event *timer;
    bool runs;
    int64_t ends;
};

int64_t served_now(struct served *served)
{
    int64_t now = clock_now(), gap = now - served->read_at;
    served->read_at = now;
    if (served->serving && gap <= LONGEST_GAP)
        served->total += gap;
    return served->total;
}

static void take_pulse(struct served *served)
{
    bool serving = served->can_serve(served->owner);
    served->serving &= serving;
    served_now(served);
    served->serving = serving;
    served->pulsing = served->running > 0;
    if (served->pulsing)
        timer_start(served->pulse, PULSE);
}

static void on_pulse(UNUSED int fd, UNUSED short what, void *served)
{
    take_pulse(served);
}

struct served *served_new(struct event_base *base, bool (*can_serve)(void *owner), void *owner)
{
    struct served *served = xalloc(sizeof *served);
    *served = (struct served){base, can_serve, owner, .pulse = timer_new(base, on_pulse, served)};
    return served;
}

void served_free(struct served *served)
{
    if (served)
        timer_free(served->pulse);
    free(served);
}

/* Served time is never ahead of real time, so the timer can only be early. */
static void on_timer(UNUSED int fd, UNUSED short what, void *data)
{
    struct countdown *countdown = data;
    int64_t left = countdown_left(countdown);
    if (left > 0) {
        timer_start(countdown->timer, countdown->served->serving ? left : MAX(left, PULSE));
        return;
    }
    countdown_stop(countdown);
    countdown->ring(countdown->owner);
}

struct countdown *countdown_new(struct served *served, void (*ring)(void *owner), void *owner)
{
    struct countdown *countdown = xalloc(sizeof *countdown);
    *countdown = (struct countdown){served, ring, owner,
                                    .timer = timer_new(served->base, on_timer, countdown)};
    return countdown;
}

void countdown_free(struct countdown *countdown)
{
    if (!countdown)
        return;
    countdown_stop(countdown);
    timer_free(countdown->timer);
    free(countdown);
}

void countdown_start(struct countdown *countdown, int64_t time)
{
    struct served *served = countdown->served;
    served->running += !countdown->runs;
    countdown->runs = true;
    if (!served->pulsing)
        take_pulse(served);
    countdown->ends = served_now(served) + time;
    timer_start(countdown->timer, time);
}

void countdown_stop(struct countdown *countdown)
{
    countdown->served->running -= countdown->runs;
    countdown->runs = false;
    evtimer_del(countdown->timer);
}

bool countdown_runs(const struct countdown *countdown)
{
    return countdown->runs;
}

int64_t countdown_left(const struct countdown *countdown)
{
    int64_t left = countdown->runs ? countdown->ends - served_now(countdown->served) : 0;
    return MAX(left, 0);
}
