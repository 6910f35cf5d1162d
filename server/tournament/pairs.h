/* Who plays whom next in an arena. Pure. */
#pragma once

#include "server/tournament/field.h"

enum { SAME_OPPONENT_WAIT_SECONDS = 30 };

struct pair {
    struct entrant *players[SEATS];
};

/* Finds at most `most` pairs, the longest waiter's first, and returns how many. */
int pairs_find(const struct field *field, int64_t now, struct pair *pairs, int most);
