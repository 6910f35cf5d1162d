/* Messages that are near enough to an honest server's to be believed. */
#pragma once

#include "common/proto.h"
#include "common/rng.h"

/* The game that the messages are about. */
struct forger {
    struct summary summary;
    struct position position;
    struct rng rng;
    uint8_t view[VIEW_SIZE];
};

/* Opens a game. START does so too. */
void forger_start(struct forger *forger, struct bytes *input);

/* The message may point into the forger. */
void forge(struct forger *forger, struct bytes *input, enum message_type type,
           struct message *message);
