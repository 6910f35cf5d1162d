/* The benchmark. naval-speed(7) has the method and the results. */
#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "tests/bench/bots.h"
#include "tests/bench/hall.h"
#include "tests/bench/probes.h"
#include "tests/bench/relay.h"
#include "tests/bench/sheet.h"

enum { EXIT_USAGE = 2, GROWTH = 10, LOBBY_SIZE = 20, SPARE_DESCRIPTORS = 1000 };

struct scale {
    int rounds;
    int few, many;       /* players */
    int moves, requests; /* in a round */
    int turns_each;      /* of every game in a crowd, in a round */
    int games;           /* stored */
    int idle_seconds;
    int talkers, storm_ms;
};

static const struct scale full = {5, 200, 10000, 10000, 1000, 3, 100000, 12, 2000, 4000};
static const struct scale quick = {1, 20, 200, 300, 50, 2, 400, 0, 20, 100};

static const struct goal moves_goal = {0.5, 0.7, true}, arrivals_goal = {0.7, 0.9, true},
                         memory_goal = {1.11, 1, false}, latency_goal = {3, 1.5, false},
                         flat = {.must = 1.5}, level = {.must = 1.05},
                         tournament_goal = {.must = 1.3}, match_goal = {.must = 1 / 3.0},
                         hard_goal = {15, 5, false}, chat_goal = {5, 2, false};

struct duel {
    struct sheet *sheet;
    struct rig first, second;
};

static void compare(const struct duel *duel, const char *label, struct goal goal, probe *measure,
                    int size)
{
    sheet_trials(duel->sheet, label, goal, (struct trial){&duel->first, measure, size},
                 (struct trial){&duel->second, measure, size});
}

static void prepare_both(const struct duel *duel, probe *prepare)
{
    rig_run(&duel->first, prepare, 0);
    rig_run(&duel->second, prepare, 0);
}

static void stop_both(const struct duel *duel)
{
    rig_stop(&duel->first);
    rig_stop(&duel->second);
}

static struct plan in_lobbies(int players)
{
    return (struct plan){players, .lobby_size = LOBBY_SIZE};
}

/* On two servers of its own, so that no row inherits another's freed memory or full caches. */
static void against_relay(struct sheet *sheet, const char *label, struct goal goal, int players,
                          probe *measure, int size)
{
    struct duel duel = {sheet, rig_start(NAVALD, in_lobbies(players)),
                        rig_start(RELAY, in_lobbies(players))};
    compare(&duel, label, goal, measure, size);
    rig_run(&duel.first, finish_games, 0);
    stop_both(&duel);
}

static void run_floor(struct sheet *sheet, const struct scale *scale)
{
    sheet_heading("Against the floor", "navald", "relay");
    against_relay(sheet, "stored moves a CPU-second", moves_goal, scale->few, move_cost,
                  scale->moves);
    against_relay(sheet, "handshakes to welcome a CPU-second", arrivals_goal, SEATS, arrival_cost,
                  scale->few);
    against_relay(sheet, "KiB for an idle player", memory_goal, SEATS, memory_per_player,
                  5 * scale->few);
    against_relay(sheet, "median move, idle, us", latency_goal, SEATS, median_latency,
                  scale->requests);
}

/* Every game makes as many moves at either size, so that the two are always at the same stage. */
static void compare_sizes(const struct duel *duel, const struct scale *scale)
{
    int turns = scale->many / SEATS * scale->turns_each;
    compare(duel, "CPU for an arrival, us", flat, arrival_cost, scale->few / 2);
    compare(duel, "CPU for who, us", flat, who_cost, scale->requests);
    prepare_both(duel, begin_games);
    sheet_trials(duel->sheet, "CPU for a move, us", flat,
                 (struct trial){&duel->first, move_cost, turns},
                 (struct trial){&duel->second, move_cost, turns / GROWTH});
}

static void size_heading(const char *title, int larger)
{
    char first[16], second[16];
    snprintf(first, sizeof first, "%d", larger);
    snprintf(second, sizeof second, "%d", larger / GROWTH);
    sheet_heading(title, first, second);
}

static void run_crowd(struct sheet *sheet, const struct scale *scale)
{
    struct duel sizes = {sheet, rig_start(NAVALD, in_lobbies(scale->many)),
                         rig_start(NAVALD, in_lobbies(scale->many / GROWTH))};
    size_heading("Players, in small lobbies", scale->many);
    compare_sizes(&sizes, scale);

    struct duel floor = {sheet, sizes.first, rig_start(RELAY, in_lobbies(scale->many))};
    sheet_heading("With all of them playing", "navald", "relay");
    compare(&floor, "median move, us", latency_goal, median_latency, scale->many / SEATS);
    compare(&floor, "stored moves a CPU-second", moves_goal, move_cost, scale->moves);
    rig_stop(&floor.second);
    /* A game that is lost, or missing from a history, ends the run. */
    printf("  %.0f games played to their end, none lost\n", rig_run(&sizes.first, finish_games, 0));
    rig_run(&sizes.second, finish_games, 0);

    prepare_both(&sizes, gather_in_one_lobby);
    size_heading("Players, all in one lobby", scale->many);
    compare_sizes(&sizes, scale);
    stop_both(&sizes);
}

static void run_hard(struct sheet *sheet, const struct scale *scale)
{
    char title[64];
    snprintf(title, sizeof title, "While %d others play hard", scale->few);
    sheet_heading(title, "busy", "calm");
    struct rig rig = rig_start(NAVALD, in_lobbies(scale->few));
    rig_run(&rig, add_hard_players, scale->few);
    sheet_trials(sheet, "99th percentile between people, us", hard_goal,
                 (struct trial){&rig, tail_latency_beside_hard, scale->requests},
                 (struct trial){&rig, calm_tail_latency, scale->requests});
    rig_run(&rig, finish_games, 0);
    rig_stop(&rig);
}

/* The talkers have a process of their own, so that the game does not wait for their reading. */
static void run_chat(struct sheet *sheet, const struct scale *scale)
{
    char title[64];
    snprintf(title, sizeof title, "While %d in another lobby all chat", scale->talkers);
    sheet_heading(title, "wait", "chat");
    struct rig game = rig_start(NAVALD, in_lobbies(SEATS));
    struct rig hall = rig_visit(&game, (struct plan){.players = scale->talkers});
    double waits[ROUNDS_MOST], deliveries[ROUNDS_MOST];
    for (int round = 0; round < sheet->rounds; round++) {
        deliveries[round] = rig_run(&hall, chat_delivery, 0);
        rig_begin(&hall, chat_storm, scale->storm_ms);
        waits[round] = rig_run(&game, worst_latency, scale->storm_ms);
        if (rig_result(&hall) < scale->talkers)
            errx(EXIT_FAILURE, "no chat was delivered");
    }
    sheet_row(sheet, "a game's worst wait, and one chat, us", chat_goal,
              quantile(waits, sheet->rounds, 0.5), quantile(deliveries, sheet->rounds, 0.5));
    rig_run(&game, finish_games, 0);
    rig_stop(&hall);
    rig_stop(&game);
}

static void run_idle(struct sheet *sheet, const struct scale *scale)
{
    char title[64];
    snprintf(title, sizeof title, "%d players idle for %d s after a game", scale->few,
             scale->idle_seconds);
    sheet_heading(title, "", "");
    struct rig rig = rig_start(NAVALD, in_lobbies(scale->few));
    rig_run(&rig, begin_games, 0);
    rig_run(&rig, finish_games, 0);
    sheet_count(sheet, "wake-ups", rig_run(&rig, idle_wakeups, scale->idle_seconds), 0);
    rig_stop(&rig);
}

static void run_archive(struct sheet *sheet, const struct scale *scale)
{
    struct plan plan = {scale->few / 2, LOBBY_SIZE, .resign_after = 2};
    struct duel duel = {sheet, rig_start(NAVALD, plan), rig_start(NAVALD, plan)};
    /* The heap's free end comes and goes, so it is each half's highest reading that counts. */
    double highest[2] = {0}, stored = 0;
    for (int i = 0; i < GROWTH; i++) {
        stored += rig_run(&duel.first, store_games, scale->games / GROWTH);
        double memory = rig_run(&duel.first, resident_memory, 0);
        int half = i >= GROWTH / 2;
        highest[half] = MAX(highest[half], memory);
    }
    rig_run(&duel.second, store_games, scale->games / GROWTH);

    size_heading("Games stored", (int)stored);
    compare(&duel, "CPU for history, us", flat, history_cost, scale->requests);
    compare(&duel, "CPU for top, us", flat, top_cost, scale->requests);
    compare(&duel, "start to first welcome, ms", flat, startup_time, 0);
    sheet_heading("While those were played, by half", "second", "first");
    sheet_row(sheet, "most KiB resident", level, highest[1], highest[0]);
    stop_both(&duel);
}

static struct duel two_halls(struct sheet *sheet, probe *first, int first_size, probe *second,
                             int second_size)
{
    struct duel duel = {sheet, rig_start(NAVALD, (struct plan){0}),
                        rig_start(NAVALD, (struct plan){0})};
    rig_run(&duel.first, first, first_size);
    rig_run(&duel.second, second, second_size);
    return duel;
}

static void run_tournament(struct sheet *sheet, const struct scale *scale)
{
    char title[64];
    int players = scale->many / GROWTH;
    snprintf(title, sizeof title, "%d players in one lobby", players);
    struct duel kinds = two_halls(sheet, open_tournament, players, open_ordinary_hall, players);
    sheet_heading(title, "arena", "play");
    compare(&kinds, "CPU for a move, us", tournament_goal, hall_move_cost, 3 * scale->moves);
    prepare_both(&kinds, close_hall);
    stop_both(&kinds);

    players = MAX(players, 4 * GROWTH);
    struct duel sizes =
        two_halls(sheet, open_hasty_tournament, players, open_hasty_tournament, players / GROWTH);
    size_heading("Players in a tournament", players);
    /* As many games for each player, at either size. */
    sheet_trials(
        sheet, "CPU for a result, us", flat,
        (struct trial){&sizes.first, hall_result_cost, scale->turns_each * players},
        (struct trial){&sizes.second, hall_result_cost, scale->turns_each * players / GROWTH});
    prepare_both(&sizes, close_hall);
    stop_both(&sizes);
}

static void run_match(struct sheet *sheet, const struct scale *scale)
{
    struct rig rig = rig_start(NAVALD, (struct plan){0});
    sheet_heading("CPU for a game between bots, us", "match", "served");
    for (int i = 0; i < GAME_COUNT; i++) {
        rig_run(&rig, choose_bot_game, i);
        sheet_trials(sheet, games[i]->name, match_goal,
                     (struct trial){&rig, match_cost, scale->few / 2},
                     (struct trial){&rig, served_cost, scale->few / 2});
    }
    rig_stop(&rig);
}

static const struct {
    const char *name;
    void (*run)(struct sheet *sheet, const struct scale *scale);
} sections[] = {
    {"floor", run_floor},
    {"crowd", run_crowd},
    {"hard", run_hard},
    {"chat", run_chat},
    {"idle", run_idle},
    {"archive", run_archive},
    {"tournament", run_tournament},
    {"match", run_match},
};

static int find_section(const char *name)
{
    for (int i = 0; i < COUNT(sections); i++)
        if (strcmp(sections[i].name, name) == 0)
            return i;
    fputs(
        "usage: bench [quick] [floor] [crowd] [hard] [chat] [idle] [archive] [tournament] [match]\n",
        stderr);
    exit(EXIT_USAGE);
}

static void allow_descriptors(int wanted)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        err(EXIT_FAILURE, "getrlimit");
    limit.rlim_cur = MAX(limit.rlim_cur, (rlim_t)wanted);
    if (setrlimit(RLIMIT_NOFILE, &limit) != 0)
        errx(EXIT_FAILURE, "this needs %d open files; raise `ulimit -Hn'", wanted);
}

static void print_load(void)
{
    double load;
    if (getloadavg(&load, 1) == 1)
        printf("Load average %.2f\n", load);
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc == 2 && strcmp(argv[1], "relay") == 0)
        relay_serve();
    if (argc == 5 && strcmp(argv[1], "bot") == 0)
        bot_play(argv[2], (int)strtol(argv[3], NULL, 10), argv[4]);

    const struct scale *scale = &full;
    unsigned chosen = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "quick") == 0)
            scale = &quick;
        else
            chosen |= 1U << find_section(argv[i]);
    }
    allow_descriptors(scale->many + MIN(scale->many, SPARE_DESCRIPTORS));

    struct sheet sheet = {scale->rounds, .judging = scale == &full};
    print_load();
    for (int i = 0; i < COUNT(sections); i++)
        if (!chosen || chosen & 1U << i)
            sections[i].run(&sheet, scale);
    if (sheet.missed)
        errx(EXIT_FAILURE, "%d of the musts were missed", sheet.missed);
    return EXIT_SUCCESS;
}
