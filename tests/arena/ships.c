#include "tests/arena/ships.h"

#include <err.h>
#include <stdio.h>
#include <string.h>

#include "server/ai/ai.h"
#include "tests/arena/cards.h"
#include "tests/arena/density.h"

enum { USUAL_GAMES = 10000 };

struct contest {
    const struct game *game;
    const struct fleet_kind *fleets;
    struct shooter shooter;
};

static void must_apply(struct position *range, int seat, const struct move *move)
{
    if (range->game->apply(&range->state, seat, move))
        errx(1, "%s: an unlawful move", range->game->name);
}

void range_open(struct position *range, const struct game *game, const struct fleet *fleet)
{
    struct fleet unrelated = {0};
    fleet_complete(&unrelated, game->params, &(struct rng){0});
    position_start(range, game, &(struct secret){0});
    for (int seat = 0; seat < SEATS; seat++) {
        struct move move =
            naval_move_encode((struct naval_move){.fleet = seat ? *fleet : unrelated});
        must_apply(range, seat, &move);
    }
}

void range_fire(struct position *range, const struct move *salvo)
{
    must_apply(range, 0, salvo);
}

static struct move aim(const struct position *range, struct shooter shooter, struct rng *rng)
{
    if (shooter.level) {
        uint8_t view[VIEW_SIZE];
        struct sight sight = {range->game, 0, position_view(range, 0, false, view)};
        return ai_move(&sight, shooter.level, rng);
    }

    const struct side *side = &range->state.naval.sides[0];
    struct naval_move move = {.firing = true};
    if (shooter.tactics) {
        struct odds odds;
        odds_weigh(&odds, side, range->game->params, &shooter.tactics->prior);
        hard_aim(&move.salvo, shooter.tactics, &odds, &(struct salvo){0}, rng);
    } else {
        density_aim(&move.salvo, side, range->game->params, rng);
    }
    return naval_move_encode(move);
}

int turns_to_sink(const struct game *game, const struct fleet *fleet, struct shooter shooter,
                  struct rng *rng, struct stopwatch *stopwatch)
{
    struct position range;
    int turns = 0;
    for (range_open(&range, game, fleet); !position_outcome(&range).ending; turns++) {
        long long started = stopwatch ? stopwatch_start() : 0;
        struct rng before = *rng;
        struct move salvo = aim(&range, shooter, rng);
        if (stopwatch && stopwatch_start() - started > SUSPECT_NANOSECONDS) {
            started = stopwatch_start();
            aim(&range, shooter, &before);
        }
        if (stopwatch)
            stopwatch_stop(stopwatch, started - shooter.preparation);
        range_fire(&range, &salvo);
    }
    return turns;
}

static struct tactics tactics_expecting(const struct game *game, const struct style *style)
{
    struct tactics tactics = *hard_tactics(game);
    tactics.prior = (struct prior){0};
    prior_add(&tactics.prior, game->params, style, 1);
    return tactics;
}

struct tactics informed_tactics(const struct game *game, const struct berths *hiding)
{
    struct style style = style_of_berths(hiding, game->params);
    return tactics_expecting(game, &style);
}

static double play(const void *context, struct rng *rng, struct stopwatch *stopwatch)
{
    const struct contest *contest = context;
    struct fleet fleet = contest->fleets->draw(contest->game, rng);
    return turns_to_sink(contest->game, &fleet, contest->shooter, rng, stopwatch);
}

/* Variants of `hard`. False if there is none by this name. */
static bool vary_tactics(struct tactics *tactics, const struct game *game, const char *name)
{
    if (strcmp(name, "informed") == 0) {
        *tactics = informed_tactics(game, &hard_tactics(game)->fitted.hiding);
        return true;
    }

    if (strcmp(name, "greedy") != 0)
        return false;

    static const enum clue chances[] = {CLUE_ONE,    CLUE_TWO,   CLUE_THREE,
                                        CLUE_LONGER, CLUE_WOUND, CLUE_FOLLOW};
    struct style any = style_any();
    *tactics = tactics_expecting(game, &any);
    memset(tactics->fitted.aim, 0, sizeof tactics->fitted.aim);
    for (int i = 0; i < COUNT(chances); i++)
        tactics->fitted.aim[chances[i]] = 1;
    return true;
}

bool report_ships(struct plan plan, const struct game *game, const char *shooter,
                  const char *fleets)
{
    struct contest contest = {game, fleet_kind_find(fleets), {.level = level_find(shooter)}};
    struct tactics tactics;
    if (vary_tactics(&tactics, game, shooter))
        contest.shooter.tactics = &tactics;
    else if (!contest.shooter.level && strcmp(shooter, "density") != 0)
        return false;
    if (!contest.fleets)
        return false;

    char title[64];
    snprintf(title, sizeof title, "%s %s %s", game->name, shooter, fleets);
    plan.games = plan.games ? plan.games : USUAL_GAMES;
    plan_report(plan, title, play, &contest);
    return true;
}
