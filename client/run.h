/* A run at the prompt: joins the input, the session and the screen, and turns the loop. */
#pragma once

#include "client/command/client.h"

/* Needs the first three fields set and the rest zeroed. Returns the exit status. */
int client_run(struct client *client);
