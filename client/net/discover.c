#include "client/net/discover.h"

#ifdef HAVE_AVAHI

#include <avahi-client/lookup.h>
#include <avahi-common/error.h>
#include <avahi-common/simple-watch.h>
#include <net/if.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/proto.h"
#include "common/sys/system.h"

enum { SEARCH_TIME = 1700 * MILLISECOND, RESOLVING_MOST = 8 * FOUND_MOST };

struct search {
    struct found *found;
    int ranks[FOUND_MOST];
    int started, resolving;
    bool browsed;
};

static bool is_link_local(const AvahiAddress *address)
{
    const uint8_t *bytes = address->data.data;
    return address->proto == AVAHI_PROTO_INET6 && bytes[0] == 0xFE && (bytes[1] & 0xC0) == 0x80;
}

/* A server answers once for each interface and protocol, and its best address is kept. */
static void add_server(struct search *search, const char *name, const AvahiAddress *address,
                       AvahiIfIndex interface, int port)
{
    struct found *found = search->found;
    struct found_server server = {.target.port = port};
    char scope[IF_NAMESIZE], *host = server.target.host;
    TEXT_COPY(server.title, name);
    text_scrub(server.title);
    target_label_by_title(&server.target, server.title);
    avahi_address_snprint(host, HOST_SIZE, address);
    if (is_link_local(address) && if_indextoname(interface, scope))
        snprintf(host + strlen(host), IF_NAMESIZE + 1, "%%%s", scope);

    int rank = address->proto == AVAHI_PROTO_INET ? 3 : is_link_local(address) ? 1 : 2, place = 0;
    if (strcmp(host, "127.0.0.1") == 0)
        rank = 0;
    while (place < found->count && strcmp(found->servers[place].title, server.title) != 0)
        place++;
    if (place == FOUND_MOST || port == 0 || (place < found->count && search->ranks[place] >= rank))
        return;
    found->count += place == found->count;
    found->servers[place] = server;
    search->ranks[place] = rank;
}

static void on_resolved(AvahiServiceResolver *resolver, AvahiIfIndex interface,
                        UNUSED AvahiProtocol protocol, AvahiResolverEvent event, const char *name,
                        UNUSED const char *type, UNUSED const char *domain, UNUSED const char *host,
                        const AvahiAddress *address, uint16_t port, UNUSED AvahiStringList *text,
                        UNUSED AvahiLookupResultFlags flags, void *data)
{
    struct search *search = data;
    if (event == AVAHI_RESOLVER_FOUND)
        add_server(search, name, address, interface, port);
    search->resolving--;
    avahi_service_resolver_free(resolver);
}

static void on_browsed(AvahiServiceBrowser *browser, AvahiIfIndex interface, AvahiProtocol protocol,
                       AvahiBrowserEvent event, const char *name, const char *type,
                       const char *domain, UNUSED AvahiLookupResultFlags flags, void *data)
{
    struct search *search = data;
    search->browsed |= event == AVAHI_BROWSER_ALL_FOR_NOW || event == AVAHI_BROWSER_FAILURE;
    if (event == AVAHI_BROWSER_NEW && search->started++ < RESOLVING_MOST &&
        avahi_service_resolver_new(avahi_service_browser_get_client(browser), interface, protocol,
                                   name, type, domain, protocol, AVAHI_LOOKUP_NO_TXT, on_resolved,
                                   search))
        search->resolving++;
}

static int by_title(const void *one, const void *other)
{
    return strcmp(((const struct found_server *)one)->title,
                  ((const struct found_server *)other)->title);
}

bool discover(struct found *found, struct phrase *why)
{
    struct search search = {.found = found};
    int64_t deadline = clock_now() + SEARCH_TIME;
    int error = 0;
    found->count = 0;

    AvahiSimplePoll *poll = allocated(avahi_simple_poll_new());
    AvahiClient *avahi = avahi_client_new(avahi_simple_poll_get(poll), 0, NULL, NULL, &error);
    if (avahi && !avahi_service_browser_new(avahi, AVAHI_IF_UNSPEC, AVAHI_PROTO_UNSPEC,
                                            SERVICE_TYPE, "local", 0, on_browsed, &search))
        error = avahi_client_errno(avahi);
    /* With nothing found yet, a server that is just starting gets the rest of the time. */
    for (int64_t left; !error && (left = deadline - clock_now()) > 0 &&
                       (!search.browsed || search.resolving > 0 || found->count == 0);)
        if (avahi_simple_poll_iterate(poll, (int)(left / MILLISECOND) + 1) != 0)
            break;
    if (avahi)
        avahi_client_free(avahi);
    avahi_simple_poll_free(poll);

    qsort(found->servers, found->count, sizeof found->servers[0], by_title);
    if (error)
        phrase_add(why,
                   _("Cannot search the network (Avahi: %s). Start avahi-daemon, or ask the host "
                     "for the address and type `naval connect ADDRESS`."),
                   avahi_strerror(error));
    return !error;
}

#else

bool discover(UNUSED struct found *found, struct phrase *why)
{
    phrase_add(why,
               _("This naval was built without Avahi, so it cannot search the network. Ask the "
                 "host for the address and type `naval connect ADDRESS`."));
    return false;
}

#endif
