/* A limit on how often something may happen, kept as time owed. A zeroed budget owes nothing. */
#pragma once

#include "common/sys/system.h"

struct budget {
    int64_t paid_off; /* when, on clock_now() */
};

static inline void budget_spend(struct budget *budget, int64_t cost)
{
    int64_t now = clock_now();
    budget->paid_off = MAX(budget->paid_off, now) + cost;
}

/* How long until no more than `credit` is owed; 0 if that is so already. */
static inline int64_t budget_wait(const struct budget *budget, int64_t credit)
{
    int64_t wait = budget->paid_off - credit - clock_now();
    return MAX(wait, 0);
}
