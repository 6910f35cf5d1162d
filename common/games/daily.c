#include "common/daily.h"

/* No secret at all. The date is stirred so that one day's draws are not the next day's. */
struct secret daily_secret(int day)
{
    struct secret secret;
    struct rng rng = {(uint64_t)day};
    for (int i = 0; i < COUNT(secret.bytes); i++)
        secret.bytes[i] = (uint8_t)rng_next(&rng);
    return secret;
}

void daily_score(struct daily *daily, const struct position *position)
{
    const struct side *side = &position->state.naval.sides[0];
    daily->sunk = position_outcome(position).ending == ENDING_SUNK;
    daily->shots = side->shot_count;
    for (int i = 0; i < side->shot_count; i++)
        daily->results[i] = MIN(side->shots[i].result, SHOT_SUNK);
}

void wire_daily(struct wire *wire, struct daily *daily)
{
    daily->day = wire_u32(wire, daily->day);
    wire_require(wire, daily->day <= DAY_MOST);
    daily->id = wire_u32(wire, daily->id);
    daily->par = wire_u8(wire, daily->par, CELLS);
    daily->streak = wire_u32(wire, daily->streak);
    daily->sunk = wire_bool(wire, daily->sunk);
    daily->shots = wire_u8(wire, daily->shots, CELLS);
    for (int i = 0; i < daily->shots; i++)
        daily->results[i] = wire_u8(wire, daily->results[i], SHOT_SUNK);
}

void wire_today(struct wire *wire, struct today *today)
{
    today->day = wire_u32(wire, today->day);
    today->state = wire_u8(wire, today->state, TODAY_GIVEN_UP);
    today->shots = wire_u8(wire, today->shots, CELLS);
}
