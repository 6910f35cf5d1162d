/* The computer and the coach at naval and classic. */
#include <assert.h>
#include <math.h>

#include "server/ai/mind.h"
#include "server/ai/naval_hard.h"
#include "server/ai/naval_simple.h"

static const struct salvo no_cells;

static struct side own_side(const struct sight *sight)
{
    struct naval_view view;
    UNUSED bool decoded = naval_view_decode(&view, sight->game->params, sight->view);
    assert(decoded);
    return view.sides[sight->seat];
}

static const struct tactics *weigh(struct odds *odds, const struct side *side,
                                   const struct game *game)
{
    const struct tactics *tactics = hard_tactics(game);
    odds_weigh(odds, side, game->params, &tactics->prior);
    return tactics;
}

static void place(struct fleet *fleet, const struct game *game, enum level level, struct rng *rng)
{
    if (level == LEVEL_HARD)
        style_complete(&hard_tactics(game)->fitted.hiding, fleet, game->params, rng);
    else
        fleet_complete(fleet, game->params, rng);
}

static struct move move(const struct sight *sight, enum level level, struct rng *rng)
{
    const struct naval_params *params = sight->game->params;
    struct side side = own_side(sight);
    struct naval_move made = {.firing = side.ready};
    struct odds odds;

    if (!made.firing)
        place(&made.fleet, sight->game, level, rng);
    else if (level == LEVEL_EASY)
        easy_aim(&made.salvo, &side, params, rng);
    else if (level == LEVEL_NORMAL)
        normal_aim(&made.salvo, &side, params, rng);
    else
        hard_aim(&made.salvo, weigh(&odds, &side, sight->game), &odds, &no_cells, rng);
    return naval_move_encode(made);
}

/* Builds the draft again by the rules, so that they refuse whatever is wrong with it. */
static enum err read_draft(struct naval_move *kept, const struct move *encoded,
                           const struct side *side, const struct naval_params *params)
{
    struct naval_move draft = {.firing = side->ready};
    if (encoded->size && !naval_move_decode(&draft, encoded))
        return ERR_BAD_MOVE;
    if (draft.firing != side->ready)
        return draft.firing ? ERR_STILL_PLACING : ERR_FLEET_COMPLETE;

    enum err err = ERR_NONE;
    *kept = (struct naval_move){.firing = draft.firing};
    for (int i = 0; !err && i < draft.fleet.count; i++)
        err = fleet_add(&kept->fleet, params, draft.fleet.ships[i]);
    for (int i = 0; !err && i < draft.salvo.count; i++)
        err = salvo_add(&kept->salvo, side, params, draft.salvo.cells[i]);
    return err;
}

/* True if some cell of the salvo is likelier to hit a wounded ship than a new one. */
static bool follows_up(const struct odds *odds, const struct salvo *salvo)
{
    struct clues clues;
    clues_gather(&clues, odds, &no_cells);
    for (int i = 0; i < salvo->count; i++) {
        float lead = clues.values[CLUE_WOUND][salvo->cells[i]];
        for (int ship = 0; ship < SHIPS; ship++)
            lead -= clues.quarries[ship].chances[salvo->cells[i]];
        if (lead > 0)
            return true;
    }
    return false;
}

static struct advice advice_of(struct naval_move made, struct naval_advice why)
{
    struct advice advice = {.move = naval_move_encode(made)};
    struct wire wire = wire_writer(advice.detail, sizeof advice.detail);
    wire_naval_advice(&wire, &why);
    advice.size = wire.at;
    return advice;
}

static struct advice explain(const struct odds *odds, struct salvo salvo)
{
    struct naval_advice why = {.reason = follows_up(odds, &salvo) ? NAVAL_FINISH : NAVAL_HUNT};
    double chances[CELLS];
    odds_chances(odds, chances);
    for (cellset cells = odds->possible; cells;) {
        int cell = cellset_take(&cells);
        why.chances[cell] = (uint8_t)fmax(1, round(100 * chances[cell]));
    }
    return advice_of((struct naval_move){.firing = true, .salvo = salvo}, why);
}

static enum err hint(const struct sight *sight, const struct move *draft, struct rng *rng,
                     struct advice *advice)
{
    const struct naval_params *params = sight->game->params;
    struct side side = own_side(sight);
    struct naval_move made;
    enum err err = read_draft(&made, draft, &side, params);
    if (err)
        return err;

    if (made.firing) {
        struct odds odds;
        hard_aim(&made.salvo, weigh(&odds, &side, sight->game), &odds, &no_cells, rng);
        *advice = explain(&odds, made.salvo);
    } else {
        place(&made.fleet, sight->game, LEVEL_HARD, rng);
        *advice = advice_of(made, (struct naval_advice){.reason = NAVAL_HIDE});
    }
    return ERR_NONE;
}

static double expected_hits(const struct odds *odds, const struct salvo *salvo)
{
    double chances[CELLS], hits = 0;
    odds_chances(odds, chances);
    for (int i = 0; i < salvo->count; i++)
        hits += chances[salvo->cells[i]];
    return hits;
}

static bool judge(const struct sight *sight, const struct move *played, struct rng *rng,
                  struct verdict *verdict)
{
    struct side side = own_side(sight);
    struct naval_move made;
    if (!naval_move_decode(&made, played) || !made.firing ||
        side.shot_count + made.salvo.count == CELLS)
        return false;

    struct odds odds;
    struct salvo better = {0};
    hard_aim(&better, weigh(&odds, &side, sight->game), &odds, &made.salvo, rng);
    verdict->played_worth = expected_hits(&odds, &made.salvo);
    verdict->better_worth = expected_hits(&odds, &better);
    verdict->better = explain(&odds, better);
    return true;
}

static double luck(const struct sight *before, const struct sight *after, UNUSED struct rng *rng)
{
    struct side earlier = own_side(before), later = own_side(after);
    struct salvo salvo = {0};
    int hits = 0;
    for (int i = earlier.shot_count; i < later.shot_count; i++) {
        salvo.cells[salvo.count++] = later.shots[i].cell;
        hits += later.shots[i].result != SHOT_WATER;
    }

    struct odds odds;
    weigh(&odds, &earlier, before->game);
    return hits - expected_hits(&odds, &salvo);
}

/* Three shots add up three small differences, so a salvo gets more slack. */
static const struct coach naval_coach = {
    .least_mistake = 0.25, .hint = hint, .judge = judge, .luck = luck};
static const struct coach classic_coach = {
    .least_mistake = 0.15, .hint = hint, .judge = judge, .luck = luck};

const struct mind naval_mind = {move, &naval_coach}, classic_mind = {move, &classic_coach};
