#include "server/net/address.h"

#include <stdlib.h>

#include "common/text.h"

static void forget(struct addresses *all, struct address *address)
{
    map_remove(&all->by_text, text_key(address->text));
    free(address);
}

static void forget_if_settled(struct addresses *all, struct address *address)
{
    if (!address->conns && !budget_wait(&address->names, 0) && !budget_wait(&address->guesses, 0))
        forget(all, address);
}

/* Each arrival looks at more addresses than it can add, so no timer has to wake for this. */
static void sweep(struct addresses *all)
{
    const struct map *addresses = &all->by_text;
    for (int i = 0; i < 2 && addresses->count > 0; i++)
        forget_if_settled(all, map_at(addresses, (int)(all->next_sweep++ % addresses->count)));
}

struct address *address_enter(struct addresses *all, const char *text)
{
    sweep(all);
    struct address *address = map_find(&all->by_text, text_key(text));
    if (!address) {
        address = xalloc(sizeof *address);
        TEXT_COPY(address->text, text);
        map_add(&all->by_text, text_key(address->text), address);
    }
    address->conns++;
    return address;
}

void address_leave(struct addresses *all, struct address *address)
{
    address->conns--;
    forget_if_settled(all, address);
}

void addresses_free(struct addresses *all)
{
    while (all->by_text.count > 0)
        forget(all, map_at(&all->by_text, 0));
}
