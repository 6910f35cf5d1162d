#include "tests/bench/probes.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/sys/system.h"

enum {
    BETWEEN_MOVES = MILLISECOND / 2,
    DEPARTURES_TAKE = 50 * MILLISECOND,
    CHAT_FADES = SECOND / 2,
    LOBBY_NEWS_TAKES = 3 * SECOND,
};

static int compare(const void *one, const void *other)
{
    const double *a = one, *b = other;
    return (*a > *b) - (*a < *b);
}

double quantile(double *values, int count, double share)
{
    qsort(values, count, sizeof *values, compare);
    return values[(int)(share * count)];
}

/* The kernel brings a running process's clock up to date only at a tick, so let it fall asleep. */
double cpu_so_far(const struct stage *stage)
{
    usleep(MILLISECOND);
    return daemon_cpu_microseconds(&stage->daemon);
}

static double cpu_for(struct stage *stage, action *act, int turns)
{
    double before = cpu_so_far(stage);
    crowd_run(stage->crowds[0], act, turns, BUSY);
    return cpu_so_far(stage) - before;
}

double move_cost(struct stage *stage, int size)
{
    stage->crowds[0]->moves = 0;
    double cpu = cpu_for(stage, party_play, size);
    return cpu / stage->crowds[0]->moves;
}

double who_cost(struct stage *stage, int size)
{
    return cpu_for(stage, party_ask_who, size) / size;
}

double history_cost(struct stage *stage, int size)
{
    return cpu_for(stage, party_ask_history, size / SEATS) / size;
}

double top_cost(struct stage *stage, int size)
{
    return cpu_for(stage, party_ask_top, size) / size;
}

/* Newcomers to the first crowd's lobbies, each with a name to claim. */
static struct crowd *admit_more(struct stage *stage, int players)
{
    struct plan plan = stage->crowds[0]->plan;
    plan.players = players;
    return stage_admit(stage, plan);
}

double arrival_cost(struct stage *stage, int size)
{
    double before = cpu_so_far(stage);
    admit_more(stage, size);
    double cpu = cpu_so_far(stage) - before;
    stage_dismiss(stage);
    stage_rest(stage, DEPARTURES_TAKE);
    return cpu / size;
}

static double latency(struct crowd *crowd, int moves, int pause, double share)
{
    double *latencies = crowd->latencies = xalloc(moves * sizeof *latencies);
    for (crowd->moves = 0; crowd->moves < moves;) {
        if (pause)
            usleep(pause);
        crowd_run(crowd, party_play, 1, 1);
    }
    crowd->latencies = NULL;
    double figure = quantile(latencies, moves, share);
    free(latencies);
    return figure;
}

double median_latency(struct stage *stage, int size)
{
    return latency(stage->crowds[0], size, 0, 0.5);
}

/* With pauses, so that each move has to win a processor back from whatever else is running. */
double calm_tail_latency(struct stage *stage, int size)
{
    return latency(stage->crowds[0], size, BETWEEN_MOVES, 0.99);
}

double worst_latency(struct stage *stage, int size)
{
    double worst = 0;
    for (int64_t end = clock_now() + (int64_t)size * MILLISECOND; clock_now() < end;) {
        usleep(BETWEEN_MOVES);
        /* Starts and ends are waited for too. */
        int64_t before = clock_now();
        crowd_run(stage->crowds[0], party_play, 1, 1);
        double wait = (double)(clock_now() - before);
        worst = MAX(worst, wait);
    }
    return worst;
}

double chat_delivery(struct stage *stage, UNUSED int size)
{
    stage_rest(stage, CHAT_FADES);
    int64_t before = clock_now();
    crowd_tell_all(stage->crowds[0]);
    return (double)(clock_now() - before);
}

double chat_storm(struct stage *stage, int size)
{
    struct crowd *crowd = stage->crowds[0];
    crowd->lines_heard = 0;
    for (int64_t end = clock_now() + (int64_t)size * MILLISECOND; clock_now() < end;)
        crowd_run(crowd, party_chat, crowd->parties, crowd->parties);
    return crowd->lines_heard;
}

double add_hard_players(struct stage *stage, int size)
{
    stage_admit(stage, (struct plan){size, .computer = LEVEL_HARD});
    return size;
}

double tail_latency_beside_hard(struct stage *stage, int size)
{
    struct crowd *soloists = stage->crowds[1];
    crowd_start(soloists, party_play, INT_MAX, soloists->parties);
    double figure = calm_tail_latency(stage, size);
    crowd_stop(soloists);
    return figure;
}

double resident_memory(struct stage *stage, UNUSED int size)
{
    return daemon_resident_kib(&stage->daemon);
}

double memory_per_player(struct stage *stage, int size)
{
    double before = daemon_resident_kib(&stage->daemon);
    admit_more(stage, size);
    return (daemon_resident_kib(&stage->daemon) - before) / size;
}

double idle_wakeups(struct stage *stage, int size)
{
    stage_rest(stage, MIN(LOBBY_NEWS_TAKES, size * SECOND));
    double before = daemon_wakeups(&stage->daemon);
    stage_rest(stage, (int64_t)size * SECOND);
    return daemon_wakeups(&stage->daemon) - before;
}

double startup_time(struct stage *stage, UNUSED int size)
{
    while (stage->crowd_count > 0)
        stage_dismiss(stage);
    daemon_stop(&stage->daemon);

    int64_t before = clock_now();
    daemon_start(&stage->daemon);
    stage_admit(stage, (struct plan){.players = SEATS});
    return (double)(clock_now() - before) / MILLISECOND;
}

double begin_games(struct stage *stage, UNUSED int size)
{
    crowd_each(stage->crowds[0], party_play);
    return stage->crowds[0]->parties;
}

double finish_games(struct stage *stage, UNUSED int size)
{
    crowd_finish(stage->crowds[0]);
    return stage->crowds[0]->games;
}

double gather_in_one_lobby(struct stage *stage, UNUSED int size)
{
    stage->crowds[0]->plan.lobby_size = 0;
    crowd_each(stage->crowds[0], party_join_lobby);
    return stage->crowds[0]->plan.players;
}

static int play_games(struct crowd *crowd, int count)
{
    int before = crowd->games;
    while (crowd->games < before + count)
        crowd_each(crowd, party_play);
    crowd_finish(crowd);
    return crowd->games - before;
}

/* Half by the regulars, whose histories grow, and half by visitors, who lengthen the rankings. */
double store_games(struct stage *stage, int size)
{
    struct crowd *regulars = stage->crowds[0];
    int stored = play_games(regulars, size / 2);
    stored += play_games(admit_more(stage, regulars->plan.players), size / 2);
    stage_dismiss(stage);
    return stored;
}
