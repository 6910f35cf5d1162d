#include "server/net/invite.h"

#include <net/if.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>

#include "common/proto.h"

/* The kernel shows a container's bridge just as it shows the LAN's, so only the name tells. */
static bool leads_elsewhere(const struct ifaddrs *interface)
{
    static const char *const prefixes[] = {
        "docker", "br-",  "podman", "cni",  "flannel", "cali", "lxc", "lxd", "incus",
        "virbr",  "vbox", "vmnet",  "veth", "tun",     "tap",  "wg",  "zt",  "tailscale",
    };
    for (int i = 0; i < COUNT(prefixes); i++)
        if (strncmp(interface->ifa_name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return !(interface->ifa_flags & IFF_BROADCAST);
}

/* Higher is better, and 0 is useless. */
static int rank(const struct ifaddrs *interface, const char *routed)
{
    const struct sockaddr *address = interface->ifa_addr;
    bool four = address->sa_family == AF_INET;
    if (!(interface->ifa_flags & IFF_UP) || (!four && address->sa_family != AF_INET6))
        return 0;
    /* Such an address means nothing without the guest's own name for its interface. */
    if (!four && IN6_IS_ADDR_LINKLOCAL(&((const struct sockaddr_in6 *)address)->sin6_addr))
        return 0;

    bool self_assigned =
        four && ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 16 == 0xA9FE;
    /* A tunnel may take the default route too, but has no neighbors to broadcast to. */
    const unsigned lan = IFF_BROADCAST | IFF_RUNNING;
    const bool merits[] = {
        !(interface->ifa_flags & IFF_LOOPBACK),
        strcmp(interface->ifa_name, routed) == 0 && (interface->ifa_flags & lan) == lan &&
            !self_assigned,
        !leads_elsewhere(interface),
        interface->ifa_flags & IFF_RUNNING,
        !self_assigned,
        four,
    };
    int rank = 1;
    for (int i = 0; i < COUNT(merits); i++)
        rank = 2 * rank + merits[i];
    return rank;
}

const struct ifaddrs *invite_choose(const struct ifaddrs *interfaces, int family,
                                    const char *routed)
{
    const struct ifaddrs *best = NULL;
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next)
        if (each->ifa_addr && (family == AF_UNSPEC || each->ifa_addr->sa_family == family) &&
            rank(each, routed) > (best ? rank(best, routed) : 0))
            best = each;
    return best;
}

/* The kernel lists routes to one place by their metrics. */
static bool find_default_route(int family, char interface[IF_NAMESIZE])
{
    bool four = family == AF_INET, found = false;
    FILE *routes = fopen(four ? "/proc/self/net/route" : "/proc/self/net/ipv6_route", "re");
    if (!routes)
        return false;
    for (char line[256], mask[16]; !found && fgets(line, sizeof line, routes);) {
        int fields =
            four ? sscanf(line, "%15s %*s %*s %*s %*s %*s %*s %15s", interface, mask)
                 : sscanf(line, "%*s %15s %*s %*s %*s %*s %*s %*s %*s %15s", mask, interface);
        found = fields == 2 && !mask[strspn(mask, "0")] && strcmp(interface, "lo") != 0;
    }
    fclose(routes);
    return found;
}

static void find_host(char host[NI_MAXHOST], int family)
{
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return;
    char routed[IF_NAMESIZE];
    bool found = (family != AF_INET6 && find_default_route(AF_INET, routed)) ||
                 (family != AF_INET && find_default_route(AF_INET6, routed));
    const struct ifaddrs *best = invite_choose(interfaces, family, found ? routed : "");
    if (best)
        getnameinfo(best->ifa_addr, sizeof(struct sockaddr_in6), host, NI_MAXHOST, NULL, 0,
                    NI_NUMERICHOST);
    freeifaddrs(interfaces);
}

void invite_address(char *text, size_t size, const char *listen, int port)
{
    char host[NI_MAXHOST] = "localhost";
    if (!listen)
        find_host(host, AF_UNSPEC);
    else if (strcmp(listen, "0.0.0.0") == 0)
        find_host(host, AF_INET);
    else if (strcmp(listen, "::") == 0)
        find_host(host, AF_INET6);
    else
        TEXT_COPY(host, listen);

    if (port == DEFAULT_PORT)
        text_copy(text, size, host);
    else
        snprintf(text, size, strchr(host, ':') ? "[%.64s]:%d" : "%.64s:%d", host, port);
}
