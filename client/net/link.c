#include "client/net/link.h"

#include <assert.h>
#include <errno.h>
#include <netdb.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/sys/system.h"

enum {
    DIAL_SECONDS_MOST = 4,
    HANDSHAKE_TIME = 8 * SECOND,
};

struct link {
    struct event_base *base;
    SSL_CTX *tls;
    const struct link_calls *calls;
    void *owner;

    struct addrinfo *addresses, *trying;
    struct addrinfo *worked; /* once one has, it alone is tried */
    struct event *dialing, *deadline;
    int error;
    int redial_seconds;
    struct channel *channel;
};

static void on_ready(void *data, const struct fingerprint *peer)
{
    struct link *link = data;
    evtimer_del(link->deadline);
    link->worked = link->trying;
    link->calls->ready(link->owner, peer);
}

static bool on_frame(void *data, struct bytes frame)
{
    const struct link *link = data;
    struct message message;
    return link->calls->message(link->owner, message_decode(&message, frame) ? &message : NULL);
}

static void on_ended(void *data, enum channel_end how)
{
    struct link *link = data;
    evtimer_del(link->deadline);
    channel_free(link->channel);
    link->channel = NULL;
    link->calls->down(link->owner, how, link->error);
}

static void on_deadline(UNUSED int fd, UNUSED short what, void *data)
{
    struct link *link = data;
    if (!link->channel) {
        link->calls->down(link->owner, CHANNEL_LOST, link->error);
        return;
    }
    link->error = ETIMEDOUT;
    channel_close(link->channel);
}

void link_attach(struct link *link, int fd)
{
    static const struct channel_calls calls = {MESSAGE_SIZE, on_ready, on_frame, NULL, on_ended};
    link->error = 0;
    link->channel = channel_new(link->base, fd, link->tls, TLS_CLIENT, &calls, link);
    /* A child of our own is slow only when the machine is, and says so if it fails. */
    if (link->addresses)
        timer_start(link->deadline, HANDSHAKE_TIME);
}

static void try_from(struct link *link, struct addrinfo *address);

static void on_dialed(int fd, short what, void *data)
{
    struct link *link = data;
    event_free(link->dialing);
    link->dialing = NULL;
    link->error = ETIMEDOUT;
    if (what & EV_WRITE)
        getsockopt(fd, SOL_SOCKET, SO_ERROR, &link->error, &(socklen_t){sizeof link->error});
    if (!link->error) {
        link_attach(link, fd);
        return;
    }
    close(fd);
    /*
     * A short wait notices a server's return sooner than the kernel's own retries would, but only
     * a long one gets through a slow network. So they take turns, and the one that works stays.
     */
    if (link->worked && link->error == ETIMEDOUT)
        link->redial_seconds =
            link->redial_seconds < DIAL_SECONDS_MOST ? 2 * link->redial_seconds : 1;
    try_from(link, link->worked ? NULL : link->trying->ai_next);
}

/* libevent would try only the first address, which for "localhost" is often the wrong one. */
static void try_from(struct link *link, struct addrinfo *address)
{
    for (; address; address = link->worked ? NULL : address->ai_next) {
        int fd = socket_open(address->ai_family);
        if (fd >= 0 && evutil_make_socket_nonblocking(fd) == 0 &&
            (connect(fd, address->ai_addr, address->ai_addrlen) == 0 || errno == EINPROGRESS)) {
            link->trying = address;
            link->dialing = allocated(event_new(link->base, fd, EV_WRITE, on_dialed, link));
            int64_t seconds = link->worked ? link->redial_seconds : DIAL_SECONDS_MOST;
            timer_start(link->dialing, seconds * SECOND);
            return;
        }
        link->error = errno;
        if (fd >= 0)
            close(fd);
    }
    timer_start(link->deadline, 0);
}

void link_dial(struct link *link)
{
    try_from(link, link->worked ? link->worked : link->addresses);
}

int link_resolve(struct link *link, const struct target *target)
{
    char *port = xformat("%d", target->port);
    int error = getaddrinfo(target->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM},
                            &link->addresses);
    free(port);
    return error;
}

struct link *link_new(struct event_base *base, SSL_CTX *tls, const struct link_calls *calls,
                      void *owner)
{
    struct link *link = xalloc(sizeof *link);
    *link = (struct link){
        .base = base, .tls = tls, .calls = calls, .owner = owner, .redial_seconds = 1};
    link->deadline = timer_new(base, on_deadline, link);
    return link;
}

void link_free(struct link *link)
{
    if (!link)
        return;
    if (link->dialing) {
        int fd = event_get_fd(link->dialing);
        event_free(link->dialing);
        close(fd);
    }
    if (link->addresses)
        freeaddrinfo(link->addresses);
    channel_free(link->channel);
    timer_free(link->deadline);
    free(link);
}

void link_send(struct link *link, struct request *request)
{
    uint8_t buffer[REQUEST_SIZE];
    struct bytes frame = request_encode(request, buffer);
    assert(frame.size > 0);
    if (link->channel)
        channel_send(link->channel, frame);
}

void link_resume(struct link *link)
{
    if (link->channel)
        channel_resume(link->channel);
}

void link_heartbeat(struct link *link, bool on)
{
    if (link->channel)
        channel_heartbeat(link->channel, on && link->addresses);
}

void link_close(struct link *link)
{
    if (link->channel)
        channel_close(link->channel);
}
