/* The events that a script is sent. naval(6) describes each. */
#pragma once

#include "client/net/discover.h"

/* Ends with NULL. No other is ever printed. */
extern const char *const event_names[];

void json_print_found(const struct found *found);
