#include "server/net/announce.h"

#include "server/base/log.h"

#ifdef HAVE_AVAHI

#include <avahi-client/publish.h>
#include <avahi-common/alternative.h>
#include <avahi-common/error.h>
#include <avahi-common/malloc.h>
#include <avahi-common/thread-watch.h>
#include <avahi-common/timeval.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/proto.h"
#include "common/sys/system.h"

enum { FIRST_PAUSE_MS = 250, LONGEST_PAUSE_MS = 60000 };

/* Once its thread has started, all of this is that thread's. */
struct announcement {
    AvahiThreadedPoll *poll;
    AvahiTimeout *retry;
    AvahiClient *avahi;
    AvahiEntryGroup *group;
    unsigned pause;
    int complaint; /* the error that was logged last, or 0 */

    char *title;
    int port;
    AvahiIfIndex interface; /* AVAHI_IF_UNSPEC unless the server has only `address` */
    AvahiAddress address;
};

static void complain(struct announcement *announcement, int error)
{
    if (error != announcement->complaint)
        log_trouble("not announced on the LAN (Avahi: %s); players must type the address",
                    avahi_strerror(error));
    announcement->complaint = error;
}

static void rename_service(struct announcement *announcement)
{
    char *other = avahi_alternative_service_name(announcement->title);
    avahi_free(announcement->title);
    announcement->title = allocated(other);
}

/* The machine's name stands for all of its addresses, so a server on one needs a name for it. */
static char *own_host_name(const struct announcement *announcement)
{
    char address[AVAHI_ADDRESS_STR_MAX];
    avahi_address_snprint(address, sizeof address, &announcement->address);
    for (char *mark = address; (mark = strpbrk(mark, ".:"));)
        *mark = '-';
    return xformat("naval-%s-%d.local", address, announcement->port);
}

static void publish(struct announcement *announcement, AvahiEntryGroup *group)
{
    AvahiIfIndex interface = announcement->interface;
    AvahiProtocol protocol = announcement->address.proto;
    char *host = interface == AVAHI_IF_UNSPEC ? NULL : own_host_name(announcement);
    int error;
    while ((error = avahi_entry_group_add_service(
                group, interface, protocol, 0, announcement->title, SERVICE_TYPE, NULL, host,
                (uint16_t)announcement->port, "txtvers=1", NULL)) == AVAHI_ERR_COLLISION)
        rename_service(announcement);
    if (!error && host)
        error = avahi_entry_group_add_address(group, interface, protocol, AVAHI_PUBLISH_NO_REVERSE,
                                              host, &announcement->address);
    if (!error)
        error = avahi_entry_group_commit(group);
    if (error)
        complain(announcement, error);
    free(host);
}

static void on_group(AvahiEntryGroup *group, AvahiEntryGroupState state, void *data)
{
    struct announcement *announcement = data;
    if (state == AVAHI_ENTRY_GROUP_COLLISION) {
        rename_service(announcement);
        avahi_entry_group_reset(group);
        publish(announcement, group);
    } else if (state == AVAHI_ENTRY_GROUP_FAILURE) {
        complain(announcement, avahi_client_errno(avahi_entry_group_get_client(group)));
    } else if (state == AVAHI_ENTRY_GROUP_ESTABLISHED) {
        /* No trouble, but log_event is the loop's alone. */
        log_trouble("announced on the LAN as %s", announcement->title);
        announcement->complaint = 0;
        announcement->pause = FIRST_PAUSE_MS;
    }
}

static void retry_later(struct announcement *announcement, int error)
{
    struct timeval when;
    complain(announcement, error);
    avahi_threaded_poll_get(announcement->poll)
        ->timeout_update(announcement->retry, avahi_elapse_time(&when, announcement->pause, 0));
    announcement->pause = MIN(2 * announcement->pause, LONGEST_PAUSE_MS);
}

static void on_running(struct announcement *announcement, AvahiClient *avahi)
{
    if (!announcement->title)
        announcement->title = avahi_strdup(avahi_client_get_host_name(avahi));
    if (announcement->title && !announcement->group)
        announcement->group = avahi_entry_group_new(avahi, on_group, announcement);
    if (!announcement->group)
        complain(announcement, avahi_client_errno(avahi));
    else if (avahi_entry_group_is_empty(announcement->group))
        publish(announcement, announcement->group);
}

static void on_state(AvahiClient *avahi, AvahiClientState state, void *data)
{
    struct announcement *announcement = data;
    if (state == AVAHI_CLIENT_S_RUNNING)
        on_running(announcement, avahi);
    else if (state == AVAHI_CLIENT_CONNECTING)
        complain(announcement, AVAHI_ERR_NO_DAEMON);
    else if (state == AVAHI_CLIENT_FAILURE) /* as when an upgrade restarts the daemon */
        retry_later(announcement, avahi_client_errno(avahi));
    else if (announcement->group)
        avahi_entry_group_reset(announcement->group); /* the host's name is changing */
}

/* Avahi waits for its daemon by itself, but not for the bus that leads to it. */
static void connect_to_daemon(UNUSED AvahiTimeout *timeout, void *data)
{
    struct announcement *announcement = data;
    int error = 0;
    if (announcement->avahi)
        avahi_client_free(announcement->avahi);
    announcement->group = NULL;
    announcement->avahi = avahi_client_new(avahi_threaded_poll_get(announcement->poll),
                                           AVAHI_CLIENT_NO_FAIL, on_state, announcement, &error);
    if (!announcement->avahi)
        retry_later(announcement, error);
}

static bool address_of(const struct sockaddr *socket, char host[NI_MAXHOST])
{
    return socket && getnameinfo(socket, sizeof(struct sockaddr_in6), host, NI_MAXHOST, NULL, 0,
                                 NI_NUMERICHOST) == 0;
}

static AvahiIfIndex interface_with(const char *address)
{
    AvahiIfIndex found = AVAHI_IF_UNSPEC;
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return found;
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        char host[NI_MAXHOST];
        if (address_of(each->ifa_addr, host) && strcmp(host, address) == 0)
            found = (AvahiIfIndex)if_nametoindex(each->ifa_name);
    }
    freeifaddrs(interfaces);
    return found;
}

/* A server on one address is announced with that address, and only where it is. */
static void confine(struct announcement *announcement, const char *listen)
{
    struct addrinfo *found;
    char host[NI_MAXHOST];
    if (getaddrinfo(listen, NULL, NULL, &found) != 0)
        return;
    if (address_of(found->ai_addr, host)) {
        announcement->interface = interface_with(host);
        host[strcspn(host, "%")] = '\0';
        avahi_address_parse(host, AVAHI_PROTO_UNSPEC, &announcement->address);
    }
    freeaddrinfo(found);
}

struct announcement *announcement_new(const char *title, const char *listen, int port)
{
    char label[64]; /* all that DNS allows */
    TEXT_COPY(label, title ? title : "");
    struct announcement *announcement = xalloc(sizeof *announcement);
    *announcement = (struct announcement){
        .poll = allocated(avahi_threaded_poll_new()),
        .pause = FIRST_PAUSE_MS,
        .title = title ? allocated(avahi_strdup(label)) : NULL,
        .port = port,
        .interface = AVAHI_IF_UNSPEC,
        .address.proto = AVAHI_PROTO_UNSPEC,
    };
    if (listen)
        confine(announcement, listen);

    const AvahiPoll *poll = avahi_threaded_poll_get(announcement->poll);
    announcement->retry = allocated(poll->timeout_new(poll, NULL, connect_to_daemon, announcement));
    connect_to_daemon(NULL, announcement);
    if (avahi_threaded_poll_start(announcement->poll) == 0)
        return announcement;
    complain(announcement, AVAHI_ERR_FAILURE);
    announcement_free(announcement);
    return NULL;
}

void announcement_free(struct announcement *announcement)
{
    if (!announcement)
        return;
    avahi_threaded_poll_stop(announcement->poll);
    if (announcement->avahi)
        avahi_client_free(announcement->avahi);
    avahi_threaded_poll_free(announcement->poll);
    avahi_free(announcement->title);
    free(announcement);
}

#else

struct announcement *announcement_new(UNUSED const char *title, UNUSED const char *listen,
                                      UNUSED int port)
{
    log_trouble("not announced on the LAN (built without Avahi); players must type the address");
    return NULL;
}

void announcement_free(UNUSED struct announcement *announcement)
{
}

#endif
