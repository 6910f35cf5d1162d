/* The server's entry in DNS-SD, by way of the Avahi daemon. */
#pragma once

#include "common/base.h"

/* `title` and `listen` may be NULL. Waits for a daemon that is not there yet, and logs why
 * whenever the server is not announced. NULL if it never can be. */
struct announcement *announcement_new(const char *title, const char *listen, int port);
void announcement_free(struct announcement *announcement);
