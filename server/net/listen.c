#include "server/net/listen.h"

#include <errno.h>
#include <event2/listener.h>
#include <netdb.h>
#include <stdlib.h>

#include "common/sys/system.h"
#include "server/base/log.h"

enum { LISTENERS_MOST = 8, PORT_TRIES = 8, REST = SECOND / 2 };

struct listeners {
    struct conns *conns;
    struct evconnlistener *each[LISTENERS_MOST];
    int count, port;
    bool loopback;
    struct event *rest;
};

static void on_accept(UNUSED struct evconnlistener *listener, int fd, struct sockaddr *peer,
                      int size, void *data)
{
    const struct listeners *listeners = data;
    char host[NI_MAXHOST] = "?";
    getnameinfo(peer, size, host, sizeof host, NULL, 0, NI_NUMERICHOST);
    conn_open(listeners->conns, fd, host);
}

/* Out of descriptors, the socket stays readable and the loop would spin. */
static void on_error(struct evconnlistener *listener, void *data)
{
    const struct listeners *listeners = data;
    log_trouble("cannot accept a connection: %s", strerror(errno));
    evconnlistener_disable(listener);
    timer_start(listeners->rest, REST);
}

static void on_rested(UNUSED int fd, UNUSED short what, void *data)
{
    const struct listeners *listeners = data;
    for (int i = 0; i < listeners->count; i++)
        evconnlistener_enable(listeners->each[i]);
}

static in_port_t *port_of(struct sockaddr *address)
{
    return address->sa_family == AF_INET ? &((struct sockaddr_in *)address)->sin_port
                                         : &((struct sockaddr_in6 *)address)->sin6_port;
}

static bool is_loopback(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

static void close_all(struct listeners *listeners)
{
    while (listeners->count > 0)
        evconnlistener_free(listeners->each[--listeners->count]);
}

static bool bind_one(struct listeners *listeners, struct addrinfo *place)
{
    unsigned flags = LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE;
    if (place->ai_family == AF_INET6)
        flags |= LEV_OPT_BIND_IPV6ONLY;

    *port_of(place->ai_addr) = htons((uint16_t)listeners->port);
    /* The longest backlog, since after a restart everyone comes back at once. */
    struct evconnlistener *listener =
        evconnlistener_new_bind(listeners->conns->base, on_accept, listeners, flags, SOMAXCONN,
                                place->ai_addr, (int)place->ai_addrlen);
    if (!listener)
        return false;

    evconnlistener_set_error_cb(listener, on_error);
    getsockname(evconnlistener_get_fd(listener), place->ai_addr, &place->ai_addrlen);
    listeners->port = ntohs(*port_of(place->ai_addr));
    listeners->loopback &= is_loopback(place->ai_addr);
    listeners->each[listeners->count++] = listener;
    return true;
}

/* Every address gets the first one's port. Returns errno; a family that is missing is no fault. */
static int bind_all(struct listeners *listeners, struct addrinfo *places, int port)
{
    int error = 0;
    listeners->port = port;
    listeners->loopback = true;
    for (; places && listeners->count < LISTENERS_MOST; places = places->ai_next) {
        if (bind_one(listeners, places))
            continue;
        error = errno;
        if (error != EAFNOSUPPORT && error != EADDRNOTAVAIL) {
            close_all(listeners);
            break;
        }
    }
    return listeners->count > 0 ? 0 : error;
}

static void explain(const char *host, int port, int error)
{
    if (error == EADDRINUSE)
        log_failure("port %d is in use, perhaps by another navald; stop that, or choose another "
                    "port with --port",
                    port);
    else if (error == EADDRNOTAVAIL && host)
        log_failure("%s is not an address of this machine; choose one that \"ip address\" shows, "
                    "or leave out --listen",
                    host);
    else
        log_failure("cannot listen on port %d (%s); choose another, above 1023, with --port", port,
                    strerror(error));
}

struct listeners *listeners_new(struct conns *conns, const char *host, int port)
{
    struct addrinfo wanted = {.ai_flags = AI_PASSIVE, .ai_socktype = SOCK_STREAM}, *places;
    int error = getaddrinfo(host, "0", &wanted, &places);
    if (error) {
        log_failure("cannot listen on '%s' (%s); give --listen an address of this machine", host,
                    gai_strerror(error));
        return NULL;
    }

    struct listeners *listeners = xalloc(sizeof *listeners);
    listeners->conns = conns;
    listeners->rest = timer_new(conns->base, on_rested, listeners);
    /* A port that was free in one family may be taken in the other. */
    int tries = port == 0 ? PORT_TRIES : 1;
    do
        error = bind_all(listeners, places, port);
    while (error == EADDRINUSE && --tries > 0);
    freeaddrinfo(places);
    if (!error)
        return listeners;

    explain(host, port, error);
    listeners_free(listeners);
    return NULL;
}

void listeners_free(struct listeners *listeners)
{
    if (!listeners)
        return;
    close_all(listeners);
    timer_free(listeners->rest);
    free(listeners);
}

int listeners_port(const struct listeners *listeners)
{
    return listeners->port;
}

bool listeners_are_loopback(const struct listeners *listeners)
{
    return listeners->loopback;
}
