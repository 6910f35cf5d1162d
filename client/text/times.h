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

/* "40 seconds" or "12 minutes", to be read out. */
struct phrase span_words(int64_t microseconds);

/* How long until time_word reads a second less. 0 once the time is gone. */
int64_t time_to_tick(int64_t microseconds);
