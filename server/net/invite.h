/* Which of this machine's addresses to give to guests. */
#pragma once

#include <ifaddrs.h>

#include "common/base.h"

/* The likeliest to be reachable from the LAN, of one family or AF_UNSPEC; NULL if none is up.
 * `routed` names the interface with the default route, or is empty. */
const struct ifaddrs *invite_choose(const struct ifaddrs *interfaces, int family,
                                    const char *routed);

/* HOST or HOST:PORT, as it follows `naval connect`. `listen` is NULL for every address. */
void invite_address(char *text, size_t size, const char *listen, int port);
