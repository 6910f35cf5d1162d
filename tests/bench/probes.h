/* The measurements. Each runs in a rig, on its first crowd unless it brings one of its own. */
#pragma once

#include "tests/bench/rig.h"

/* The server's CPU time for one, in microseconds. Moves bear the cost of starts and ends too. */
probe move_cost, arrival_cost, who_cost, history_cost, top_cost;

/* From sending a move until the opponent has it, in microseconds, with one move in flight. */
probe median_latency, calm_tail_latency, tail_latency_beside_hard;

/* The longest of those in `size` milliseconds; and from saying a line until all have heard it. */
probe worst_latency, chat_delivery;

/* Everyone says a line at once, and again when all have been answered, for `size` milliseconds. */
probe chat_storm;

/* In KiB. The players that the first one adds stay. */
probe memory_per_player, resident_memory;

/* In `size` seconds, once the news of the last change has gone out. */
probe idle_wakeups;

/* From starting navald on its stored games until it has welcomed someone, in milliseconds. */
probe startup_time;

/* These set the scene, and return how many games or players that took. */
probe begin_games, finish_games, store_games, gather_in_one_lobby, add_hard_players;

/* The value below which that share of them lie. Sorts them. */
double quantile(double *values, int count, double share);

/* The server's, in microseconds. */
double cpu_so_far(const struct stage *stage);
