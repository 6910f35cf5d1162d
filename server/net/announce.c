#include "server/net/announce.h"

#include "server/base/log.h"

#ifdef HAVE_AVAHI

#include <avahi-client/publish.h>
#include <avahi-common/alternative.h>
#include <avahi-common/error.h>
#include <avahi-common/malloc.h>
#include <avahi-common/thread-watch.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>

#include "common/proto.h"
#include "common/sys/system.h"

/* Once its thread has started, all of this is that thread's, and so nothing here logs. */
struct announcement {
    AvahiThreadedPoll *poll;
    AvahiClient *avahi;
    AvahiEntryGroup *group;
    char *title;
    int port;
    AvahiIfIndex interface;
    AvahiProtocol protocol;
};

static void rename_service(struct announcement *announcement)
{
    char *other = avahi_alternative_service_name(announcement->title);
    avahi_free(announcement->title);
    announcement->title = allocated(other);
}

static void publish(struct announcement *announcement, AvahiEntryGroup *group)
{
    int error;
    while ((error = avahi_entry_group_add_service(
                group, announcement->interface, announcement->protocol, 0, announcement->title,
                SERVICE_TYPE, NULL, NULL, (uint16_t)announcement->port, "txtvers=1", NULL)) ==
           AVAHI_ERR_COLLISION)
        rename_service(announcement);
    if (!error)
        avahi_entry_group_commit(group);
}

static void on_group(AvahiEntryGroup *group, AvahiEntryGroupState state, void *announcement)
{
    if (state != AVAHI_ENTRY_GROUP_COLLISION)
        return;
    rename_service(announcement);
    publish(announcement, group);
}

static void on_state(AvahiClient *avahi, AvahiClientState state, void *data);

static int connect_to_daemon(struct announcement *announcement, AvahiClientFlags flags)
{
    int error = 0;
    announcement->group = NULL;
    announcement->avahi = avahi_client_new(avahi_threaded_poll_get(announcement->poll), flags,
                                           on_state, announcement, &error);
    return error;
}

static void on_state(AvahiClient *avahi, AvahiClientState state, void *data)
{
    struct announcement *announcement = data;
    if (state == AVAHI_CLIENT_S_RUNNING) {
        if (!announcement->title)
            announcement->title = allocated(avahi_strdup(avahi_client_get_host_name(avahi)));
        if (!announcement->group)
            announcement->group = avahi_entry_group_new(avahi, on_group, announcement);
        if (announcement->group && avahi_entry_group_is_empty(announcement->group))
            publish(announcement, announcement->group);
    } else if (state == AVAHI_CLIENT_FAILURE &&
               avahi_client_errno(avahi) == AVAHI_ERR_DISCONNECTED) {
        /* The daemon is being restarted, as an upgrade does: wait for it. */
        avahi_client_free(avahi);
        connect_to_daemon(announcement, AVAHI_CLIENT_NO_FAIL);
    } else if (state != AVAHI_CLIENT_FAILURE && announcement->group) {
        avahi_entry_group_reset(announcement->group); /* the host's name is changing */
    }
}

/* A server on one address is announced only where that address is. */
static void confine(struct announcement *announcement, const char *listen)
{
    struct ifaddrs *interfaces;
    announcement->protocol = strchr(listen, ':') ? AVAHI_PROTO_INET6 : AVAHI_PROTO_INET;
    if (getifaddrs(&interfaces) != 0)
        return;
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        char host[NI_MAXHOST];
        if (each->ifa_addr &&
            getnameinfo(each->ifa_addr, sizeof(struct sockaddr_in6), host, sizeof host, NULL, 0,
                        NI_NUMERICHOST) == 0 &&
            strcmp(host, listen) == 0)
            announcement->interface = (AvahiIfIndex)if_nametoindex(each->ifa_name);
    }
    freeifaddrs(interfaces);
}

struct announcement *announcement_new(const char *title, const char *listen, int port)
{
    char label[64]; /* all that DNS allows */
    TEXT_COPY(label, title ? title : "");
    struct announcement *announcement = xalloc(sizeof *announcement);
    *announcement = (struct announcement){
        .poll = allocated(avahi_threaded_poll_new()),
        .title = title ? allocated(avahi_strdup(label)) : NULL,
        .port = port,
        .interface = AVAHI_IF_UNSPEC,
        .protocol = AVAHI_PROTO_UNSPEC,
    };
    if (listen)
        confine(announcement, listen);

    int error = connect_to_daemon(announcement, 0);
    if (!error && avahi_threaded_poll_start(announcement->poll) == 0)
        return announcement;
    log_trouble("not announced on the LAN (Avahi: %s); players must type the address",
                avahi_strerror(error ? error : AVAHI_ERR_FAILURE));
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
