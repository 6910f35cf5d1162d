/* Lines, whether typed, pasted, piped or clicked, and when the next may run. */
#pragma once

#include "client/command/client.h"

struct input *input_new(struct client *client);
void input_free(struct input *input);

/* Runs as many lines as may run now. Must follow whatever could let one. */
void input_pump(struct input *input);

/* Forgets the line being typed, and those that wait. */
void input_discard(struct input *input);
