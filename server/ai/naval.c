/* The computer and the coach at naval and classic. */
#include <assert.h>

#include "server/ai/mind.h"
#include "server/ai/naval_hard.h"
#include "server/ai/naval_lessons.h"
#include "server/ai/naval_reasons.h"
#include "server/ai/naval_simple.h"

static const struct salvo no_cells;

static struct side side_of(const struct sight *sight, int seat)
{
    struct naval_view view;
    UNUSED bool decoded = naval_view_decode(&view, sight->game->params, sight->view);
    assert(decoded);
    return view.sides[seat];
}

static struct side own_side(const struct sight *sight)
{
    return side_of(sight, sight->seat);
}

static bool revealed(const struct sight *ended, struct move *secret)
{
    struct fleet fleet = side_of(ended, other_seat(ended->seat)).fleet;
    *secret = naval_move_encode((struct naval_move){.fleet = fleet});
    return fleet.count == SHIPS;
}

static struct past_fleets past_fleets(const struct memory *memory)
{
    static_assert((int)MEMORY_GAMES <= (int)PAST_FLEETS, "every remembered fleet has room");
    struct past_fleets past = {0};
    for (int i = memory->count - 1; i >= 0; i--) {
        struct naval_move move;
        naval_move_decode(&move, &memory->secrets[i]);
        past.fleets[past.count++] = move.fleet;
    }
    return past;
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
        berths_complete(&hard_tactics(game)->fitted.hiding, fleet, game->params, rng);
    else
        fleet_complete(fleet, game->params, rng);
}

static void aim_from_memory(struct salvo *salvo, const struct side *side, const struct game *game,
                            const struct memory *memory, struct rng *rng)
{
    struct tactics tactics = *hard_tactics(game);
    struct past_fleets past = past_fleets(memory);
    struct odds odds;
    hard_recall(&tactics, &past);
    odds_weigh(&odds, side, tactics.params, &tactics.prior);
    hard_aim(salvo, &tactics, &odds, &no_cells, rng);
}

static struct move move(const struct sight *sight, const struct memory *memory, enum level level,
                        struct rng *rng)
{
    const struct naval_params *params = sight->game->params;
    struct side side = own_side(sight);
    struct naval_move made = {.firing = side.ready};

    if (!made.firing)
        place(&made.fleet, sight->game, level, rng);
    else if (level == LEVEL_EASY)
        easy_aim(&made.salvo, &side, params, rng);
    else if (level == LEVEL_NORMAL)
        normal_aim(&made.salvo, &side, params, rng);
    else
        aim_from_memory(&made.salvo, &side, sight->game, memory, rng);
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

static struct advice advice_of(struct naval_move made, struct naval_advice why)
{
    struct advice advice = {naval_move_encode(made), .first_size = NAVAL_ADVICE_FIRST_SIZE};
    struct wire wire = wire_writer(advice.detail, sizeof advice.detail);
    wire_naval_advice(&wire, &why);
    advice.size = wire.at;
    return advice;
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
        int kept = made.salvo.count;
        hard_aim(&made.salvo, weigh(&odds, &side, sight->game), &odds, &no_cells, rng);
        *advice = advice_of(made, naval_reasons(&odds, &made.salvo, kept));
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

    struct naval_advice why = naval_reasons(&odds, &better, 0);
    why.lesson = naval_lesson_find(&odds, &made.salvo, &better);
    verdict->lesson = why.lesson.kind;
    verdict->better = advice_of((struct naval_move){.firing = true, .salvo = better}, why);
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

static struct habit notice(const struct game *game, const struct memory *memory)
{
    struct past_fleets past = past_fleets(memory);
    struct habits habits;
    habits_learn(&habits, &past, game->params);
    return (struct habit){habits.plainest, habits.ship};
}

#define SHIPS_COACH .hint = hint, .judge = judge, .luck = luck, .notice = notice

/* Three shots add up three small differences, so a salvo gets more slack. */
static const struct coach naval_coach = {SHIPS_COACH, .least_mistake = 0.25, .usual_moves = 21,
                                         .luck_a_move = 15.0 / 21};
static const struct coach classic_coach = {SHIPS_COACH, .least_mistake = 0.15, .usual_moves = 44,
                                           .luck_a_move = 17.0 / 44};

const struct mind naval_mind = {.move = move, .revealed = revealed, .coach = &naval_coach};
const struct mind classic_mind = {.move = move, .revealed = revealed, .coach = &classic_coach};
