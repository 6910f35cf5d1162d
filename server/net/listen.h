/* The listening sockets. */
#pragma once

#include "server/server.h"

/* Says why if it returns NULL. */
struct listeners *listeners_new(struct server *server);
void listeners_free(struct listeners *listeners);

int listeners_port(const struct listeners *listeners);
bool listeners_are_loopback(const struct listeners *listeners);
