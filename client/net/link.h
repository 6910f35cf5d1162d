/* One attempt after another to be connected to one server. */
#pragma once

#include "client/net/target.h"
#include "common/proto.h"
#include "common/sys/channel.h"

struct link_calls {
    void (*ready)(void *owner, const struct fingerprint *peer);
    /* `message` is NULL if it could not be read. False keeps it until link_resume. */
    bool (*message)(void *owner, const struct message *message);
    /* Ends every attempt. `error` is errno if no connection was made, and otherwise 0. */
    void (*down)(void *owner, enum channel_end how, int error);
};

struct link *link_new(struct event_base *base, SSL_CTX *tls, const struct link_calls *calls,
                      void *owner);
void link_free(struct link *link);

/* Blocks, so it is done once and the result kept. Returns getaddrinfo's error. */
int link_resolve(struct link *link, const struct target *target);

/* Each begins an attempt: to the addresses resolved, or over a socket that is connected already. */
void link_dial(struct link *link);
void link_attach(struct link *link, int fd);

/* These do nothing between attempts. */
void link_send(struct link *link, struct request *request);
void link_resume(struct link *link);
void link_heartbeat(struct link *link, bool on);
void link_close(struct link *link);
