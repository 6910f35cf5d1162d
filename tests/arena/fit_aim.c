/*
 * Natural policy gradient. The shooter sometimes takes a cell that scores a little below the best,
 * and least squares finds how each clue of such a choice changed the shots still needed. That is
 * the direction in which to move the weights.
 *
 * Most of a game's length is luck, which would drown the signal. So the regression is also given
 * the luck of every later shot, which averages zero whatever the choice was.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/sys/system.h"
#include "tests/arena/fit.h"
#include "tests/arena/ships.h"

enum { USUAL_GAMES = 200000, BATCH_GAMES = 100, ROUND_BATCHES = 25 };

static const double TEMPERATURE = 0.04, STEP = 1.5;
static const double RIDGE = 50; /* holds still the clues that seldom decide anything */

/* The columns of the regression: the clues, then how the game stood, then the luck. */
enum {
    CONSTANT = CLUES,
    SEARCH_LEFT,
    CELLS_LEFT,
    SHIPS_UNFOUND,
    FIRST_UNFOUND,
    SHOTS_FIRED,
    LUCK_FINDS,  /* new ships found */
    LUCK_WOUNDS, /* hits on wounded ones */
    LUCK_SEARCH, /* search saved, for each ship */
    COLUMNS = LUCK_SEARCH + SHIPS,
    SHOTS_SAVED = COLUMNS, /* what is to be explained */
};

struct equations {
    double sums[COLUMNS][COLUMNS + 1];
    double turns;
};

struct fit {
    struct plan plan;
    const struct game *game;
    struct tactics tactics;
    int first_game;
    struct equations batches[ROUND_BATCHES];
};

struct episode {
    cellset ships[SHIPS];
    int shots;
    double rows[CELLS][COLUMNS + 1];
};

/* Fleets come about as often as `hard` expects them, or its luck would not average zero. */
static struct fleet draw_fleet(const struct fit *fit, struct rng *rng)
{
    const struct shares *shares = &fit->tactics.shares;
    const struct {
        const char *name;
        double share;
    } kinds[] = {
        {"edge", shares->edge},     {"rim", shares->rim}, {"apart", shares->apart},
        {"packed", shares->packed}, {"uniform", 1},
    };
    int kind = 0;
    for (double draw = rng_fraction(rng); draw >= kinds[kind].share; kind++)
        draw -= kinds[kind].share;
    return fleet_kind_find(kinds[kind].name)->draw(fit->game, rng);
}

/* The shots until the last ship is found, if each turns up at any time within its span. */
static double search_left(const struct clues *clues, int but_ship)
{
    enum { STRIDE = 2 };
    double shots = 0, all_found = 0;
    for (int shot = 1; all_found < 1; shot += STRIDE) {
        all_found = 1;
        for (int ship = 0; ship < SHIPS; ship++) {
            const struct quarry *quarry = &clues->quarries[ship];
            if (ship != but_ship && (float)shot < quarry->span)
                all_found *= 1 - quarry->unfound * (1 - (float)shot / quarry->span);
        }
        shots += STRIDE * (1 - all_found);
    }
    return shots;
}

/* Draws a cell by its score, and notes how its clues differ from those of the average draw. */
static int explore(double *row, const struct clues *clues, const float *weights, cellset left,
                   struct rng *rng)
{
    float scores[CELLS], best = -INFINITY;
    double total = 0, means[CLUES] = {0};
    int choice = 0;

    clues_score(clues, weights, scores);
    for (cellset cells = left; cells;)
        best = fmaxf(best, scores[cellset_take(&cells)]);
    while (left) {
        int cell = cellset_take(&left);
        if (scores[cell] < best - 12 * TEMPERATURE)
            continue;
        double appeal = exp((scores[cell] - best) / TEMPERATURE);
        total += appeal;
        if (rng_fraction(rng) * total < appeal)
            choice = cell;
        for (int clue = 0; clue < CLUES; clue++)
            means[clue] += appeal * clues->values[clue][cell];
    }
    for (int clue = 0; clue < CLUES; clue++)
        row[clue] = clues->values[clue][choice] - means[clue] / total;
    return choice;
}

static void note_circumstances(double *row, const struct episode *episode,
                               const struct clues *clues, cellset shot_at, int cell)
{
    row[CONSTANT] = 1;
    row[SEARCH_LEFT] = search_left(clues, -1);
    row[FIRST_UNFOUND] = clues->quarries[0].unfound;
    row[SHOTS_FIRED] = episode->shots;
    row[LUCK_WOUNDS] = -clues->values[CLUE_WOUND][cell] - clues->values[CLUE_FOLLOW][cell];

    for (int ship = 0; ship < SHIPS; ship++) {
        bool hit = cellset_has(episode->ships[ship], cell),
             fresh = !(episode->ships[ship] & shot_at);
        double luck = (hit && fresh) - (double)clues->quarries[ship].chances[cell];
        row[CELLS_LEFT] += cellset_count(episode->ships[ship] & ~shot_at);
        row[SHIPS_UNFOUND] += clues->quarries[ship].unfound;
        row[LUCK_WOUNDS] += hit && !fresh;
        row[LUCK_FINDS] += luck;
        row[LUCK_SEARCH + ship] = luck * (row[SEARCH_LEFT] - search_left(clues, ship));
    }
}

static void take_turn(struct episode *episode, struct position *range,
                      const struct tactics *tactics, struct rng *rng)
{
    const struct side *side = &range->state.naval.sides[0];
    struct naval_move move = {.firing = true};
    struct odds odds;

    odds_weigh(&odds, side, tactics->params, &tactics->prior);
    while (move.salvo.count < salvo_due(side, tactics->params)) {
        cellset shot_at = odds.fired | salvo_cells(&move.salvo);
        double *row = episode->rows[episode->shots];
        struct clues clues;
        clues_gather(&clues, &odds, &move.salvo);
        int cell = explore(row, &clues, tactics->fitted.aim, odds_targets(&odds, &move.salvo), rng);
        note_circumstances(row, episode, &clues, shot_at, cell);
        move.salvo.cells[move.salvo.count++] = cell;
        episode->shots++;
    }
    struct move salvo = naval_move_encode(move);
    range_fire(range, &salvo);
}

static void learn_from(struct equations *equations, struct episode *episode)
{
    for (int shot = episode->shots - 1; shot >= 0; shot--) {
        double *row = episode->rows[shot];
        row[SHOTS_SAVED] = shot - episode->shots;
        for (int luck = LUCK_FINDS; shot + 1 < episode->shots && luck < COLUMNS; luck++)
            row[luck] += episode->rows[shot + 1][luck];
        for (int i = 0; i < COLUMNS; i++)
            for (int j = 0; j <= COLUMNS; j++)
                equations->sums[i][j] += row[i] * row[j];
    }
}

static void play_batch(void *context, int batch)
{
    struct fit *fit = context;
    struct equations *equations = &fit->batches[batch];

    *equations = (struct equations){0};
    for (int game = 0; game < BATCH_GAMES; game++) {
        struct rng rng = plan_rng(fit->plan, fit->first_game + batch * BATCH_GAMES + game);
        struct fleet fleet = draw_fleet(fit, &rng);
        struct episode episode = {0};
        struct position range;

        for (int ship = 0; ship < SHIPS; ship++)
            episode.ships[ship] = ship_cells(fleet.ships[ship], fit->tactics.params->sizes[ship]);
        for (range_open(&range, fit->game, &fleet); !position_outcome(&range).ending;) {
            take_turn(&episode, &range, &fit->tactics, &rng);
            equations->turns++;
        }
        learn_from(equations, &episode);
    }
}

/* Gauss-Jordan, which needs no pivoting here: the ridge makes the matrix positive definite. */
static void solve(struct equations *equations)
{
    for (int i = 0; i < COLUMNS; i++)
        equations->sums[i][i] += i < CLUES ? RIDGE : 1e-3;
    for (int i = 0; i < COLUMNS; i++) {
        for (int other = 0; other < COLUMNS; other++) {
            double ratio = equations->sums[other][i] / equations->sums[i][i];
            for (int j = i; other != i && j <= COLUMNS; j++)
                equations->sums[other][j] -= ratio * equations->sums[i][j];
        }
    }
}

/* Returns the mean turns of the round's games. */
static double improve(struct fit *fit, double step)
{
    struct plan batches = {ROUND_BATCHES, fit->plan.threads, fit->plan.seed};
    struct equations all = {0};

    plan_run(batches, "round", play_batch, fit);
    for (const struct equations *batch = fit->batches; batch < fit->batches + ROUND_BATCHES;
         batch++) {
        all.turns += batch->turns;
        for (int i = 0; i < COLUMNS; i++)
            for (int j = 0; j <= COLUMNS; j++)
                all.sums[i][j] += batch->sums[i][j];
    }
    solve(&all);
    for (int clue = 0; clue < CLUES; clue++)
        fit->tactics.fitted.aim[clue] +=
            (float)(step * all.sums[clue][COLUMNS] / all.sums[clue][clue]);
    fit->first_game += ROUND_BATCHES * BATCH_GAMES;
    return all.turns / (ROUND_BATCHES * BATCH_GAMES);
}

void fit_aim(struct plan plan, const struct game *game)
{
    struct fit *fit = xalloc(sizeof *fit);
    int rounds = MAX((plan.games ? plan.games : USUAL_GAMES) / (ROUND_BATCHES * BATCH_GAMES), 1);

    fit->plan = plan;
    fit->game = game;
    fit->tactics = *hard_tactics(game);
    for (int round = 0; round < rounds; round++) {
        /* The steps shrink toward the end, so that the last rounds average out the noise. */
        double turns = improve(fit, STEP * fmin(1, 2.0 * (rounds - round) / rounds));
        fprintf(stderr, "round %d of %d: %.2f turns\n", round + 1, rounds, turns);
    }

    printf("    .aim = {\n");
    for (int clue = 0; clue < CLUES; clue++)
        printf("%s%6.2fF,%s", clue % FINDS ? " " : "        ", fit->tactics.fitted.aim[clue],
               clue % FINDS == FINDS - 1 || clue == CLUES - 1 ? "\n" : "");
    printf("    },\n");
    free(fit);
}
