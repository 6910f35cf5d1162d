/* What is counted against each address that connects. */
#pragma once

#include "server/base/budget.h"
#include "server/server.h"

struct address {
    char text[64];
    int conns;
    struct budget names;   /* new ones */
    struct budget guesses; /* wrong passwords */
};

/* Counts one more connection. An address is remembered after its last for as long as it owes. */
struct address *address_enter(struct server *server, const char *text);
void address_leave(struct server *server, struct address *address);

void addresses_free(struct server *server);
