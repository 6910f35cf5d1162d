#include "server/net/address.h"

#include <stdlib.h>

static void forget(struct server *server, struct address *address)
{
    map_remove(&server->addresses, text_key(address->text));
    free(address);
}

static void forget_if_settled(struct server *server, struct address *address)
{
    if (!address->conns && !budget_wait(&address->names, 0) && !budget_wait(&address->guesses, 0))
        forget(server, address);
}

/* Each arrival looks at more addresses than it can add, so no timer has to wake for this. */
static void sweep(struct server *server)
{
    const struct map *addresses = &server->addresses;
    for (int i = 0; i < 2 && addresses->count > 0; i++)
        forget_if_settled(server,
                          map_at(addresses, (int)(server->next_sweep++ % addresses->count)));
}

struct address *address_enter(struct server *server, const char *text)
{
    sweep(server);
    struct address *address = map_find(&server->addresses, text_key(text));
    if (!address) {
        address = xalloc(sizeof *address);
        TEXT_COPY(address->text, text);
        map_add(&server->addresses, text_key(address->text), address);
    }
    address->conns++;
    return address;
}

void address_leave(struct server *server, struct address *address)
{
    address->conns--;
    forget_if_settled(server, address);
}

void addresses_free(struct server *server)
{
    while (server->addresses.count > 0)
        forget(server, map_at(&server->addresses, 0));
}
