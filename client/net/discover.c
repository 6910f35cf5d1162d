#include "client/net/discover.h"

#ifdef HAVE_AVAHI

#include <avahi-client/lookup.h>
#include <avahi-common/error.h>
#include <avahi-common/simple-watch.h>
#include <avahi-common/thread-watch.h>
#include <net/if.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/proto.h"
#include "common/sys/system.h"

enum { SEARCH_TIME = 1700 * MILLISECOND, RESOLVING_MOST = 8 * FOUND_MOST };

struct search {
    struct found *found;
    struct source {
        int rank;
        AvahiIfIndex interface;
        AvahiProtocol protocol;
    } sources[FOUND_MOST]; /* of the address that is kept for each */
    int resolving;
    bool browsed;
    int bell; /* a socket to write to at each change, or -1 */
};

/* Avahi's thread has the search, but for while the poll is locked. */
struct browser {
    AvahiThreadedPoll *poll;
    AvahiClient *avahi;
    struct search search;
    struct found found;
    struct event *rung;
    browser_call *changed;
    void *owner;
};

static void ring(const struct search *search)
{
    if (search->bell >= 0)
        send(search->bell, "", 1, MSG_DONTWAIT);
}

static struct found_server server_named(const char *name)
{
    struct found_server server = {0};
    TEXT_COPY(server.title, name);
    text_scrub(server.title);
    return server;
}

/* The count, if it is not there. */
static int place_of(const struct found *found, const char *title)
{
    int place = 0;
    while (place < found->count && strcmp(found->servers[place].title, title) != 0)
        place++;
    return place;
}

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
    struct found_server server = server_named(name);
    char scope[IF_NAMESIZE], *host = server.target.host;
    server.target.port = port;
    target_label_by_title(&server.target, server.title);
    avahi_address_snprint(host, HOST_SIZE, address);
    if (is_link_local(address) && if_indextoname(interface, scope))
        snprintf(host + strlen(host), IF_NAMESIZE + 1, "%%%s", scope);

    int rank = address->proto == AVAHI_PROTO_INET ? 3 : is_link_local(address) ? 1 : 2;
    int place = place_of(found, server.title);
    if (strcmp(host, "127.0.0.1") == 0)
        rank = 0;
    if (place == FOUND_MOST || port == 0 ||
        (place < found->count && search->sources[place].rank >= rank))
        return;
    found->count += place == found->count;
    found->servers[place] = server;
    search->sources[place] = (struct source){rank, interface, address->proto};
    ring(search);
}

/* False unless the address that was kept came that way. */
static bool remove_server(struct search *search, const char *name, AvahiIfIndex interface,
                          AvahiProtocol protocol)
{
    int place = place_of(search->found, server_named(name).title);
    if (place == search->found->count || search->bell < 0 ||
        search->sources[place].interface != interface ||
        search->sources[place].protocol != protocol)
        return false;
    search->found->servers[place].gone = true;
    search->sources[place].rank = -1;
    ring(search);
    return true;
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
    bool asks = event == AVAHI_BROWSER_NEW;
    if (event == AVAHI_BROWSER_REMOVE && remove_server(search, name, interface, protocol)) {
        asks = true; /* whether it can still be reached some other way */
        interface = AVAHI_IF_UNSPEC;
        protocol = AVAHI_PROTO_UNSPEC;
    }
    if (asks && search->resolving < RESOLVING_MOST &&
        avahi_service_resolver_new(avahi_service_browser_get_client(browser), interface, protocol,
                                   name, type, domain, protocol, AVAHI_LOOKUP_NO_TXT, on_resolved,
                                   search))
        search->resolving++;
}

static bool start_search(AvahiClient *avahi, struct search *search)
{
    return avahi_service_browser_new(avahi, AVAHI_IF_UNSPEC, AVAHI_PROTO_UNSPEC, SERVICE_TYPE,
                                     "local", 0, on_browsed, search);
}

static int by_title(const void *one, const void *other)
{
    return strcmp(((const struct found_server *)one)->title,
                  ((const struct found_server *)other)->title);
}

bool discover(struct found *found, struct phrase *why)
{
    struct search search = {.found = found, .bell = -1};
    int64_t deadline = clock_now() + SEARCH_TIME;
    int error = 0;
    found->count = 0;

    AvahiSimplePoll *poll = allocated(avahi_simple_poll_new());
    AvahiClient *avahi = avahi_client_new(avahi_simple_poll_get(poll), 0, NULL, NULL, &error);
    if (avahi && !start_search(avahi, &search))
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

static void on_rung(int fd, UNUSED short what, void *data)
{
    struct browser *browser = data;
    char rings[64];
    recv(fd, rings, sizeof rings, MSG_DONTWAIT);
    avahi_threaded_poll_lock(browser->poll);
    struct found found = browser->found;
    avahi_threaded_poll_unlock(browser->poll);
    browser->changed(browser->owner, &found);
}

struct browser *browser_new(struct event_base *base, browser_call *changed, void *owner)
{
    int pair[2];
    if (!socket_pair(pair))
        return NULL;
    struct browser *browser = xalloc(sizeof *browser);
    browser->changed = changed;
    browser->owner = owner;
    browser->search = (struct search){.found = &browser->found, .bell = pair[1]};
    browser->rung = allocated(event_new(base, pair[0], EV_READ | EV_PERSIST, on_rung, browser));
    event_add(browser->rung, NULL);
    browser->poll = allocated(avahi_threaded_poll_new());
    browser->avahi = avahi_client_new(avahi_threaded_poll_get(browser->poll), 0, NULL, NULL, NULL);
    if (browser->avahi && start_search(browser->avahi, &browser->search) &&
        avahi_threaded_poll_start(browser->poll) == 0)
        return browser;
    browser_free(browser);
    return NULL;
}

void browser_free(struct browser *browser)
{
    if (!browser)
        return;
    avahi_threaded_poll_stop(browser->poll);
    if (browser->avahi)
        avahi_client_free(browser->avahi);
    avahi_threaded_poll_free(browser->poll);
    close(browser->search.bell);
    int fd = event_get_fd(browser->rung);
    event_free(browser->rung);
    close(fd);
    free(browser);
}

#else

struct browser *browser_new(UNUSED struct event_base *base, UNUSED browser_call *changed,
                            UNUSED void *owner)
{
    return NULL;
}

void browser_free(UNUSED struct browser *browser)
{
}

bool discover(UNUSED struct found *found, struct phrase *why)
{
    phrase_add(why,
               _("This naval was built without Avahi, so it cannot search the network. Ask the "
                 "host for the address and type `naval connect ADDRESS`."));
    return false;
}

#endif
