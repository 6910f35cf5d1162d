#include "server/ai/naval_hard.h"

#include <math.h>
#include <pthread.h>

static const float NEARLY_BEST = 0.15F; /* as a part of the best score */
static const float TIE_BREAK = 1e-5F;

static struct tactics by_game[GAME_COUNT];

static void build_prior(struct tactics *tactics)
{
    struct shares shares = tactics->shares;
    struct berths on_edge, along_rim;
    for (int ship = 0; ship < SHIPS; ship++) {
        for (int berth = 0; berth < BERTHS; berth++) {
            bool side_on_rim = berth / MARGINS == 0, end_on_rim = berth % MARGINS == 0;
            on_edge.weights[ship][berth] = side_on_rim || end_on_rim ? 1 : 0;
            along_rim.weights[ship][berth] = side_on_rim ? 1 : 0;
        }
    }

    struct style any = style_any(), apart = any, packed = any;
    struct style edge = style_of_berths(&on_edge, tactics->params);
    struct style rim = style_of_berths(&along_rim, tactics->params);
    apart.affinity = -1;
    packed.affinity = 3;
    prior_add(&tactics->prior, tactics->params, &any,
              1 - shares.edge - shares.rim - shares.apart - shares.packed);
    prior_add(&tactics->prior, tactics->params, &edge, shares.edge);
    prior_add(&tactics->prior, tactics->params, &rim, shares.rim);
    prior_add(&tactics->prior, tactics->params, &apart, shares.apart);
    prior_add(&tactics->prior, tactics->params, &packed, shares.packed);
}

static void build(void)
{
    by_game[GAME_NUMBER_naval] = (struct tactics){
        .params = naval_game.params,
        .shares = {.edge = 0.21, .rim = 0.002, .apart = 0.2, .packed = 0.01},
        .fitted = naval_fitted,
    };
    by_game[GAME_NUMBER_classic] = (struct tactics){
        .params = classic_game.params,
        .shares = {.edge = 0.035, .rim = 0.001, .apart = 0.06, .packed = 0.005},
        .fitted = classic_fitted,
    };
    for (int i = 0; i < GAME_COUNT; i++)
        if (by_game[i].params)
            build_prior(&by_game[i]);
}

const struct tactics *hard_tactics(const struct game *game)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build);
    const struct tactics *tactics = &by_game[game_index(game)];
    return tactics->params ? tactics : NULL;
}

void hard_recall(struct tactics *tactics, const struct past_fleets *past)
{
    static const double KEPT = 0.95; /* the chance that even a sure habit lasts one more game */
    struct habits habits;
    if (past->count == 0)
        return;
    habits_learn(&habits, past, tactics->params);
    if (habits.belief == 0)
        return;

    double share = KEPT * habits.belief;
    for (int i = 0; i < tactics->prior.count; i++)
        tactics->prior.scales[i] *= 1 - share;
    prior_add(&tactics->prior, tactics->params, &habits.style, share);
}

static int choose(const float scores[CELLS], cellset left, const struct salvo *liked,
                  struct rng *rng)
{
    float best = -INFINITY;
    int choice = cellset_first(left);
    for (cellset cells = left; cells;) {
        int cell = cellset_take(&cells);
        float score = scores[cell] + TIE_BREAK * (float)rng_fraction(rng);
        if (score > best) {
            best = score;
            choice = cell;
        }
    }

    float enough = best - NEARLY_BEST * fabsf(best) - 2 * TIE_BREAK;
    for (int i = 0; i < liked->count; i++)
        if (cellset_has(left, liked->cells[i]) && scores[liked->cells[i]] >= enough)
            return liked->cells[i];
    return choice;
}

void hard_aim(struct salvo *salvo, const struct tactics *tactics, const struct odds *odds,
              const struct salvo *liked, struct rng *rng)
{
    while (salvo->count < tactics->params->salvo && odds_targets(odds, salvo)) {
        struct clues clues;
        float scores[CELLS];
        clues_gather(&clues, odds, salvo);
        clues_score(&clues, tactics->fitted.aim, scores);
        int cell = choose(scores, odds_targets(odds, salvo), liked, rng);
        salvo->cells[salvo->count++] = cell;
    }
}
