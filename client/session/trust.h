/* Whether a server's key is the one that it should be. */
#pragma once

#include "client/command/client.h"
#include "client/net/known.h"

/* If not, the client has failed or `login.key_changed` is set. A first key is remembered. */
bool trust_check(struct client *client, const struct fingerprint *peer);

/* Refuses the changed key or, at a terminal, offers to trust it and then calls login_start. */
void trust_ask(struct client *client);

/* False, and why, if the file of known servers could not be used. */
bool known_usable(struct known known, const char *folder, struct phrase *why);
