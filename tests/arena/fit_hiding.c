/*
 * Hiding where density looks last is easy, but a shooter who learns the habit then wins quickly.
 * So each round sets both shooters on the same fleets, and favors the berths that lasted longer.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/sys/system.h"
#include "tests/arena/fit.h"
#include "tests/arena/ships.h"

enum { USUAL_GAMES = 60000, ROUND_GAMES = 2000 };

static const double STEP = 0.15; /* in log weight for each turn gained */
static const double DOUBT = 50;  /* games that a berth needs before its mean counts half */
static const float LEAST_WEIGHT = 0.01F;

struct outing {
    struct fleet fleet;
    int density, informed; /* the turns that each needed */
};

struct fit {
    struct plan plan;
    const struct game *game;
    struct berths hiding;
    struct tactics informed;
    int first_game;
    struct outing outings[ROUND_GAMES];
};

static void play(void *context, int number)
{
    struct fit *fit = context;
    struct outing *outing = &fit->outings[number];
    struct rng rng = plan_rng(fit->plan, fit->first_game + number);

    outing->fleet.count = 0;
    berths_complete(&fit->hiding, &outing->fleet, fit->game->params, &rng);
    outing->density = turns_to_sink(fit->game, &outing->fleet, (struct shooter){0}, &rng, NULL);
    outing->informed = turns_to_sink(fit->game, &outing->fleet,
                                     (struct shooter){.tactics = &fit->informed}, &rng, NULL);
}

/* Density's part is set so that the informed shooter gains little over facing any fleet at all. */
static double blend(const struct fit *fit, double density, double informed)
{
    double part = fit->game == &classic_game ? 0.43 : 0.65;
    return part * density + (1 - part) * informed;
}

static void reweigh(struct fit *fit, int ship, double mean, double step)
{
    const struct naval_params *params = fit->game->params;
    float *weights = fit->hiding.weights[ship], greatest = 0;
    double gains[BERTHS] = {0}, counts[BERTHS] = {0};

    for (const struct outing *outing = fit->outings; outing < fit->outings + ROUND_GAMES;
         outing++) {
        int berth = ship_berth(outing->fleet.ships[ship], params->sizes[ship]);
        gains[berth] += blend(fit, outing->density, outing->informed) - mean;
        counts[berth]++;
    }
    /* The least tilt of a one-cell ship reorders the informed shooter's whole search. */
    step *= params->sizes[ship] == 1 ? 0.3 : params->salvo;
    for (int berth = 0; berth < BERTHS; berth++) {
        weights[berth] *= (float)exp(step * gains[berth] / (counts[berth] + DOUBT));
        greatest = fmaxf(greatest, weights[berth]);
    }
    for (int berth = 0; berth < BERTHS; berth++)
        weights[berth] = fmaxf(weights[berth] / greatest, LEAST_WEIGHT);
}

static void improve(struct fit *fit, int round, int rounds)
{
    double step = STEP * (rounds - round) / rounds;
    double density = 0, informed = 0;

    fit->informed = informed_tactics(fit->game, &fit->hiding);
    fit->first_game = round * ROUND_GAMES;
    plan_run((struct plan){ROUND_GAMES, fit->plan.threads, fit->plan.seed}, "round", play, fit);
    for (int i = 0; i < ROUND_GAMES; i++) {
        density += (double)fit->outings[i].density / ROUND_GAMES;
        informed += (double)fit->outings[i].informed / ROUND_GAMES;
    }
    fprintf(stderr, "round %d of %d: density %.2f, informed %.2f\n", round + 1, rounds, density,
            informed);

    for (int ship = 0; ship < SHIPS; ship++)
        reweigh(fit, ship, blend(fit, density, informed), step);
}

void fit_hiding(struct plan plan, const struct game *game)
{
    struct fit *fit = xalloc(sizeof *fit);
    int rounds = MAX((plan.games ? plan.games : USUAL_GAMES) / ROUND_GAMES, 1);

    fit->plan = plan;
    fit->game = game;
    fit->hiding = hard_tactics(game)->fitted.hiding;
    for (int round = 0; round < rounds; round++)
        improve(fit, round, rounds);

    printf("    .hiding.weights = {\n");
    for (int ship = 0; ship < SHIPS; ship++)
        for (int berth = 0; berth < BERTHS; berth++)
            printf("%s%.2fF%s", berth ? ", " : "        {", fit->hiding.weights[ship][berth],
                   berth == BERTHS - 1 ? "},\n" : "");
    printf("    },\n");
    free(fit);
}
