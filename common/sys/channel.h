/* Frames over one TLS connection: the handshake, the limits, the heartbeat and a clean close. */
#pragma once

#include <event2/event.h>

#include "common/sys/tls.h"

enum { CHANNEL_BACKLOG = 256 * 1024 }; /* unsent bytes after which a peer is given up */

enum channel_end {
    CHANNEL_CLOSED,   /* by channel_close */
    CHANNEL_LOST,     /* the peer left, or the network failed */
    CHANNEL_SILENT,   /* no answer to the heartbeat */
    CHANNEL_CLOGGED,  /* the peer does not read */
    CHANNEL_STRANGER, /* the peer speaks some other protocol, or another version of this one */
};

/* Each is called from an event of its own, never from inside a channel function. */
struct channel_calls {
    size_t frame_most;
    void (*ready)(void *owner, const struct fingerprint *peer);
    /*
     * Returning false keeps the frame, and all after it, until channel_resume. A frame of size 0
     * stands for one whose length is not allowed; the owner must then close.
     */
    bool (*frame)(void *owner, struct bytes frame);
    /* Optional: the peer has pinged, and been answered. False holds the next frame likewise. */
    bool (*pinged)(void *owner);
    /* The last call, and the only one that may free the channel. */
    void (*ended)(void *owner, enum channel_end how);
};

/* Takes a connected socket. */
struct channel *channel_new(struct event_base *base, int fd, SSL_CTX *tls, enum tls_role role,
                            const struct channel_calls *calls, void *owner);
void channel_free(struct channel *channel);

/* Does nothing once the channel is closing. */
void channel_send(struct channel *channel, struct bytes frame);

/* The same, for what goes to many: it is written after all that the loop has at higher priorities,
 * or with the next frame that cannot wait. */
void channel_send_at_leisure(struct channel *channel, struct bytes frame);

/* Returns a number for the ping. A peer that has answered it has read all that came before. */
unsigned channel_ping(struct channel *channel);
bool channel_has_answered(const struct channel *channel, unsigned ping);

void channel_resume(struct channel *channel);

/*
 * The kernel finds a dead link within 25 s without waking anyone, but not a stopped process or a
 * dead relay. While something is at stake, the heartbeat finds those in the same time.
 */
void channel_heartbeat(struct channel *channel, bool on);

/* Stops delivering frames, and gives what was sent a moment to arrive. */
void channel_close(struct channel *channel);
