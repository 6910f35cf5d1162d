/*
 * One server and its clients. The clients live in a process of their own, so that two rigs can
 * stand side by side without sharing a loop or a limit on descriptors.
 */
#pragma once

#include "tests/bench/crowd.h"

enum { CROWDS_MOST = 32 };

/* What a probe works with, in the rig's process. */
struct stage {
    struct event_base *base;
    struct daemon daemon;
    struct crowd *crowds[CROWDS_MOST]; /* the first is the one that the rig began with */
    int crowd_count;
};

/* Does something `size` times, or to that many, and returns what it measured. */
typedef double probe(struct stage *stage, int size);

struct rig {
    pid_t pid;
    int socket;
};

struct rig rig_start(enum daemon_kind kind, struct plan plan);
/* More clients for that rig's server, in lobbies of their own. */
struct rig rig_visit(const struct rig *host, struct plan plan);

/* rig_run is rig_begin and then rig_result. */
double rig_run(const struct rig *rig, probe *measure, int size);
void rig_begin(const struct rig *rig, probe *measure, int size);
double rig_result(const struct rig *rig);

void rig_stop(const struct rig *rig);

/* Crowds leave in the opposite order to that in which they came. */
struct crowd *stage_admit(struct stage *stage, struct plan plan);
void stage_dismiss(struct stage *stage);

/* Lets time pass, while the clients go on answering. */
void stage_rest(struct stage *stage, int64_t time);
