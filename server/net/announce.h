/* The server's entry in DNS-SD, by way of the Avahi daemon. */
#pragma once

#include "common/base.h"

/* `title` and `listen` may be NULL. Logs one line and returns NULL where that cannot be done. */
struct announcement *announcement_new(const char *title, const char *listen, int port);
void announcement_free(struct announcement *announcement);
