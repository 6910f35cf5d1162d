#include "tests/bench/crowd.h"

#include <err.h>
#include <stdlib.h>

#include "common/sys/system.h"

enum { PATIENCE = 30 * SECOND };

static void on_stall(UNUSED int fd, UNUSED short what, void *data)
{
    const struct crowd *crowd = data;
    errx(EXIT_FAILURE, "%d parties have waited %d seconds for an answer", crowd->in_flight,
         PATIENCE / SECOND);
}

static struct party *take_resting(struct crowd *crowd)
{
    struct party *party = STAILQ_FIRST(&crowd->resting);
    if (party)
        STAILQ_REMOVE_HEAD(&crowd->resting, link);
    return party;
}

static void give_turns(struct crowd *crowd)
{
    while (crowd->turns_left > 0 && crowd->in_flight < MIN(crowd->at_once, crowd->parties)) {
        struct party *party = take_resting(crowd);
        crowd->turns_left--;
        if (crowd->act(party))
            crowd->in_flight++;
        else
            STAILQ_INSERT_TAIL(&crowd->resting, party, link);
    }
    if (crowd->in_flight > 0)
        timer_start(crowd->watchdog, PATIENCE);
    else
        evtimer_del(crowd->watchdog);
}

void crowd_settled(struct crowd *crowd, struct party *party)
{
    STAILQ_INSERT_TAIL(&crowd->resting, party, link);
    crowd->in_flight--;
    crowd->turns++;
    give_turns(crowd);
}

void crowd_heard_move(struct crowd *crowd, int64_t latency)
{
    if (crowd->latencies)
        crowd->latencies[crowd->moves] = (double)latency;
    crowd->moves++;
}

void crowd_start(struct crowd *crowd, action *act, int turns, int at_once)
{
    crowd->act = act;
    crowd->turns_left = turns;
    crowd->at_once = at_once;
    give_turns(crowd);
}

static void await_all(struct crowd *crowd)
{
    while (crowd->in_flight > 0)
        event_base_loop(crowd->base, EVLOOP_ONCE);
}

void crowd_stop(struct crowd *crowd)
{
    crowd->turns_left = 0;
    await_all(crowd);
}

void crowd_run(struct crowd *crowd, action *act, int turns, int at_once)
{
    crowd_start(crowd, act, turns, at_once);
    await_all(crowd);
}

void crowd_each(struct crowd *crowd, action *act)
{
    crowd_run(crowd, act, crowd->parties, BUSY);
}

void crowd_tell_all(struct crowd *crowd)
{
    crowd->lines_heard = 0;
    crowd_run(crowd, party_say, 1, 1);
    timer_start(crowd->watchdog, PATIENCE);
    while (crowd->lines_heard < crowd->plan.players)
        event_base_loop(crowd->base, EVLOOP_ONCE);
    evtimer_del(crowd->watchdog);
}

void crowd_finish(struct crowd *crowd)
{
    int turns_before;
    do {
        turns_before = crowd->turns;
        crowd_each(crowd, party_finish);
    } while (crowd->turns > turns_before);
    crowd_each(crowd, party_ask_history);
}

struct crowd *crowd_new(struct event_base *base, const struct daemon *daemon, struct plan plan)
{
    static int crowds;
    struct crowd *crowd = xalloc(sizeof *crowd);
    *crowd = (struct crowd){base, daemon, plan, .number = crowds++,
                            .watchdog = timer_new(base, on_stall, crowd)};
    STAILQ_INIT(&crowd->resting);
    for (int players = 0; players < plan.players;) {
        struct party *party = party_new(crowd, crowd->parties++);
        STAILQ_INSERT_TAIL(&crowd->resting, party, link);
        players += party->size;
    }
    crowd_each(crowd, party_arrive);
    return crowd;
}

void crowd_free(struct crowd *crowd)
{
    if (!crowd)
        return;
    for (struct party *party; (party = take_resting(crowd));)
        party_free(party);
    timer_free(crowd->watchdog);
    free(crowd);
}
