#include "server/play/deserted.h"

/* The first hour that is counted may be a short one. */
enum { DESERTED_HOURS = DESERTED_DAYS * 24 + 1 };

void deserted_begin(struct match *match)
{
    store_set_deserted(match->all->store, match->row.summary.id, true);
}

void deserted_end(struct match *match)
{
    store_set_deserted(match->all->store, match->row.summary.id, false);
}

static enum err expire(struct matches *all, int id)
{
    struct match *match;
    enum err err = match_open(all, id, &match);
    if (err) /* Perhaps damaged: its week begins again, so as not to hold up the rest. */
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
    if (!store_find_deserted(all->store, DESERTED_HOURS, &id) && id && !expire(all, id))
        timer_start(all->expiry, 0);
}

static void on_hour(UNUSED int fd, UNUSED short what, void *data)
{
    struct matches *all = data;
    store_age_deserted(all->store);
    timer_start(all->expiry, 0);
}

void deserted_start(struct matches *all)
{
    store_desert_all(all->store);
    all->expiry = timer_new(all->base, on_expiry, all);
    timer_start(all->expiry, 0);
    all->hourly = allocated(event_new(all->base, -1, EV_PERSIST, on_hour, all));
    timer_start(all->hourly, (int64_t)60 * 60 * SECOND);
}

void deserted_stop(struct matches *all)
{
    timer_free(all->expiry);
    timer_free(all->hourly);
}
