#include "tests/bench/relay.h"

#include <arpa/inet.h>
#include <err.h>
#include <event2/listener.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/proto.h"
#include "common/sys/channel.h"
#include "common/sys/system.h"

struct peer {
    struct channel *channel;
    struct peer *partner;
};

struct relay {
    SSL_CTX *tls;
    struct peer *unpaired;
};

static void on_ready(UNUSED void *peer, UNUSED const struct fingerprint *key)
{
}

static bool on_frame(void *data, struct bytes frame)
{
    const struct peer *peer = data;
    if (frame.size == 0)
        errx(EXIT_FAILURE, "the relay got a frame of a bad length");
    if (peer->partner && frame.data[0] != REQ_HELLO)
        channel_send(peer->partner->channel, frame);
    channel_send(peer->channel, (struct bytes){&(uint8_t){MSG_OK}, 1});
    return true;
}

static void on_ended(void *data, UNUSED enum channel_end how)
{
    struct peer *peer = data;
    if (peer->partner)
        peer->partner->partner = NULL;
    channel_free(peer->channel);
    free(peer);
}

static void on_accept(struct evconnlistener *listener, int fd, UNUSED struct sockaddr *address,
                      UNUSED int size, void *data)
{
    static const struct channel_calls calls = {REQUEST_SIZE, on_ready, on_frame, NULL, on_ended};
    struct relay *relay = data;
    struct peer *peer = xalloc(sizeof *peer);
    peer->channel =
        channel_new(evconnlistener_get_base(listener), fd, relay->tls, TLS_SERVER, &calls, peer);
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
