/*
 * Served time: the time in which players could have been served. It stands still while the process
 * is suspended or cannot store a move, and owes nothing to the wall clock. Whatever can cost a
 * player a game is measured in it.
 */
#pragma once

#include "common/sys/system.h"

/* `can_serve` is asked a few times a second while any countdown runs. */
struct served *served_new(struct event_base *base, bool (*can_serve)(void *owner), void *owner);
void served_free(struct served *served);

/* From no particular start. It is only sure to advance while some countdown runs. */
int64_t served_now(struct served *served);

/* A timer in served time. It belongs to whatever it calls, and may be freed from that call. */
struct countdown *countdown_new(struct served *served, void (*ring)(void *owner), void *owner);
void countdown_free(struct countdown *countdown);

/* Starting one that runs starts it afresh. */
void countdown_start(struct countdown *countdown, int64_t time);
void countdown_stop(struct countdown *countdown);

bool countdown_runs(const struct countdown *countdown);

/* 0 unless it runs. */
int64_t countdown_left(const struct countdown *countdown);
