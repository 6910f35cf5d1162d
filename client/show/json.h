/* The events that a script is sent. naval-bots(7) describes each. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "client/net/discover.h"

/* Ends with NULL. No other is ever printed. */
extern const char *const event_names[];

/* One event, on a line. Takes `fields`, which may be NULL. */
void json_emit(FILE *to, const char *name, json_t *fields);

/* Without styles, and valid whatever bytes it is given. */
json_t *text_json(const char *text);

void json_print_found(const struct found *found);
