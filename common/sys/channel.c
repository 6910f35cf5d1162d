#include "common/sys/channel.h"

#include <arpa/inet.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/bufferevent_ssl.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/sys/platform.h"
#include "common/sys/system.h"

enum { PING, PONG };

enum {
    HEARTBEAT = 5 * SECOND,
    BEATS_TO_PING = 2,
    BEATS_TO_GIVE_UP = 4,
    LINGER = 1 * SECOND,
};

enum stage {
    HANDSHAKING,
    OPEN,
    FLUSHING, /* our last frames are leaving */
    DRAINING, /* until the peer closes too, since closing on unread input would discard them */
    ENDED,
};

struct channel {
    struct bufferevent *stream;
    const struct channel_calls *calls;
    void *owner;
    struct event *timer; /* beats while open; then the deadline for closing */
    enum stage stage;
    enum channel_end how;
    bool held, peer_gone, beating;
    int silent_beats;
};

static void end(struct channel *channel, enum channel_end how)
{
    if (channel->stage == ENDED)
        return;
    channel->how = channel->stage >= FLUSHING ? CHANNEL_CLOSED : how;
    channel->stage = ENDED;
    bufferevent_disable(channel->stream, EV_READ | EV_WRITE);
    timer_start(channel->timer, 0);
}

static void send_beat(struct channel *channel, uint8_t type)
{
    channel_send(channel, (struct bytes){&type, 1});
}

static void on_timer(UNUSED int fd, UNUSED short what, void *data)
{
    struct channel *channel = data;
    if (channel->stage >= FLUSHING) {
        channel->stage = ENDED;
        channel->calls->ended(channel->owner, channel->how);
        return;
    }

    timer_start(channel->timer, HEARTBEAT);
    if (channel->held)
        return;
    if (channel->silent_beats == BEATS_TO_PING)
        send_beat(channel, PING);
    if (channel->silent_beats++ == BEATS_TO_GIVE_UP)
        end(channel, CHANNEL_SILENT);
}

/* False when there is no whole frame left, or the owner wants no more for now. */
static bool deliver(struct channel *channel, struct evbuffer *input)
{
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
            send_beat(channel, PONG);
        channel->held = channel->calls->pinged && !channel->calls->pinged(channel->owner);
    }
    evbuffer_drain(input, size);
    return !channel->held;
}

static void on_read(struct bufferevent *stream, void *data)
{
    struct channel *channel = data;
    struct evbuffer *input = bufferevent_get_input(stream);
    channel->silent_beats = 0;
    while (channel->stage == OPEN && !channel->held && deliver(channel, input))
        continue;

    if (channel->stage >= FLUSHING)
        evbuffer_drain(input, evbuffer_get_length(input));
    else if (channel->held)
        bufferevent_disable(stream, EV_READ);
    else if (channel->peer_gone)
        end(channel, CHANNEL_LOST);
}

static void on_written(struct bufferevent *stream, void *data)
{
    struct channel *channel = data;
    if (channel->stage != FLUSHING || evbuffer_get_length(bufferevent_get_output(stream)) > 0)
        return;
    channel->stage = DRAINING;
    ERR_clear_error();
    SSL_shutdown(bufferevent_openssl_get_ssl(stream));
    ERR_clear_error();
    shutdown(bufferevent_getfd(stream), SHUT_WR);
}

static bool tls_objected(struct bufferevent *stream)
{
    bool objected = false;
    for (unsigned long error; (error = bufferevent_get_openssl_error(stream));)
        objected |= ERR_GET_LIB(error) == ERR_LIB_SSL;
    return objected;
}

static void finish_handshake(struct channel *channel)
{
    const SSL *ssl = bufferevent_openssl_get_ssl(channel->stream);
    if (!tls_speaks_naval(ssl)) {
        end(channel, CHANNEL_STRANGER);
        return;
    }
    struct fingerprint peer = tls_peer_fingerprint(ssl);
    channel->stage = OPEN;
    channel->calls->ready(channel->owner, &peer);
}

static void on_event(struct bufferevent *stream, short what, void *data)
{
    struct channel *channel = data;
    if (channel->stage == HANDSHAKING && (what & BEV_EVENT_CONNECTED))
        finish_handshake(channel);
    if (what == BEV_EVENT_CONNECTED)
        return;

    if (channel->stage != OPEN) {
        end(channel, tls_objected(stream) ? CHANNEL_STRANGER : CHANNEL_LOST);
        return;
    }
    /* Frames that are held back, a farewell among them, are still delivered first. */
    channel->peer_gone = true;
    on_read(stream, channel);
}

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
    channel->calls = calls;
    channel->owner = owner;
    channel->timer = timer_new(base, on_timer, channel);

    evutil_make_socket_nonblocking(fd);
    tune_socket(fd);
    /* Without deferring, the end of the stream can be reported before its last bytes. */
    channel->stream = allocated(bufferevent_openssl_socket_new(
        base, fd, allocated(SSL_new(tls)),
        role == TLS_SERVER ? BUFFEREVENT_SSL_ACCEPTING : BUFFEREVENT_SSL_CONNECTING,
        BEV_OPT_CLOSE_ON_FREE | BEV_OPT_DEFER_CALLBACKS));
    bufferevent_setcb(channel->stream, on_read, NULL, on_event, channel);
    bufferevent_enable(channel->stream, EV_READ | EV_WRITE);
    return channel;
}

void channel_free(struct channel *channel)
{
    if (!channel)
        return;
    /* libevent closes the socket only on a later turn of the loop, and there may be none. */
    shutdown(bufferevent_getfd(channel->stream), SHUT_RDWR);
    bufferevent_free(channel->stream);
    timer_free(channel->timer);
    free(channel);
}

void channel_send(struct channel *channel, struct bytes frame)
{
    if (channel->stage != OPEN || channel->peer_gone)
        return;

    struct evbuffer *output = bufferevent_get_output(channel->stream);
    if (evbuffer_get_length(output) + frame.size > CHANNEL_BACKLOG) {
        end(channel, CHANNEL_CLOGGED);
        return;
    }
    uint32_t length = htonl((uint32_t)frame.size);
    evbuffer_add(output, &length, sizeof length);
    evbuffer_add(output, frame.data, frame.size);
}

void channel_resume(struct channel *channel)
{
    if (channel->stage != OPEN || !channel->held)
        return;
    channel->held = false;
    if (!channel->peer_gone)
        bufferevent_enable(channel->stream, EV_READ);
    bufferevent_trigger(channel->stream, EV_READ, BEV_TRIG_IGNORE_WATERMARKS);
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
    bufferevent_setcb(channel->stream, on_read, on_written, on_event, channel);
    bufferevent_enable(channel->stream, EV_READ);
    on_written(channel->stream, channel);
}
