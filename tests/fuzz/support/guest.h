/* A player who speaks the protocol to the host directly, and checks all that comes back. */
#pragma once

#include "client/session/model.h"
#include "tests/fuzz/support/host.h"

struct guest {
    struct channel *channel; /* NULL while away */
    struct model model;      /* the real client's, which must find sense in every message */
    struct request request;
    bool awaiting; /* the answer to that */
    bool refused;  /* it was an ERROR */
    int heard;     /* messages other than answers */
    struct rng rng;
};

/* Connects and greets. A guest whose link broke at a match asks for that match. */
void guest_arrive(struct guest *guest, int key, struct request hello);
void guest_depart(struct guest *guest);

/* Does nothing while the guest is away, or awaits an answer. */
void guest_ask(struct guest *guest, struct request request);

/* A lawful move if the guest has one; otherwise an empty one. */
struct request guest_move(struct guest *guest);

void guest_listen(struct guest *guest);

/* What a client believes of its player's match and wait is what the server does. */
void require_agreement(const struct model *model, const struct player *player);
