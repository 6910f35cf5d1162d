/* Why an attempt to get in has failed, in words for the player. */
#pragma once

#include "client/session/destination.h"
#include "client/text/phrase.h"
#include "common/sys/channel.h"

struct failure {
    enum err err;
    bool may_trust; /* the server's key has changed, and a person may accept the new one */
    struct phrase why;
};

/* With the error's own sentence, or with another. */
void failure_set(struct failure *failure, enum err err);
void failure_say(struct failure *failure, enum err err, const char *format, ...) PRINTF(3, 4);

void failure_of_refusal(struct failure *failure, const struct refusal *refusal);

/* Nobody gave a reason. `error` is errno if no connection was made. */
void failure_of_silence(struct failure *failure, const struct destination *destination,
                        enum channel_end how, int error);

/* Whether trying again could help. */
bool failure_may_pass(const struct failure *failure);

struct phrase refusal_words(const struct refusal *refusal);
