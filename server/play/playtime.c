#include "server/play/playtime.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/store/tournaments.h"

enum { NOTE_EVERY = SECOND, NOTICEABLE = SECOND / 2 };

struct playtime {
    struct store *store;
    struct served *served;
    void (*stood_still)(void *owner, int64_t lost);
    void *owner;

    int64_t offset; /* from served time */
    int64_t lag;    /* behind real time, when last noted */
    bool down_too_long;
    int holds;
    struct countdown *next_note;
};

int64_t playtime_now(const struct playtime *playtime)
{
    return playtime->offset + served_now(playtime->served);
}

/* A note that fails costs nothing but its second, and shows that no move could be stored either. */
static void note(struct playtime *playtime)
{
    countdown_start(playtime->next_note, NOTE_EVERY);
    playtime->lag = clock_now() - playtime_now(playtime);
    struct playtime_row row = {playtime_now(playtime), time(NULL), platform_uptime()};
    store_save_playtime(playtime->store, &row);
}

static void on_next_note(void *data)
{
    struct playtime *playtime = data;
    int64_t lag_before = playtime->lag;
    note(playtime);
    if (playtime->lag - lag_before > NOTICEABLE)
        playtime->stood_still(playtime->owner, playtime->lag - lag_before);
}

/* The date may be wrong, so it is asked only about a reboot, which nothing else has seen. */
static bool is_long_ago(const struct playtime_row *row)
{
    enum { LONG = DOWN_MINUTES_MOST * 60 };
    struct uptime now = platform_uptime();
    if (*now.boot && strcmp(now.boot, row->uptime.boot) == 0)
        return row->uptime.seconds <= now.seconds - LONG;
    return row->date <= time(NULL) - LONG;
}

struct playtime *playtime_new(struct store *store, struct served *served,
                              void (*stood_still)(void *owner, int64_t lost), void *owner)
{
    struct playtime *playtime = xalloc(sizeof *playtime);
    struct playtime_row last;
    store_load_playtime(store, &last);
    *playtime = (struct playtime){
        store,
        served,
        stood_still,
        owner,
        .offset = last.time - served_now(served),
        .down_too_long = is_long_ago(&last),
        .next_note = countdown_new(served, on_next_note, playtime),
    };
    return playtime;
}

void playtime_free(struct playtime *playtime)
{
    if (playtime)
        countdown_free(playtime->next_note);
    free(playtime);
}

void playtime_hold(struct playtime *playtime)
{
    if (playtime->holds++ == 0)
        note(playtime);
}

void playtime_release(struct playtime *playtime)
{
    if (--playtime->holds > 0)
        return;
    note(playtime);
    countdown_stop(playtime->next_note);
}

bool playtime_was_down_too_long(const struct playtime *playtime)
{
    return playtime->down_too_long;
}
