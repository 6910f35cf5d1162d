/* The name and the password that a player gives, and the questions that find them. */
#pragma once

#include "client/command/client.h"

/* Settles on a name, asking if this is a first run, and then dials. */
void identity_choose(struct client *client);

/* After a refusal. True if the person has been asked for what would get them in. */
bool identity_ask_about(struct client *client, enum err err);

void identity_accepted(struct client *client);
