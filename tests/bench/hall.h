/*
 * Clients in one lobby who play whoever they are given, game after game: in a tournament, or by
 * `play`. A rig has at most one hall. Any refusal ends the program.
 */
#pragma once

#include "tests/bench/rig.h"

/* Each admits `size` players. In the last, most games are resigned at their first move. */
probe open_ordinary_hall, open_tournament, open_hasty_tournament;

/* The server's CPU time for each of `size` moves, or results. */
probe hall_move_cost, hall_result_cost;

/* Checks that a tournament's standings have every result that its players saw. */
probe close_hall;
