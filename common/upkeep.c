#include "common/upkeep.h"

/* In the order of their numbers on the wire. A later release's cause reads as the last. */
static const enum err troubles[] = {
    ERR_NONE,         ERR_STORAGE_BUSY, ERR_STORAGE_FULL, ERR_STORAGE_DAMAGED,
    ERR_STORAGE_GONE, ERR_STORAGE,
};

static enum err wire_trouble(struct wire *wire, enum err trouble)
{
    int number = 0, last = COUNT(troubles) - 1;
    while (number < last && troubles[number] != trouble)
        number++;
    return troubles[wire_open(wire, number, last)];
}

void wire_status(struct wire *wire, struct status *status)
{
    WIRE_TEXT(wire, status->version);
    status->uptime = wire_u32(wire, status->uptime);
    status->players = wire_u32(wire, status->players);
    status->games = wire_u32(wire, status->games);
    status->trouble = wire_trouble(wire, status->trouble);
}

static void wire_sanction(struct wire *wire, void *item)
{
    struct sanction *sanction = item;
    WIRE_TEXT(wire, sanction->name);
    sanction->banned = wire_bool(wire, sanction->banned);
    sanction->muted = wire_bool(wire, sanction->muted);
}

void wire_sanctions(struct wire *wire, struct sanctions *sanctions)
{
    sanctions->first = wire_u32(wire, sanctions->first);
    sanctions->total = wire_u32(wire, sanctions->total);
    sanctions->count = WIRE_LIST(wire, wire_sanction, sanctions->rows, sanctions->count);
    sanctions->quiet = wire_bool(wire, sanctions->quiet);
    sanctions->locked = wire_bool(wire, sanctions->locked);
}
