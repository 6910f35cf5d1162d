/* The computer at naval and classic. */
#include <assert.h>
#include <math.h>

#include "server/ai/mind.h"

static struct side own_side(const struct sight *sight)
{
    struct naval_view view;
    UNUSED bool decoded = naval_view_decode(&view, sight->game->params, sight->view);
    assert(decoded);
    return view.sides[sight->seat];
}

/* The hits that no sunk ship accounts for, taking each wreck to be the first line that fits. */
static cellset open_hits(const struct side *side, const struct naval_params *params)
{
    cellset open = 0;
    for (const struct shot *shot = side->shots; shot < side->shots + side->shot_count; shot++) {
        if (shot->result != SHOT_WATER)
            open |= cellset_of(shot->cell);
        for (int i = 0; shot->result >= SHOT_SUNK && i < 2 * CELLS; i++) {
            cellset wreck =
                ship_cells((struct ship){i / 2, i % 2}, params->sizes[shot->result - SHOT_SUNK]);
            if (cellset_has(wreck, shot->cell) && !(wreck & ~open))
                open &= ~wreck;
        }
    }
    return open;
}

static void density(const struct side *side, const struct naval_params *params,
                    double chances[CELLS])
{
    cellset open = open_hits(side, params), fired = side_fired(side);
    for (int cell = 0; cell < CELLS; cell++)
        chances[cell] = 0;
    for (int ship = 0; ship < SHIPS; ship++) {
        double weights[CELLS] = {0}, total = 1e-9;
        for (int i = 0; !side_has_sunk(side, ship) && i < 2 * CELLS; i++) {
            cellset cells = ship_cells((struct ship){i / 2, i % 2}, params->sizes[ship]);
            if (!(cells & ~fired) || cells & fired & ~open)
                continue;
            double weight = pow(20, cellset_count(cells & open));
            total += weight;
            for (cells &= ~fired; cells;)
                weights[cellset_take(&cells)] += weight;
        }
        for (int cell = 0; cell < CELLS; cell++)
            chances[cell] += (1 - chances[cell]) * weights[cell] / total;
    }
}

/* Takes the likeliest cells, each chance blurred by up to `blur`. */
static void aim(struct salvo *salvo, const struct side *side, const struct naval_params *params,
                double blur, struct rng *rng)
{
    double chances[CELLS];
    density(side, params, chances);
    while (salvo->count < salvo_due(side, params)) {
        double best = -1;
        for (cellset left = ALL_CELLS & ~side_fired(side); left;) {
            int cell = cellset_take(&left);
            double score = chances[cell] + blur * rng_fraction(rng);
            if (score > best && !salvo_has(salvo, cell)) {
                best = score;
                salvo->cells[salvo->count] = cell;
            }
        }
        salvo->count++;
    }
}

static struct move move(const struct sight *sight, enum level level, struct rng *rng)
{
    static const double blurs[LEVEL_COUNT] = {0, 1e30, 0.25, 1e-6};
    struct side side = own_side(sight);
    struct naval_move made = {.firing = side.ready};
    if (made.firing)
        aim(&made.salvo, &side, sight->game->params, blurs[level], rng);
    else
        fleet_complete(&made.fleet, sight->game->params, rng);
    return naval_move_encode(made);
}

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

static enum err advise(const struct sight *sight, const struct move *draft, struct rng *rng,
                       struct advice *advice)
{
    const struct naval_params *params = sight->game->params;
    struct side side = own_side(sight);
    struct naval_advice why = {.reason = NAVAL_HIDE};
    struct naval_move made;
    enum err err = read_draft(&made, draft, &side, params);
    if (err)
        return err;

    if (made.firing) {
        double chances[CELLS];
        density(&side, params, chances);
        for (int cell = 0; cell < CELLS; cell++)
            why.chances[cell] = (uint8_t)ceil(99 * chances[cell]);
        why.reason = open_hits(&side, params) ? NAVAL_FINISH : NAVAL_HUNT;
        aim(&made.salvo, &side, params, 1e-6, rng);
    } else {
        fleet_complete(&made.fleet, params, rng);
    }
    struct wire wire = wire_writer(advice->detail, sizeof advice->detail);
    wire_naval_advice(&wire, &why);
    advice->size = wire.at;
    advice->move = naval_move_encode(made);
    return ERR_NONE;
}

static double expected_hits(const double chances[CELLS], const struct move *encoded)
{
    struct naval_move made;
    double hits = 0;
    naval_move_decode(&made, encoded);
    for (int i = 0; i < made.salvo.count; i++)
        hits += chances[made.salvo.cells[i]];
    return hits;
}

static bool judge(const struct sight *sight, const struct move *played, struct rng *rng,
                  struct verdict *verdict)
{
    struct side side = own_side(sight);
    double chances[CELLS];
    if (!side.ready || advise(sight, &(struct move){0}, rng, &verdict->better))
        return false;

    density(&side, sight->game->params, chances);
    verdict->played_worth = expected_hits(chances, played);
    verdict->better_worth = expected_hits(chances, &verdict->better.move);
    verdict->mistake = verdict->better_worth - verdict->played_worth > 0.15;
    verdict->credit = fmin(1, (verdict->played_worth + 0.01) / (verdict->better_worth + 0.01));
    return true;
}

static double luck(const struct sight *before, const struct sight *after, UNUSED struct rng *rng)
{
    struct side earlier = own_side(before), later = own_side(after);
    double chances[CELLS], gained = 0;
    density(&earlier, before->game->params, chances);
    for (int i = earlier.shot_count; i < later.shot_count; i++)
        gained += (later.shots[i].result != SHOT_WATER) - chances[later.shots[i].cell];
    return gained;
}

const struct mind naval_mind = {move, advise, judge, luck};
