/* What a line is: a command, a move, a game's name, a question about the table, or a slip. */
#pragma once

#include "client/command/client.h"

/* Runs a tidy line, and sees that it is answered once. A blank one gets no answer. */
void dispatch_line(struct client *client, const char *line);
