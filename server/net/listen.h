/* The listening sockets. */
#pragma once

#include "server/net/conn.h"

/* On one host's addresses, or all for NULL; on a free port for 0. Says why if it returns NULL. */
struct listeners *listeners_new(struct conns *conns, const char *host, int port);
void listeners_free(struct listeners *listeners);

int listeners_port(const struct listeners *listeners);
bool listeners_are_loopback(const struct listeners *listeners);
