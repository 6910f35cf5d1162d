/* Lines, whether typed, pasted, piped or clicked, and when the next may run. */
#pragma once

#include "client/command/client.h"
#include "client/term/typist.h"

struct input_calls {
    /* `text` is tidy, and empty if there is a fault. */
    void (*line)(struct client *client, const char *text, enum err fault);
    void (*end)(struct client *client); /* of the input, once its lines have run */
    void (*complete)(const struct model *model, const char *line, struct completions *completions);
};

struct input *input_new(struct client *client, const struct input_calls *calls);
void input_free(struct input *input);

/* Must follow each new screen, which may read the keys or leave that to this. */
void input_listen(struct input *input);

/* Runs as many lines as may run now. Must follow whatever could let one. */
void input_pump(struct input *input);

/* Makes a tidy line the next to run. */
void input_put_back(struct input *input, const char *text);

/* Forgets the line being typed, and those that wait. */
void input_discard(struct input *input);
