/* A server's place, as typed and as remembered. */
#pragma once

#include "common/base.h"

enum { HOST_SIZE = 256 };

struct target {
    char host[HOST_SIZE];
    int port;
    char label[HOST_SIZE + 8]; /* what its key is remembered under; safe to paste into a shell */
};

/* HOST, HOST:PORT, an IPv6 address, or [ADDRESS]:PORT. `port` is --port's, or 0; if the two ports
 * differ, this fails. */
bool target_parse(struct target *target, const char *typed, int port);

/* A discovered server is remembered by its title, since its address may change. */
void target_label_by_title(struct target *target, const char *title);
bool target_is_title(const struct target *target);
