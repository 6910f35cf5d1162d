#include "common/progress.h"

void wire_bests(struct wire *wire, struct bests *bests)
{
    bests->run = wire_u32(wire, bests->run);
    bests->longest_run = wire_u32(wire, bests->longest_run);
    bests->quickest = wire_u16(wire, bests->quickest, UINT16_MAX);
}

static void wire_graded_game(struct wire *wire, void *item)
{
    struct graded_game *graded = item;
    graded->id = wire_u32(wire, graded->id);
    WIRE_TEXT(wire, graded->game);
    graded->quality = wire_u8(wire, graded->quality, 100);
}

void wire_trend(struct wire *wire, struct trend *trend)
{
    trend->count = WIRE_LIST(wire, wire_graded_game, trend->games, trend->count);
}
