/* What is counted against each address that connects. */
#pragma once

#include "server/base/budget.h"
#include "server/base/map.h"

struct address {
    char text[64];
    int conns, postponed; /* of which so many have a request that waits its turn */
    struct budget chat;
    struct budget names;   /* new ones */
    struct budget guesses; /* wrong passwords */
};

struct addresses {
    struct map by_text;
    unsigned next_sweep;
};

/* Counts one more connection. An address is remembered after its last for as long as it owes. */
struct address *address_enter(struct addresses *all, const char *text);
void address_leave(struct addresses *all, struct address *address);

void addresses_free(struct addresses *all);
