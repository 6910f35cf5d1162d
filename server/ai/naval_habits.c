/*
 * Each possible habit is followed through the fleets as something that a player may take up or drop
 * before any game: belief in it grows while it foretells the fleets better than the style so far,
 * and falls as soon as it does not. The best attested one joins the style, and the search is made
 * again, so that habits combine and none is counted twice.
 */
#include "server/ai/naval_habits.h"

#include <math.h>

#include "server/ai/naval_odds.h"

enum { HABITS_MOST = 4, EVERY_SHIP = SHIPS, FLEETS_TO_TELL = 3 };

/* The chances, between two games, that one habit is taken up and that it is dropped. */
static const double TAKEN_UP = 0.002, TAKEN_UP_FOR_ONE_SHIP = 0.0001, DROPPED = 0.05;

static const double BELIEVED = 0.5, SURE = 0.98;

/* The weight left to the lies that lack a trait, by a strict habit and by a leaning. */
static const float LAPSES[] = {0.003F, 0.2F};

static const float AFFINITIES[] = {-1, -0.7F, 3};

static const struct {
    enum naval_habit habit;
    forecast *forecast;
} forecasts[] = {
    {HABIT_SAME_PLACE, forecast_same_place},
    {HABIT_MIRRORED, forecast_mirrored},
    {HABIT_SAME_WATERS, forecast_same_waters},
};

struct candidate {
    enum naval_habit habit;
    int ship; /* or EVERY_SHIP */

    /* What it is: a forecast, or else a trait and its lapse, or an affinity. */
    forecast *forecast;
    int trait;
    float lapse, affinity;

    double belief;   /* that it held for the latest fleet */
    double evidence; /* how much likelier all the fleets are for allowing it */
};

struct study {
    const struct past_fleets *past;
    struct lies lies;
    struct style style;
    struct candidate best; /* has no habit until one is believed */
};

static int past_lie(const struct study *study, int fleet, int ship)
{
    return ship_lie(study->past->fleets[fleet].ships[ship], study->lies.params->sizes[ship]);
}

/* `gains` says how many times likelier the candidate makes each fleet. */
static void consider(struct study *study, struct candidate candidate, const double *gains)
{
    double taken_up = candidate.ship == EVERY_SHIP ? TAKEN_UP : TAKEN_UP_FOR_ONE_SHIP;
    candidate.evidence = 1;
    for (int i = 0; i < study->past->count; i++) {
        double before = candidate.belief * (1 - DROPPED) + (1 - candidate.belief) * taken_up;
        double gain = before * gains[i] + 1 - before;
        candidate.belief = before * gains[i] / gain;
        candidate.evidence *= gain;
    }
    if (candidate.belief > BELIEVED && candidate.evidence > study->best.evidence)
        study->best = candidate;
}

/* As a habit with each ship alone, and with them all. */
static void consider_by_ship(struct study *study, struct candidate candidate,
                             double gains[SHIPS][PAST_FLEETS])
{
    double together[PAST_FLEETS];
    for (int i = 0; i < study->past->count; i++) {
        together[i] = 1;
        for (int ship = 0; ship < SHIPS; ship++)
            together[i] *= gains[ship][i];
    }
    for (candidate.ship = 0; candidate.ship <= EVERY_SHIP; candidate.ship++)
        consider(study, candidate, candidate.ship < SHIPS ? gains[candidate.ship] : together);
}

static float favor(const struct study *study, const struct candidate *candidate, int ship, int lie)
{
    return study->lies.traits[ship][lie] >> candidate->trait & 1 ? 1 : candidate->lapse;
}

static void consider_trait(struct study *study, int trait, float lapse)
{
    struct candidate candidate = {.habit = trait_habit(trait), .trait = trait, .lapse = lapse};
    double gains[SHIPS][PAST_FLEETS];
    for (int ship = 0; ship < SHIPS; ship++) {
        float mean = 0;
        for (int lie = 0; lie < LIES; lie++)
            mean += study->style.weights[ship][lie] * favor(study, &candidate, ship, lie);
        for (int i = 0; i < study->past->count; i++)
            gains[ship][i] = favor(study, &candidate, ship, past_lie(study, i, ship)) / mean;
    }
    consider_by_ship(study, candidate, gains);
}

/* Each fleet is foretold from those before it alone. */
static void consider_forecast(struct study *study, enum naval_habit habit, forecast *foretell)
{
    double gains[SHIPS][PAST_FLEETS];
    for (int i = 0; i < study->past->count; i++) {
        struct style next = study->style;
        foretell(&next, &study->lies, study->past->fleets, i);
        for (int ship = 0; ship < SHIPS; ship++) {
            int lie = past_lie(study, i, ship);
            gains[ship][i] = next.weights[ship][lie] / study->style.weights[ship][lie];
        }
    }
    consider_by_ship(study, (struct candidate){.habit = habit, .forecast = foretell}, gains);
}

static bool find_habit(struct study *study)
{
    study->best = (struct candidate){0};
    for (int trait = 0; trait < TRAITS; trait++)
        for (int i = 0; i < COUNT(LAPSES); i++)
            consider_trait(study, trait, LAPSES[i]);
    for (int i = 0; i < COUNT(forecasts); i++)
        consider_forecast(study, forecasts[i].habit, forecasts[i].forecast);
    return study->best.habit != HABIT_NONE;
}

/* Moves the style toward the best candidate, as far as that is believed. */
static void adopt_habit(struct study *study)
{
    const struct candidate *best = &study->best;
    struct style next = study->style;
    if (best->forecast)
        best->forecast(&next, &study->lies, study->past->fleets, study->past->count);
    for (int ship = 0; !best->forecast && ship < SHIPS; ship++)
        for (int lie = 0; lie < LIES; lie++)
            next.weights[ship][lie] *= favor(study, best, ship, lie);
    style_normalize(&next);

    for (int ship = 0; ship < SHIPS; ship++) {
        float part = best->ship == ship || best->ship == EVERY_SHIP ? (float)best->belief : 0;
        float *weights = study->style.weights[ship];
        for (int lie = 0; lie < LIES; lie++)
            weights[lie] = (1 - part) * weights[lie] + part * next.weights[ship][lie];
    }
}

static int touching_pairs(const struct study *study, int fleet)
{
    int pairs = 0;
    for (int ship = 1; ship < SHIPS; ship++) {
        cellset near = cellset_spread(study->lies.cells[ship][past_lie(study, fleet, ship)]);
        for (int other = 0; other < ship; other++)
            pairs += (near & study->lies.cells[other][past_lie(study, fleet, other)]) != 0;
    }
    return pairs;
}

static bool find_affinity(struct study *study)
{
    struct style style = study->style;
    double total = style_total(&style, study->lies.params);

    study->best = (struct candidate){0};
    for (int i = 0; i < COUNT(AFFINITIES); i++) {
        style.affinity = AFFINITIES[i];
        double gains[PAST_FLEETS], mean = style_total(&style, study->lies.params) / total;
        for (int fleet = 0; fleet < study->past->count; fleet++)
            gains[fleet] = pow(1 + style.affinity, touching_pairs(study, fleet)) / mean;
        enum naval_habit habit = style.affinity < 0 ? HABIT_APART : HABIT_TOGETHER;
        consider(study, (struct candidate){habit, EVERY_SHIP, .affinity = style.affinity}, gains);
    }
    return study->best.habit != HABIT_NONE;
}

static void note_habit(struct habits *habits, const struct study *study)
{
    const struct candidate *found = &study->best;
    habits->belief = MAX(habits->belief, found->belief);
    if (!habits->plainest && found->belief > SURE && study->past->count >= FLEETS_TO_TELL) {
        habits->plainest = found->habit;
        habits->ship = found->ship;
    }
}

void habits_learn(struct habits *habits, const struct past_fleets *past,
                  const struct naval_params *params)
{
    struct study study = {.past = past};
    lies_list(&study.lies, params);
    for (int ship = 0; ship < SHIPS; ship++)
        for (int lie = 0; lie < LIES; lie++)
            study.style.weights[ship][lie] = study.lies.cells[ship][lie] ? 1 : 0;
    style_normalize(&study.style);

    *habits = (struct habits){.ship = EVERY_SHIP};
    for (int found = 0; found < HABITS_MOST && find_habit(&study); found++) {
        note_habit(habits, &study);
        adopt_habit(&study);
    }
    if (find_affinity(&study)) {
        note_habit(habits, &study);
        study.style.affinity = study.best.affinity;
    }
    habits->style = study.style;
}
