/* Whether a server's key is the one that it should be. */
#pragma once

#include "client/net/known.h"
#include "client/session/failure.h"

/* A first key is remembered, and `remark` then says so. */
bool trust_check(const char *folder, const struct destination *destination,
                 const struct fingerprint *peer, struct phrase *remark, struct failure *failure);

bool trust_remember(const char *folder, const char *label, const struct fingerprint *key,
                    struct phrase *why);

/* False, and why, if the file of known servers could not be used. */
bool known_usable(struct known known, const char *folder, struct phrase *why);
