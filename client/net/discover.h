/* Finding the LAN's servers by DNS-SD, through the Avahi daemon. */
#pragma once

#include "client/net/target.h"
#include "client/text/phrase.h"

enum { FOUND_MOST = 32 };

/* All of this comes from strangers, and has been cleaned. It says nothing of a server's key. */
struct found {
    int count;
    struct found_server {
        char title[64];
        struct target target;
    } servers[FOUND_MOST];
};

/* Blocks for less than two seconds. The servers come in the order of their titles. */
bool discover(struct found *found, struct phrase *why);
