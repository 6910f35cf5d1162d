#include "server/play/untimed.h"

#include <stdlib.h>

#include "server/play/deserted.h"
#include "server/play/tell.h"

struct clocks {
    struct countdown *grace, *move;
    bool overdue;  /* whoever may move is */
    bool hurrying; /* `move` is counting its last stretch, which the clients show */
    int excuses;
};

static void on_grace(void *data)
{
    struct match *match = data;
    struct clocks *clocks = match->clocks;
    if (match_end(match, (struct outcome){ENDING_ABANDONED, match->seated[0] ? 0 : 1}))
        countdown_start(clocks->grace, STORAGE_RETRY);
}

static int64_t last_stretch(const struct match *match)
{
    return MIN((int64_t)HURRY_SECONDS * SECOND, (int64_t)match->all->move_time * SECOND / 2);
}

static struct times times_left(const struct match *match)
{
    const struct clocks *clocks = match->clocks;
    int left = (int)(countdown_left(clocks->move) / MILLISECOND);
    return (struct times){clocks->hurrying && left > 0, .left = {left, left}};
}

static void stamp(const struct match *match, struct view *view)
{
    view->times = times_left(match);
}

static void on_move_time(void *data)
{
    struct match *match = data;
    struct clocks *clocks = match->clocks;
    if (!clocks->hurrying) {
        clocks->hurrying = true;
        countdown_start(clocks->move, last_stretch(match));
        tell_times(match, times_left(match));
        return;
    }

    bool late[SEATS];
    for (int seat = 0; seat < SEATS; seat++) {
        late[seat] = position_may_move(&match->position, seat);
        /* Being away is the grace's business, and coming back will start this clock again. */
        if (late[seat] && !match->seated[seat] && clocks->excuses < EXCUSES_A_MOVE)
            return;
    }
    clocks->overdue = true;
    for (int seat = 0; seat < SEATS; seat++)
        if (late[seat])
            tell_all(match, NOTICE_OVERDUE, seat, match->all->move_time);
}

static void open_clocks(struct match *match)
{
    struct clocks *clocks = match->clocks = xalloc(sizeof *clocks);
    clocks->grace = countdown_new(match->all->served, on_grace, match);
    clocks->move = countdown_new(match->all->served, on_move_time, match);
}

static void close_clocks(struct match *match)
{
    struct clocks *clocks = match->clocks;
    countdown_free(clocks->grace);
    countdown_free(clocks->move);
    free(clocks);
}

static void stop_clocks(struct match *match)
{
    struct clocks *clocks = match->clocks;
    countdown_stop(clocks->grace);
    countdown_stop(clocks->move);
}

static void start_move_time(struct match *match)
{
    struct clocks *clocks = match->clocks;
    if (clocks->hurrying)
        tell_times(match, (struct times){true, .left = {0, 0}});
    clocks->overdue = clocks->hurrying = false;
    if (match->all->move_time > 0)
        countdown_start(clocks->move,
                        (int64_t)match->all->move_time * SECOND - last_stretch(match));
}

static void await_move(struct match *match)
{
    struct clocks *clocks = match->clocks;
    clocks->excuses = 0;
    start_move_time(match);
}

/* One fleet coming in gives the other no more time. */
static void moved(struct match *match, UNUSED int seat, bool both_could_move)
{
    struct clocks *clocks = match->clocks;
    if (both_could_move)
        return;
    clocks->hurrying = false; /* as the view will show */
    await_move(match);
}

/* They did move, and must be given the time to do it again. */
static void not_stored(struct match *match, UNUSED int seat)
{
    start_move_time(match);
}

static void start_grace(struct match *match)
{
    struct clocks *clocks = match->clocks;
    countdown_start(clocks->grace, (int64_t)match->all->grace * SECOND);
}

/* Rounded up; 0 if no grace is running. */
static int grace_left(const struct match *match)
{
    const struct clocks *clocks = match->clocks;
    int64_t left = countdown_left(clocks->grace);
    return countdown_runs(clocks->grace) ? (int)MAX(1, (left + SECOND - 1) / SECOND) : 0;
}

static void left(struct match *match, int seat)
{
    if (match->all->stopping) {
        stop_clocks(match);
        return;
    }
    if (match->seated[other_seat(seat)]) {
        start_grace(match);
    } else {
        stop_clocks(match);
        deserted_begin(match);
    }
    tell_all(match, NOTICE_AWAY, seat, grace_left(match));
}

static void returned(struct match *match, int seat)
{
    struct clocks *clocks = match->clocks;
    if (!match->seated[other_seat(seat)]) {
        deserted_end(match);
        start_grace(match);
        await_move(match);
        return;
    }
    countdown_stop(clocks->grace);
    if (!clocks->overdue && position_may_move(&match->position, seat) &&
        clocks->excuses++ < EXCUSES_A_MOVE)
        start_move_time(match);
}

static void describe(const struct match *match, struct attendee *attendee)
{
    const struct clocks *clocks = match->clocks;
    for (int seat = 0; seat < SEATS; seat++) {
        if (!match->seated[seat])
            tell_notice(match, attendee, NOTICE_AWAY, seat, grace_left(match));
        if (clocks->overdue && position_may_move(&match->position, seat))
            tell_notice(match, attendee, NOTICE_OVERDUE, seat, match->all->move_time);
    }
}

const struct timing untimed = {
    .open = open_clocks,
    .close = close_clocks,
    .moved = moved,
    .not_stored = not_stored,
    .left = left,
    .began = await_move,
    .returned = returned,
    .stamp = stamp,
    .describe = describe,
    .ended = stop_clocks,
};

enum err untimed_claim(struct match *match, int seat)
{
    const struct clocks *clocks = match->clocks;
    if (match->timing != &untimed || !clocks->overdue || position_may_move(&match->position, seat))
        return ERR_NOT_OVERDUE;
    return match_end(match, (struct outcome){ENDING_TIMEOUT, seat});
}

const struct timing unhurried = {.left = tell_of_leaving, .describe = tell_who_is_away};
