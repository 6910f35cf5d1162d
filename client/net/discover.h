/* Finding the LAN's servers by DNS-SD, through the Avahi daemon. */
#pragma once

#include <event2/event.h>

#include "client/net/target.h"
#include "client/text/phrase.h"

enum { FOUND_MOST = 32 };

/* All of this comes from strangers, and has been cleaned. It says nothing of a server's key. */
struct found {
    int count;
    struct found_server {
        char title[64];
        struct target target;
        bool gone; /* only from a browser, so that the others keep their numbers */
    } servers[FOUND_MOST];
};

/* Blocks for less than two seconds. The servers come in the order of their titles. */
bool discover(struct found *found, struct phrase *why);

/* Goes on searching, and tells of each change. NULL, silently, where there is nothing to ask. */
typedef void browser_call(void *owner, const struct found *found);
struct browser *browser_new(struct event_base *base, browser_call *changed, void *owner);
void browser_free(struct browser *browser);
