#include <arpa/inet.h>
#include <net/if.h>
#include <string.h>

#include "server/net/invite.h"
#include "tests/support/test.h"

enum { LAN = IFF_UP | IFF_RUNNING | IFF_BROADCAST };

/* From worst to best. */
static const struct {
    const char *name;
    unsigned flags;
    const char *address;
} ranking[] = {
    {"lo", IFF_UP | IFF_RUNNING | IFF_LOOPBACK, "127.0.0.1"},
    {"docker0", IFF_UP | IFF_BROADCAST, "172.17.0.1"},
    {"office", IFF_UP | IFF_RUNNING | IFF_POINTOPOINT, "10.8.0.2"},
    {"eth1", IFF_UP | IFF_BROADCAST, "192.168.9.9"},
    {"eth2", LAN, "169.254.3.4"},
    {"wlan0", LAN, "fd00::5"},
    {"wlan0", LAN, "192.168.1.5"},
    /* and these are useless */
    {"wlan0", LAN, "fe80::1"},
    {"eth3", IFF_BROADCAST, "192.168.2.5"},
};

TEST(guests_are_given_the_address_that_they_are_likeliest_to_reach)
{
    enum { USEFUL = COUNT(ranking) - 2 };
    struct ifaddrs list[COUNT(ranking)];
    struct sockaddr_in6 addresses[COUNT(ranking)] = {{0}};
    for (int i = 0; i < COUNT(ranking); i++) {
        bool six = strchr(ranking[i].address, ':');
        addresses[i].sin6_family = six ? AF_INET6 : AF_INET;
        inet_pton(addresses[i].sin6_family, ranking[i].address,
                  six ? (void *)&addresses[i].sin6_addr
                      : &((struct sockaddr_in *)&addresses[i])->sin_addr);
        list[i] = (struct ifaddrs){.ifa_name = (char *)ranking[i].name,
                                   .ifa_flags = ranking[i].flags,
                                   .ifa_addr = (struct sockaddr *)&addresses[i]};
        if (i > 0)
            list[i - 1].ifa_next = &list[i];
        assert_ptr_equal(invite_choose(list, AF_UNSPEC, ""), &list[MIN(i, USEFUL - 1)]);
    }
    assert_ptr_equal(invite_choose(list, AF_INET6, ""), &list[USEFUL - 2]);
    assert_ptr_equal(invite_choose(list, AF_UNSPEC, "office"), &list[USEFUL - 1]);
    assert_ptr_equal(invite_choose(list, AF_UNSPEC, "eth1"), &list[USEFUL - 1]);
    assert_ptr_equal(invite_choose(list, AF_UNSPEC, "eth2"), &list[USEFUL - 1]);
    assert_null(invite_choose(&list[USEFUL], AF_UNSPEC, ""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guests_are_given_the_address_that_they_are_likeliest_to_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
