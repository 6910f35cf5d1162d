#include "server/play/timed.h"

#include <stdlib.h>

#include "server/play/playtime.h"
#include "server/play/tell.h"
#include "server/store/tournaments.h"

/* A match's clocks, from its opening until its end. The times themselves are in its row. */
struct clocks {
    struct countdown *flag;
    bool lapsed;  /* to be drawn, as soon as that can be stored */
    bool falling; /* at the next turn of the loop */
};

static int64_t now_of(const struct match *match)
{
    return playtime_now(match->all->playtime);
}

static bool in_setup(const struct match *match, int seat)
{
    return game_in_setup(match->record.game, match->position.moves[seat]);
}

/* The row's times, brought up to the present. */
static struct game_times read_times(const struct match *match)
{
    struct game_times times = match->row.times;
    int64_t spent = match->clocks ? MAX(0, now_of(match) - times.since) : 0;
    for (int seat = 0; seat < SEATS; seat++)
        if (position_may_move(&match->position, seat))
            times.left[seat] = MAX(0, times.left[seat] - spent);
    times.since += spent;
    return times;
}

/* Of those who may move, the one with less time. */
static int seat_in_danger(const struct match *match)
{
    const int64_t *left = match->row.times.left;
    return !position_may_move(&match->position, 0) ||
           (position_may_move(&match->position, 1) && left[1] < left[0]);
}

static void await_flag(struct match *match)
{
    const struct game_times *times = &match->row.times;
    struct clocks *clocks = match->clocks;
    clocks->falling = false;
    int64_t wait = times->since + times->left[seat_in_danger(match)] - now_of(match);
    countdown_start(clocks->flag, clocks->lapsed ? 0 : MAX(wait, 0));
}

static enum err fall(struct match *match)
{
    const struct clocks *clocks = match->clocks;
    const struct game *game = match->record.game;
    int seat = seat_in_danger(match);
    if (clocks->lapsed)
        return match_end(match, (struct outcome){ENDING_ABANDONED, NOBODY});
    if (!in_setup(match, seat))
        return match_end(match, (struct outcome){ENDING_TIMEOUT, other_seat(seat)});

    struct move move = game->random_setup(game->params, &(struct rng){random_seed()});
    return match_move(match, seat, &move);
}

/* A move that came in this turn of the loop is made at its end, and was in time. */
static void on_flag(void *data)
{
    struct match *match = data;
    struct clocks *clocks = match->clocks;
    clocks->falling = !clocks->falling;
    if (clocks->falling)
        countdown_start(clocks->flag, 0);
    else if (fall(match))
        countdown_start(clocks->flag, STORAGE_RETRY);
}

static void prepare(const struct matches *all, const struct game *game, struct game_row *row)
{
    struct clock clock = row->summary.clock;
    int64_t seconds = game->random_setup ? clock_setup_seconds(clock) : clock.seconds;
    row->times =
        (struct game_times){{seconds * SECOND, seconds * SECOND}, playtime_now(all->playtime)};
}

static void open_clocks(struct match *match)
{
    if (match->record.outcome.ending)
        return;
    struct clocks *clocks = match->clocks = xalloc(sizeof *clocks);
    clocks->flag = countdown_new(match->all->served, on_flag, match);
    match_hold(match);
    playtime_hold(match->all->playtime);
    await_flag(match);
}

static void close_clocks(struct match *match)
{
    struct clocks *clocks = match->clocks;
    match->row.times = read_times(match);
    match->clocks = NULL;
    countdown_free(clocks->flag);
    free(clocks);
    playtime_release(match->all->playtime);
    match_release(match);
}

static void moving(struct match *match, int seat, struct game_row *row)
{
    struct clock clock = row->summary.clock;
    row->times = read_times(match);
    if (in_setup(match, seat))
        row->times.left[seat] = (int64_t)clock.seconds * SECOND;
    else
        row->times.left[seat] += (int64_t)clock.increment * SECOND;
    /* Play has gone on with both there, so neither needs more time to return. */
    if (match->seated[0] && match->seated[1])
        row->times.since = now_of(match);
}

static void moved(struct match *match, UNUSED int seat, UNUSED bool both_could_move)
{
    await_flag(match);
}

static int milliseconds(int64_t time)
{
    return (int)MIN((time + MILLISECOND - 1) / MILLISECOND, INT32_MAX);
}

static struct times times_to_tell(const struct match *match)
{
    struct game_times times = read_times(match);
    struct outcome outcome = match->record.outcome;
    if (outcome.ending == ENDING_TIMEOUT && outcome.winner != NOBODY)
        times.left[other_seat(outcome.winner)] = 0;
    int64_t held = match->clocks ? MAX(0, times.since - now_of(match)) : 0;
    return (struct times){
        true, {milliseconds(times.left[0]), milliseconds(times.left[1])}, milliseconds(held)};
}

static void stamp(const struct match *match, struct view *view)
{
    view->times = times_to_tell(match);
}

const struct timing timed = {
    .prepare = prepare,
    .open = open_clocks,
    .moving = moving,
    .moved = moved,
    .left = tell_of_leaving,
    .stamp = stamp,
    .describe = tell_who_is_away,
    .ended = close_clocks,
};

/* If this is not stored, a second restart soon after takes these seconds from the clock. */
static void give_time_to_return(struct match *match)
{
    match->row.times = read_times(match);
    match->row.times.since = now_of(match) + (int64_t)RETURN_SECONDS * SECOND;
    store_save_game(match->all->store, &match->row, &match->record);
    await_flag(match);
}

void timed_start(struct matches *all)
{
    for (int id = 0; !store_next_timed_game(all->store, id, &id) && id;) {
        struct match *match;
        if (match_open(all, id, &match))
            continue;
        struct clocks *clocks = match->clocks;
        clocks->lapsed = playtime_was_down_too_long(all->playtime);
        give_time_to_return(match);
        match_release(match);
    }
}

void timed_stop(struct matches *all)
{
    for (int i = all->by_id.count - 1; i >= 0; i--) {
        struct match *match = map_at(&all->by_id, i);
        if (match->timing == &timed && match->clocks)
            close_clocks(match);
    }
}

void timed_stood_still(void *all, int64_t lost)
{
    const struct map *matches = &((struct matches *)all)->by_id;
    for (int i = 0; i < matches->count; i++) {
        struct match *match = map_at(matches, i);
        if (match->timing != &timed || !match->clocks)
            continue;
        if (lost > (int64_t)RETURN_SECONDS * SECOND) /* long enough for links to have broken */
            give_time_to_return(match);
        tell_times(match, times_to_tell(match));
    }
}
