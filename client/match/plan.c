#include "client/match/plan.h"

static int pairs(const struct match_plan *plan)
{
    return plan->player_count * (plan->player_count - 1) / 2;
}

int plan_games(const struct match_plan *plan)
{
    return pairs(plan) * plan->games;
}

int plan_batches(const struct match_plan *plan)
{
    return pairs(plan) * howmany(plan->games, BATCH_GAMES);
}

/*
 * Neighbors meet first, and every pair once before any pair twice. So a command that cannot start
 * is soon found, and a match that is cut short has been fair.
 */
struct batch plan_batch(const struct match_plan *plan, int number)
{
    int pair = number % pairs(plan), first = number / pairs(plan) * BATCH_GAMES;
    int player = pair, gap = 1;
    for (; player + gap >= plan->player_count; gap++)
        player -= plan->player_count - gap;
    return (struct batch){
        pair, {player, player + gap}, first, MIN(BATCH_GAMES, plan->games - first)};
}

/* A deal's two games lie half the match apart, or a bot could remember what the first revealed. */
struct deal plan_deal(const struct match_plan *plan, const struct batch *batch, int game)
{
    int number = batch->first + game, deals = howmany(plan->games, SEATS);
    struct deal deal = {
        .id = 1 + batch->pair * plan->games + number,
        .swapped = (number % deals + number / deals) % SEATS,
    };
    struct rng rng = {rng_next(&(struct rng){(uint64_t)plan->seed << 32 | number % deals})};
    for (int i = 0; i < COUNT(deal.secret.bytes); i++)
        deal.secret.bytes[i] = (uint8_t)rng_next(&rng);
    for (int seat = 0; seat < SEATS; seat++)
        deal.rngs[seat].state = rng_next(&rng);
    return deal;
}
