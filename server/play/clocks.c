#include "server/play/clocks.h"

#include <time.h>

#include "server/play/match.h"

enum { DESERTED_SECONDS = DESERTED_DAYS * 24 * 60 * 60, EXPIRY_RETRY = 60 * SECOND };

static bool against_computer(const struct match *match)
{
    return match->row.summary.level != LEVEL_NONE;
}

static void on_grace(UNUSED int fd, UNUSED short what, void *data)
{
    struct match *match = data;
    if (match_end(match, (struct outcome){ENDING_ABANDONED, match->players[0] ? 0 : 1}))
        timer_start(match->clocks.grace, STORAGE_RETRY);
}

static void on_move_time(UNUSED int fd, UNUSED short what, void *data)
{
    struct match *match = data;
    bool late[SEATS];
    for (int seat = 0; seat < SEATS; seat++) {
        late[seat] = position_may_move(&match->position, seat);
        /* Being away is the grace's business, and coming back will start this clock again. */
        if (late[seat] && !match->players[seat] && match->clocks.excuses < EXCUSES_A_MOVE)
            return;
    }
    match->clocks.overdue = true;
    for (int seat = 0; seat < SEATS; seat++)
        if (late[seat])
            match_notify(match, NOTICE_OVERDUE, seat, match->server->options.move_time);
}

void clocks_init(struct match *match)
{
    match->clocks.grace = timer_new(match->server->base, on_grace, match);
    match->clocks.move = timer_new(match->server->base, on_move_time, match);
}

void clocks_free(struct match *match)
{
    timer_free(match->clocks.grace);
    timer_free(match->clocks.move);
}

static void start_move_clock(struct match *match)
{
    int seconds = match->server->options.move_time;
    if (seconds > 0 && !against_computer(match))
        timer_start(match->clocks.move, (int64_t)seconds * SECOND);
}

void clocks_restart_move(struct match *match)
{
    match->clocks.overdue = false;
    match->clocks.excuses = 0;
    start_move_clock(match);
}

static void start_grace(struct match *match)
{
    int64_t grace = (int64_t)match->server->options.grace * SECOND;
    match->clocks.grace_ends = clock_now() + grace;
    timer_start(match->clocks.grace, grace);
}

/* Rounded up; 0 if no grace is running. */
static int grace_left(const struct match *match)
{
    if (!evtimer_pending(match->clocks.grace, NULL))
        return 0;
    int64_t left = match->clocks.grace_ends - clock_now();
    return (int)MAX(1, (left + SECOND - 1) / SECOND);
}

static void schedule_expiry(struct server *server)
{
    int id;
    int64_t since;
    if (store_oldest_deserted(server->store, &id, &since))
        timer_start(server->expiry, EXPIRY_RETRY);
    else if (id)
        timer_start(server->expiry,
                    MIN(since + DESERTED_SECONDS - time(NULL), DESERTED_SECONDS) * SECOND);
}

void clocks_left(struct match *match, int seat)
{
    struct server *server = match->server;
    /* The week of a game that the server itself interrupts is counted from its next start. */
    if (server->stopping) {
        evtimer_del(match->clocks.grace);
        return;
    }

    if (match->players[other_seat(seat)]) {
        start_grace(match);
    } else if (!against_computer(match)) {
        evtimer_del(match->clocks.grace);
        evtimer_del(match->clocks.move);
        store_set_deserted(server->store, match->row.summary.id, true);
        if (!evtimer_pending(server->expiry, NULL))
            schedule_expiry(server);
    }
    match_notify(match, NOTICE_AWAY, seat, grace_left(match));
}

void clocks_returned(struct match *match, int seat)
{
    struct clocks *clocks = &match->clocks;
    if (against_computer(match))
        return;

    if (!match->players[other_seat(seat)]) {
        store_set_deserted(match->server->store, match->row.summary.id, false);
        start_grace(match);
        clocks_restart_move(match);
        return;
    }
    evtimer_del(clocks->grace);
    if (!clocks->overdue && position_may_move(&match->position, seat) &&
        clocks->excuses++ < EXCUSES_A_MOVE)
        start_move_clock(match);
}

void clocks_describe(const struct match *match, const struct player *player)
{
    for (int seat = 0; seat < SEATS; seat++) {
        const char *name = match->row.summary.names[seat];
        if (match->row.players[seat] && !match->players[seat])
            player_notify(player, NOTICE_AWAY, name, match->record.game, grace_left(match));
        if (match->clocks.overdue && position_may_move(&match->position, seat))
            player_notify(player, NOTICE_OVERDUE, name, match->record.game,
                          match->server->options.move_time);
    }
}

enum err handle_claim(struct player *player, UNUSED const struct request *request)
{
    struct match *match = player->match;
    if (!match->clocks.overdue || position_may_move(&match->position, player->seat))
        return ERR_NOT_OVERDUE;
    return match_end(match, (struct outcome){ENDING_TIMEOUT, player->seat});
}

static enum err expire(struct server *server, int id)
{
    struct match *match;
    enum err err = match_open(server, id, &match);
    if (err) /* Perhaps damaged: it goes to the back of the line, so as not to hold up the rest. */
        return store_set_deserted(server->store, id, true);

    /* Someone's return may have failed to be stored. */
    if (match->players[0] || match->players[1])
        err = store_set_deserted(server->store, id, false);
    else
        err = match_end(match, (struct outcome){ENDING_ABANDONED, NOBODY});
    match_release(match);
    return err;
}

/* One game a turn of the loop, so that a week's worth holds nobody up. */
static void on_expiry(UNUSED int fd, UNUSED short what, void *data)
{
    struct server *server = data;
    int id;
    int64_t since;
    enum err err = store_oldest_deserted(server->store, &id, &since);
    if (!err && id && since + DESERTED_SECONDS <= time(NULL))
        err = expire(server, id);
    if (err)
        timer_start(server->expiry, EXPIRY_RETRY);
    else
        schedule_expiry(server);
}

void expiry_start(struct server *server)
{
    server->expiry = timer_new(server->base, on_expiry, server);
    store_desert_all(server->store);
    schedule_expiry(server);
}
