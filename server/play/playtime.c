#include "server/play/playtime.h"

#include <stdlib.h>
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
    store_save_playtime(playtime->store, playtime_now(playtime));
}

static void on_next_note(void *data)
{
    struct playtime *playtime = data;
    int64_t lag_before = playtime->lag;
    note(playtime);
    if (playtime->lag - lag_before > NOTICEABLE)
        playtime->stood_still(playtime->owner, playtime->lag - lag_before);
}

struct playtime *playtime_new(struct store *store, struct served *served,
                              void (*stood_still)(void *owner, int64_t lost), void *owner)
{
    struct playtime *playtime = xalloc(sizeof *playtime);
    int64_t stored, noted;
    store_load_playtime(store, &stored, &noted);
    *playtime = (struct playtime){
        store,
        served,
        stood_still,
        owner,
        .offset = stored - served_now(served),
        .down_too_long = time(NULL) - noted >= (int64_t)DOWN_MINUTES_MOST * 60,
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
