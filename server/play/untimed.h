/* Time in games without a clock: the time for a move, and the grace for whoever is away. */
#pragma once

#include "server/play/match.h"

/* A lost link starts the time for a move afresh, but only so often, or it could never end. */
enum { EXCUSES_A_MOVE = 3 };

/* The end of the time for a move is shown: so many seconds, or half of it if that is less. */
enum { HURRY_SECONDS = 30 };

/* Between two people; and against the computer, which waits for ever. */
extern const struct timing untimed, unhurried;

/* Ends the game in this seat's favor, if it is untimed and the other is overdue. */
enum err untimed_claim(struct match *match, int seat);
