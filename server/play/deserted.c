#include "server/play/deserted.h"

#include <time.h>

enum { DESERTED_SECONDS = DESERTED_DAYS * 24 * 60 * 60, EXPIRY_RETRY = 60 * SECOND };

static void schedule_expiry(struct matches *all)
{
    int id;
    int64_t since;
    if (store_oldest_deserted(all->store, &id, &since))
        timer_start(all->expiry, EXPIRY_RETRY);
    else if (id)
        timer_start(all->expiry,
                    MIN(since + DESERTED_SECONDS - time(NULL), DESERTED_SECONDS) * SECOND);
}

void deserted_begin(struct match *match)
{
    store_set_deserted(match->all->store, match->row.summary.id, true);
    if (!evtimer_pending(match->all->expiry, NULL))
        schedule_expiry(match->all);
}

void deserted_end(struct match *match)
{
    store_set_deserted(match->all->store, match->row.summary.id, false);
}

static enum err expire(struct matches *all, int id)
{
    struct match *match;
    enum err err = match_open(all, id, &match);
    if (err) /* Perhaps damaged: it goes to the back of the line, so as not to hold up the rest. */
        return store_set_deserted(all->store, id, true);

    /* Someone's return may have failed to be stored. */
    if (match->seated[0] || match->seated[1])
        err = store_set_deserted(all->store, id, false);
    else
        err = match_end(match, (struct outcome){ENDING_ABANDONED, NOBODY});
    match_release(match);
    return err;
}

/* One game a turn of the loop, so that a week's worth holds nobody up. */
static void on_expiry(UNUSED int fd, UNUSED short what, void *data)
{
    struct matches *all = data;
    int id;
    int64_t since;
    enum err err = store_oldest_deserted(all->store, &id, &since);
    if (!err && id && since + DESERTED_SECONDS <= time(NULL))
        err = expire(all, id);
    if (err)
        timer_start(all->expiry, EXPIRY_RETRY);
    else
        schedule_expiry(all);
}

void deserted_start(struct matches *all)
{
    all->expiry = timer_new(all->base, on_expiry, all);
    store_desert_all(all->store);
    schedule_expiry(all);
}

void deserted_stop(struct matches *all)
{
    timer_free(all->expiry);
}
