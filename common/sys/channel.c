#include "common/sys/channel.h"

#include <arpa/inet.h>
#include <event2/buffer.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/sys/platform.h"
#include "common/sys/system.h"

/*
 * A bufferevent would do all of this, but asks the kernel before each write whether it may, which
 * costs two epoll_ctl calls and a turn of the loop. Here a write is simply tried.
 */

enum { PING, PONG };

enum {
    HEARTBEAT = 5 * SECOND,
    BEATS_TO_PING = 2,
    BEATS_TO_GIVE_UP = 4,
    LINGER = 1 * SECOND,
    TLS_RECORD_SIZE = 16384,
};

enum stage {
    HANDSHAKING,
    OPEN,
    FLUSHING, /* our last frames are leaving */
    DRAINING, /* until the peer closes too, since closing on unread input would discard them */
    ENDED,
};

enum writing {
    NOTHING_TO_WRITE,
    WRITE_AT_LEISURE, /* when the loop has nothing more pressing */
    WRITE_SOON,       /* in this turn of the loop, with all else that it sends */
    WRITE_BLOCKED,
};

struct channel {
    SSL *ssl;
    const struct channel_calls *calls;
    void *owner;
    struct evbuffer *input, *output;
    struct event *readable, *writable;
    struct event *timer; /* beats while open; then the deadline for closing */
    enum stage stage;
    enum writing writing;
    enum channel_end how;
    bool held, peer_gone, beating;
    int silent_beats;
    unsigned pings, pongs;
};

static void end(struct channel *channel, enum channel_end how)
{
    if (channel->stage == ENDED)
        return;
    channel->how = channel->stage >= FLUSHING ? CHANNEL_CLOSED : how;
    channel->stage = ENDED;
    event_del(channel->readable);
    event_del(channel->writable);
    timer_start(channel->timer, 0);
}

static void on_timer(UNUSED int fd, UNUSED short what, void *data)
{
    struct channel *channel = data;
    if (channel->stage >= FLUSHING) {
        end(channel, CHANNEL_CLOSED);
        channel->calls->ended(channel->owner, channel->how);
        return;
    }

    timer_start(channel->timer, HEARTBEAT);
    if (channel->held)
        return;
    if (channel->silent_beats == BEATS_TO_PING)
        channel_ping(channel);
    if (channel->silent_beats++ == BEATS_TO_GIVE_UP)
        end(channel, CHANNEL_SILENT);
}

/* SSL_get_error needs an empty queue. Looking at one is far cheaper than clearing it. */
static void forget_errors(void)
{
    if (ERR_peek_error())
        ERR_clear_error();
}

/* After a TLS call that did not succeed: whether it only has to wait. */
static bool must_wait(struct channel *channel, int result)
{
    int error = SSL_get_error(channel->ssl, result);
    if (error == SSL_ERROR_WANT_WRITE) {
        channel->writing = WRITE_BLOCKED;
        event_add(channel->writable, NULL);
    }
    return error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE;
}

static void shake_hands(struct channel *channel)
{
    forget_errors();
    int result = SSL_do_handshake(channel->ssl);
    if (result == 1 && tls_speaks_naval(channel->ssl)) {
        struct fingerprint peer = tls_peer_fingerprint(channel->ssl);
        channel->stage = OPEN;
        SSL_set_read_ahead(channel->ssl, true); /* a record's head and body in one call */
        channel->calls->ready(channel->owner, &peer);
    } else if (result == 1 || !must_wait(channel, result)) {
        bool objected = result == 1 || ERR_GET_LIB(ERR_peek_last_error()) == ERR_LIB_SSL;
        end(channel, objected ? CHANNEL_STRANGER : CHANNEL_LOST);
    }
}

/* Reading */

/* False when there is no whole frame left, or the owner wants no more for now. */
static bool deliver(struct channel *channel)
{
    struct evbuffer *input = channel->input;
    uint32_t length;
    if (evbuffer_copyout(input, &length, sizeof length) != sizeof length)
        return false;
    length = ntohl(length);
    if (length == 0 || length > channel->calls->frame_most) {
        channel->held = !channel->calls->frame(channel->owner, (struct bytes){0});
        return false;
    }

    size_t size = sizeof length + length;
    if (evbuffer_get_length(input) < size)
        return false;
    const uint8_t *body = evbuffer_pullup(input, (ev_ssize_t)size) + sizeof length;
    if (*body > PONG) {
        channel->held = !channel->calls->frame(channel->owner, (struct bytes){body, length});
        if (channel->held)
            return false;
    } else {
        if (*body == PING)
            channel_send(channel, (struct bytes){&(uint8_t){PONG}, 1});
        else
            channel->pongs += channel->pongs != channel->pings;
        channel->held = channel->calls->pinged && !channel->calls->pinged(channel->owner);
    }
    evbuffer_drain(input, size);
    return !channel->held;
}

static void deliver_all(struct channel *channel)
{
    while (channel->stage == OPEN && !channel->held && deliver(channel))
        continue;
}

/* One record, so that no peer has more than its share of a turn. False if there is none. */
static bool receive(struct channel *channel)
{
    uint8_t record[TLS_RECORD_SIZE];
    forget_errors();
    int size = SSL_read(channel->ssl, record, sizeof record);
    if (size > 0 && channel->stage == OPEN) {
        channel->silent_beats = 0;
        evbuffer_add(channel->input, record, size);
    }
    if (size <= 0 && !must_wait(channel, size))
        channel->peer_gone = true;
    return size > 0;
}

/* Frames that were held back, a farewell among them, are delivered before any end. */
static void on_readable(UNUSED int fd, short what, void *data)
{
    struct channel *channel = data;
    if (what & EV_TIMEOUT) /* which has taken the event off its socket */
        event_add(channel->readable, NULL);
    if (channel->stage == HANDSHAKING) {
        shake_hands(channel);
        return;
    }
    deliver_all(channel);
    bool reading = channel->stage == OPEN ? !channel->held : channel->stage != ENDED;
    bool received = reading && receive(channel);
    deliver_all(channel);

    if (channel->held && channel->stage == OPEN)
        event_del(channel->readable);
    else if (channel->peer_gone && !received)
        end(channel, CHANNEL_LOST);
    else if (received && channel->stage != ENDED && SSL_has_pending(channel->ssl))
        timer_start(channel->readable, 0); /* the socket will not tell of what was read ahead */
}

/* Writing */

static void flush(struct channel *channel)
{
    for (size_t left; !channel->peer_gone && (left = evbuffer_get_length(channel->output));) {
        int size = (int)MIN(left, TLS_RECORD_SIZE);
        forget_errors();
        size = SSL_write(channel->ssl, evbuffer_pullup(channel->output, size), size);
        if (size <= 0) {
            /* What the peer said before it went is still to be read, and the end with it. */
            channel->peer_gone = !must_wait(channel, size);
            return;
        }
        evbuffer_drain(channel->output, size);
    }
}

static void on_writable(int fd, UNUSED short what, void *data)
{
    struct channel *channel = data;
    channel->writing = NOTHING_TO_WRITE;
    if (channel->stage == HANDSHAKING) {
        shake_hands(channel);
        return;
    }
    flush(channel);
    if (channel->stage == FLUSHING && channel->writing == NOTHING_TO_WRITE) {
        channel->stage = DRAINING;
        if (!channel->peer_gone)
            SSL_shutdown(channel->ssl);
        shutdown(fd, SHUT_WR);
    }
}

/* A loop with one priority has no leisure, and writes everything soon. */
static void plan_writing(struct channel *channel, enum writing writing)
{
    if (channel->writing >= writing)
        return;
    int priorities = event_base_get_npriorities(event_get_base(channel->writable));
    if (channel->writing == WRITE_AT_LEISURE)
        event_del(channel->writable);
    channel->writing = writing;
    event_priority_set(channel->writable, writing == WRITE_SOON ? priorities / 2 : priorities - 1);
    event_active(channel->writable, EV_WRITE, 0);
}

static void queue(struct channel *channel, struct bytes frame, enum writing writing)
{
    if (channel->stage != OPEN || channel->peer_gone)
        return;
    if (evbuffer_get_length(channel->output) + frame.size > CHANNEL_BACKLOG) {
        end(channel, CHANNEL_CLOGGED);
        return;
    }
    uint32_t length = htonl((uint32_t)frame.size);
    evbuffer_add(channel->output, &length, sizeof length);
    evbuffer_add(channel->output, frame.data, frame.size);
    plan_writing(channel, writing);
}

void channel_send(struct channel *channel, struct bytes frame)
{
    queue(channel, frame, WRITE_SOON);
}

void channel_send_at_leisure(struct channel *channel, struct bytes frame)
{
    queue(channel, frame, WRITE_AT_LEISURE);
}

unsigned channel_ping(struct channel *channel)
{
    channel_send(channel, (struct bytes){&(uint8_t){PING}, 1});
    return ++channel->pings;
}

bool channel_has_answered(const struct channel *channel, unsigned ping)
{
    return channel->pings - channel->pongs <= channel->pings - ping;
}

/* Opening and closing */

/* These fail harmlessly on a socket pair. */
static void tune_socket(int fd)
{
    int beat = HEARTBEAT / SECOND;
    socket_set(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    platform_watch_link(fd, BEATS_TO_PING * beat, beat, BEATS_TO_GIVE_UP * beat);
}

struct channel *channel_new(struct event_base *base, int fd, SSL_CTX *tls, enum tls_role role,
                            const struct channel_calls *calls, void *owner)
{
    struct channel *channel = xalloc(sizeof *channel);
    *channel = (struct channel){
        .ssl = allocated(SSL_new(tls)),
        .calls = calls,
        .owner = owner,
        .input = allocated(evbuffer_new()),
        .output = allocated(evbuffer_new()),
        .readable = allocated(event_new(base, fd, EV_READ | EV_PERSIST, on_readable, channel)),
        .writable = allocated(event_new(base, fd, EV_WRITE, on_writable, channel)),
        .timer = timer_new(base, on_timer, channel),
    };
    evutil_make_socket_nonblocking(fd);
    tune_socket(fd);
    BIO *socket = allocated(BIO_new_socket(fd, BIO_CLOSE));
    SSL_set_bio(channel->ssl, socket, socket);
    SSL_set_mode(channel->ssl, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    event_add(channel->readable, NULL);
    if (role == TLS_SERVER) {
        SSL_set_accept_state(channel->ssl);
    } else {
        SSL_set_connect_state(channel->ssl);
        plan_writing(channel, WRITE_SOON);
    }
    return channel;
}

void channel_free(struct channel *channel)
{
    if (!channel)
        return;
    event_free(channel->readable);
    event_free(channel->writable);
    timer_free(channel->timer);
    /* Closing alone would not tell the peer, if a child has the socket too. */
    shutdown(SSL_get_fd(channel->ssl), SHUT_RDWR);
    SSL_free(channel->ssl);
    evbuffer_free(channel->input);
    evbuffer_free(channel->output);
    free(channel);
}

static void read_on(struct channel *channel)
{
    channel->held = false;
    event_add(channel->readable, NULL);
    event_active(channel->readable, EV_READ, 0);
}

void channel_resume(struct channel *channel)
{
    if (channel->stage == OPEN && channel->held)
        read_on(channel);
}

void channel_heartbeat(struct channel *channel, bool on)
{
    if (channel->stage != OPEN || channel->beating == on)
        return;
    channel->beating = on;
    channel->silent_beats = 0;
    if (on)
        timer_start(channel->timer, HEARTBEAT);
    else
        evtimer_del(channel->timer);
}

void channel_close(struct channel *channel)
{
    if (channel->stage != OPEN || channel->peer_gone) {
        if (channel->stage < FLUSHING)
            end(channel, CHANNEL_CLOSED);
        return;
    }
    channel->stage = FLUSHING;
    timer_start(channel->timer, LINGER);
    read_on(channel);
    plan_writing(channel, WRITE_SOON);
}
