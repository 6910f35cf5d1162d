#include "tests/bench/relay.h"

#include <arpa/inet.h>
#include <err.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/bufferevent_ssl.h>
#include <event2/listener.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/proto.h"
#include "common/sys/system.h"
#include "common/sys/tls.h"

struct peer {
    struct bufferevent *stream;
    struct peer *partner;
};

struct relay {
    SSL_CTX *tls;
    struct peer *unpaired;
};

static void send_frame(const struct peer *peer, struct bytes frame)
{
    struct evbuffer *output = bufferevent_get_output(peer->stream);
    uint32_t length = htonl((uint32_t)frame.size);
    evbuffer_add(output, &length, sizeof length);
    evbuffer_add(output, frame.data, frame.size);
}

static void on_read(struct bufferevent *stream, void *data)
{
    const struct peer *peer = data;
    struct evbuffer *input = bufferevent_get_input(stream);
    for (uint32_t length; evbuffer_copyout(input, &length, sizeof length) == sizeof length;) {
        length = ntohl(length);
        size_t size = sizeof length + length;
        if (length == 0 || length > REQUEST_SIZE)
            errx(EXIT_FAILURE, "the relay got a frame of a bad length");
        if (evbuffer_get_length(input) < size)
            return;
        struct bytes frame = {evbuffer_pullup(input, (ev_ssize_t)size) + sizeof length, length};
        if (peer->partner && frame.data[0] != REQ_HELLO)
            send_frame(peer->partner, frame);
        send_frame(peer, (struct bytes){&(uint8_t){MSG_OK}, 1});
        evbuffer_drain(input, size);
    }
}

static void on_event(struct bufferevent *stream, short what, void *data)
{
    struct peer *peer = data;
    if (what == BEV_EVENT_CONNECTED) {
        tls_peer_fingerprint(bufferevent_openssl_get_ssl(stream)); /* as any server of ours must */
        return;
    }
    if (peer->partner)
        peer->partner->partner = NULL;
    bufferevent_free(stream);
    free(peer);
}

static void on_accept(struct evconnlistener *listener, int fd, UNUSED struct sockaddr *address,
                      UNUSED int size, void *data)
{
    struct relay *relay = data;
    struct peer *peer = xalloc(sizeof *peer);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    peer->stream = allocated(bufferevent_openssl_socket_new(
        evconnlistener_get_base(listener), fd, allocated(SSL_new(relay->tls)),
        BUFFEREVENT_SSL_ACCEPTING, BEV_OPT_CLOSE_ON_FREE | BEV_OPT_DEFER_CALLBACKS));
    bufferevent_setcb(peer->stream, on_read, NULL, on_event, peer);
    bufferevent_enable(peer->stream, EV_READ | EV_WRITE);
    peer->partner = relay->unpaired;
    if (peer->partner)
        peer->partner->partner = peer;
    relay->unpaired = peer->partner ? NULL : peer;
}

void relay_serve(void)
{
    struct event_base *base = allocated(event_base_new());
    struct relay relay = {.tls = allocated(tls_new(TLS_SERVER, NULL))};
    struct sockaddr_in address = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    struct evconnlistener *listener = evconnlistener_new_bind(
        base, on_accept, &relay, 0, SOMAXCONN, (struct sockaddr *)&address, (int)size);
    if (!listener ||
        getsockname(evconnlistener_get_fd(listener), (struct sockaddr *)&address, &size) != 0)
        err(EXIT_FAILURE, "the relay cannot listen");

    printf("The relay is listening on port %d\n", ntohs(address.sin_port));
    fflush(stdout);
    event_base_dispatch(base);
    errx(EXIT_FAILURE, "the relay's loop failed");
}
