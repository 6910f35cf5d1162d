/* Games with a clock. One stays in memory while it runs, since its time does with nobody there. */
#pragma once

#include "server/play/match.h"

enum { RETURN_SECONDS = 15 };

extern const struct timing timed;

/* When the server starts, takes up those that were running; and when it stops, lets them go. */
void timed_start(struct matches *all);
void timed_stop(struct matches *all);

/* Puts the clients' clocks right, after the server has stood still. `all` is the matches. */
void timed_stood_still(void *all, int64_t lost);
