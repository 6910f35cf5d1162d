#include "tests/arena/series.h"

#include <stdio.h>
#include <string.h>

#include "tests/arena/ships.h"

enum { USUAL_GAMES = 3000, SERIES_GAMES = 20, LEARNING_GAMES = 5 };

/* Keeps to `early` fleets while `hard` is learning, and then to `late` ones. */
struct hider {
    const char *name, *early, *late;
    int favorites; /* how many fleets it draws and then chooses among; 0 for a new one each time */
    int first_counted; /* game, from 0 */
};

static const struct hider hiders[] = {
    {"same", "uniform", "uniform", 1, LEARNING_GAMES},
    {"three", "uniform", "uniform", 3, LEARNING_GAMES},
    {"reformed", "edge", "uniform", 0, 2 * LEARNING_GAMES},
};

struct series {
    const struct game *game;
    struct hider hider;
};

static struct fleet next_fleet(const struct series *series, const struct fleet *earlier, int number,
                               struct rng *rng)
{
    const struct hider *hider = &series->hider;
    if (hider->favorites && number >= hider->favorites)
        return earlier[rng_below(rng, hider->favorites)];
    return fleet_kind_find(number < LEARNING_GAMES ? hider->early : hider->late)
        ->draw(series->game, rng);
}

/* Returns the time taken. */
static long long recall(struct tactics *tactics, const struct game *game,
                        const struct past_fleets *past)
{
    long long started = stopwatch_start();
    *tactics = *hard_tactics(game);
    hard_recall(tactics, past);
    return stopwatch_start() - started;
}

/* The server learns anew for every move. Here that is done once, and timed with each move. */
static int play_game(const struct game *game, const struct fleet *fleets, int number,
                     struct rng *rng, struct stopwatch *stopwatch)
{
    struct past_fleets past = {.count = MIN(number, PAST_FLEETS)};
    memcpy(past.fleets, fleets + number - past.count, past.count * sizeof *fleets);

    struct tactics tactics;
    struct shooter shooter = {.tactics = &tactics, .preparation = recall(&tactics, game, &past)};
    if (shooter.preparation > SUSPECT_NANOSECONDS)
        shooter.preparation = recall(&tactics, game, &past);
    return turns_to_sink(game, &fleets[number], shooter, rng, stopwatch);
}

/* What is remembered does not depend on the shots, so a game that is not counted is not played. */
static double play(const void *context, struct rng *rng, struct stopwatch *stopwatch)
{
    const struct series *series = context;
    struct fleet fleets[SERIES_GAMES];
    int first = series->hider.first_counted, turns = 0;
    for (int i = 0; i < SERIES_GAMES; i++)
        fleets[i] = next_fleet(series, fleets, i, rng);
    for (int i = first; i < SERIES_GAMES; i++)
        turns += play_game(series->game, fleets, i, rng, stopwatch);
    return (double)turns / (SERIES_GAMES - first);
}

bool report_series(struct plan plan, const struct game *game, const char *player)
{
    struct series series = {game, {player, player, player, 0, LEARNING_GAMES}};
    for (int i = 0; i < COUNT(hiders); i++)
        if (strcmp(hiders[i].name, player) == 0)
            series.hider = hiders[i];
    if (!fleet_kind_find(series.hider.early))
        return false;

    char title[64];
    snprintf(title, sizeof title, "%s remembering %s", game->name, player);
    int counted = SERIES_GAMES - series.hider.first_counted;
    plan.games = MAX((plan.games ? plan.games : USUAL_GAMES) / counted, 1);
    plan_report(plan, title, play, &series);
    return true;
}
