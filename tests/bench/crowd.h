/* Many parties at one server, which take turns. A server that stalls ends the program. */
#pragma once

#include "tests/bench/daemon.h"
#include "tests/bench/party.h"

/* Turns in flight when the aim is to keep the server busy. */
enum { BUSY = 32 };

struct plan {
    int players;
    int lobby_size;      /* 0 puts everyone in one */
    enum level computer; /* that each plays alone; LEVEL_NONE for pairs */
    int resign_after;    /* moves; 0 plays each game out */
};

struct crowd {
    struct event_base *base;
    const struct daemon *daemon;
    struct plan plan;
    int number; /* keeps its names apart from other crowds' */

    int parties;
    STAILQ_HEAD(, party) resting;
    action *act;
    int turns_left, at_once, in_flight;
    struct event *watchdog;

    int turns, moves, games; /* completed */
    int lines_heard;
    double *latencies; /* if set, each move's goes to latencies[moves] */
};

/* Returns once everyone has been welcomed. */
struct crowd *crowd_new(struct event_base *base, const struct daemon *daemon, struct plan plan);
void crowd_free(struct crowd *crowd);

/* Gives out turns, each to the party that has rested longest. crowd_start does not wait. */
void crowd_run(struct crowd *crowd, action *act, int turns, int at_once);
void crowd_start(struct crowd *crowd, action *act, int turns, int at_once);
void crowd_stop(struct crowd *crowd);

/* One turn for every party. */
void crowd_each(struct crowd *crowd, action *act);

/* One says a line. Returns once all have heard it. */
void crowd_tell_all(struct crowd *crowd);

/* Plays every game to its end, and checks that the server has kept them all. */
void crowd_finish(struct crowd *crowd);

/* For the parties. */
void crowd_settled(struct crowd *crowd, struct party *party);
void crowd_heard_move(struct crowd *crowd, int64_t latency);
