#include "server/ai/naval_reasons.h"

#include <math.h>

/* What a shot at one cell may strike. */
struct target {
    cellset wound; /* the hits on the likeliest wounded ship, unless a new one is as likely */
    int ship;      /* the smallest new one that has to be searched for, or SHIPS */
};

static struct target target_at(const struct odds *odds, int cell)
{
    struct target target = {.ship = SHIPS};
    float lead = 0, likeliest = 0;
    for (int ship = SHIPS - 1; ship >= 0; ship--) {
        float unfound = 0, here = 0;
        for (int i = 0; i < odds->counts[ship]; i++) {
            const struct place *place = &odds->places[ship][i];
            cellset hits = place->cells & odds->hits;
            float chance = cellset_has(place->cells, cell) ? place->chance : 0;
            unfound += hits ? 0 : place->chance;
            here += hits ? 0 : chance;
            lead += hits ? chance : -chance;
            if (hits && chance > likeliest) {
                likeliest = chance;
                target.wound = hits;
            }
        }
        if (here > 0 && unfound > 0.5F && odds->params->sizes[ship] > 1)
            target.ship = ship;
    }
    if (lead <= 0)
        target.wound = 0;
    return target;
}

static struct passed_over find_passed_over(const struct odds *odds, const uint8_t chances[CELLS],
                                           const struct salvo *salvo, int kept)
{
    struct passed_over passed = {WAIT_NONE};
    int least = UINT8_MAX;
    for (int i = kept; i < salvo->count; i++)
        least = MIN(least, chances[salvo->cells[i]]);
    for (int cell = 0; cell < CELLS; cell++) {
        if (!salvo_has(salvo, cell) && chances[cell] > least) {
            least = chances[cell];
            passed = (struct passed_over){WAIT_SEARCH, .cell = cell};
        }
    }

    cellset wound = passed.kind ? target_at(odds, passed.cell).wound : 0;
    if (wound)
        passed.kind = WAIT_WOUNDED;
    for (int i = salvo->count - 1; wound && i >= 0; i--)
        if (target_at(odds, salvo->cells[i]).wound & wound)
            passed = (struct passed_over){WAIT_SAME_SHIP, passed.cell, salvo->cells[i]};
    return passed;
}

struct naval_advice naval_reasons(const struct odds *odds, const struct salvo *salvo, int kept)
{
    struct naval_advice why = {.reason = NAVAL_HUNT};
    double chances[CELLS];
    odds_chances(odds, chances);
    for (cellset cells = odds->possible; cells;) {
        int cell = cellset_take(&cells);
        why.chances[cell] = (uint8_t)fmax(1, round(100 * chances[cell]));
    }

    for (int i = 0; i < salvo->count; i++) {
        struct target target = target_at(odds, salvo->cells[i]);
        if (target.wound)
            why.reason = NAVAL_FINISH;
        if (why.chances[salvo->cells[i]] > 0)
            why.aims[i] = (struct aim){target.wound ? AIM_FOLLOW : AIM_SEARCH, target.ship};
    }
    why.passed_over = find_passed_over(odds, why.chances, salvo, kept);
    return why;
}
