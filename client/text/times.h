/* Clocks and lengths of time, as people type and read them. */
#pragma once

#include "client/text/phrase.h"
#include "client/text/words.h"
#include "common/tournament.h"

/* A CLOCK and nothing else. A refusal has an example. */
enum err clock_read(const char *typed, struct clock *clock, struct phrase *why);

/* A LENGTH, and then a CLOCK or nothing, which leaves `clock` as it is. */
enum err length_read(const char *typed, int *seconds, struct clock *clock, struct phrase *why);

/* "3+2" or "45s+1". */
struct word clock_word(struct clock clock);

/* "3:41" or "1:02:03". Rounded up, so that 0:00 means that the time is gone. */
struct word time_word(int64_t microseconds);
