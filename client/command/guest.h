/* naval guest: strangers share the account, and each has a key made from a name and a password. */
#pragma once

#include "client/command/client.h"

/* Takes a seat, and the wishes that came with the ssh command. Sets `client->guest`. */
bool guest_prepare(struct client *client, struct phrase *why);
void guest_free(struct guest *guest);

/* Asks who it is, and dials. */
void guest_start(struct client *client);
void guest_succeeded(struct client *client);

/* False if the failure is to be treated as anyone's. */
bool guest_failed(struct client *client, const struct failure *failure);
