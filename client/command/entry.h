/* Getting in: the questions that find the server, the name, the password and the key. */
#pragma once

#include "client/command/client.h"

/* Finds the destination's server and loads the profile. It may block. */
bool entry_prepare(struct client *client, struct phrase *why);

/* Asks what is not yet known, and then dials. */
void entry_start(struct client *client);

void entry_succeeded(struct client *client);

/* Asks a person for what would get them in, or else fails. */
void entry_failed(struct client *client, const struct failure *failure);
