#include "server/ai/naval_clues.h"

#include <math.h>
#include <string.h>

enum { COVER_ROUNDS = 8, SHARED_ROUNDS = 6 };

static const float NEGLIGIBLE = 1e-3F;

/* The places of one quarry. */
struct hunt {
    int size, count;
    const struct place *places[PLACES];
    float slowest; /* roughly, the chance that it is the last found of those longer than one */
};

static void add_scaled(float *restrict sums, const float *restrict values, float scale)
{
    for (int cell = 0; cell < CELLS; cell++)
        sums[cell] += scale * values[cell];
}

static void note_wound(struct clues *clues, const struct place *place, int size, cellset left,
                       bool follows)
{
    bool sinks = !(left & (left - 1));
    while (left) {
        int cell = cellset_take(&left);
        clues->values[follows ? CLUE_FOLLOW : CLUE_WOUND][cell] += place->chance;
        clues->values[CLUE_WOUND_TWO][cell] += size == 2 ? place->chance : 0;
        clues->values[CLUE_SINKS][cell] += sinks ? place->chance : 0;
    }
}

/* Sorts a ship's places into its hunt and its wounds. Returns the chance that it is wounded. */
static float sort_places(struct clues *clues, struct hunt *hunt, const struct odds *odds, int ship,
                         cellset pending)
{
    struct quarry *quarry = &clues->quarries[ship];
    float wounded = 0, crowding = 0;

    hunt->size = odds->params->sizes[ship];
    hunt->count = 0;
    for (int i = 0; i < odds->counts[ship]; i++) {
        const struct place *place = &odds->places[ship][i];
        cellset left = place->cells & ~odds->fired & ~pending;
        if (left == place->cells) {
            hunt->places[hunt->count++] = place;
            quarry->unfound += place->chance;
            for (int along = 0; along < hunt->size; along++)
                quarry->chances[place->head + along * place->step] += place->chance;
        } else if (left) {
            note_wound(clues, place, hunt->size, left, (place->cells & pending) != 0);
            wounded += place->chance;
        }
    }

    for (int cell = 0; cell < CELLS; cell++)
        crowding += quarry->chances[cell] * quarry->chances[cell];
    if (quarry->unfound < NEGLIGIBLE)
        quarry->unfound = 0;
    else
        quarry->span = (float)hunt->size * quarry->unfound * quarry->unfound / crowding;
    return wounded;
}

/*
 * Each place divides its chance among its cells by the square of their standing. Repeated, the rich
 * get richer, until the chances rest on a few cells that between them touch every place.
 */
static void concentrate(float cover[CELLS], const float standing[CELLS], const struct hunt *hunt)
{
    float pulls[CELLS], claims[CELLS] = {0};
    for (int cell = 0; cell < CELLS; cell++)
        pulls[cell] = standing[cell] * standing[cell] + 1e-12F;
    for (int i = 0; i < hunt->count; i++) {
        const struct place *place = hunt->places[i];
        int end = place->head + hunt->size * place->step;
        float pull = 0;
        for (int cell = place->head; cell < end; cell += place->step)
            pull += pulls[cell];
        float claim = place->chance / pull;
        for (int cell = place->head; cell < end; cell += place->step)
            claims[cell] += claim;
    }
    for (int cell = 0; cell < CELLS; cell++)
        cover[cell] = pulls[cell] * claims[cell];
}

static void find_cover(float cover[CELLS], const struct quarry *quarry, const struct hunt *hunt)
{
    memcpy(cover, quarry->chances, sizeof quarry->chances);
    for (int round = 0; round < COVER_ROUNDS; round++)
        concentrate(cover, cover, hunt);
}

static bool is_hunted(const struct quarry *quarry, const struct hunt *hunt)
{
    return quarry->unfound > 0 && hunt->size > 1;
}

static void find_shared(float finds[SHIPS][FINDS][CELLS], const struct quarry quarries[SHIPS],
                        const struct hunt hunts[SHIPS])
{
    for (int ship = 0; ship < SHIPS; ship++)
        memcpy(finds[ship][FIND_SHARED], quarries[ship].chances, sizeof quarries[ship].chances);

    for (int round = 0; round < SHARED_ROUNDS; round++) {
        float standing[CELLS] = {0};
        for (int ship = 0; ship < SHIPS; ship++)
            if (is_hunted(&quarries[ship], &hunts[ship]))
                add_scaled(standing, finds[ship][FIND_SHARED], hunts[ship].slowest + 0.1F);
        for (int ship = 0; ship < SHIPS; ship++)
            if (is_hunted(&quarries[ship], &hunts[ship]))
                concentrate(finds[ship][FIND_SHARED], standing, &hunts[ship]);
    }
}

/* Every nth diagonal finds a ship of n cells, and sooner where its chances are concentrated. */
static void find_lattice(float lattice[CELLS], const struct quarry *quarry, int size)
{
    enum { DIAGONALS = 2 * GRID - 1 };
    float rising[DIAGONALS] = {0}, falling[DIAGONALS] = {0}, best = 0;

    for (int cell = 0; cell < CELLS; cell++) {
        float square = quarry->chances[cell] * quarry->chances[cell];
        rising[cell_row(cell) + cell_column(cell)] += square;
        falling[cell_row(cell) + GRID - 1 - cell_column(cell)] += square;
    }
    for (int i = DIAGONALS - 1; i >= size; i--) {
        rising[i - size] += rising[i];
        falling[i - size] += falling[i];
    }
    for (int i = 0; i < DIAGONALS; i++) {
        rising[i] = rising[i % size];
        falling[i] = falling[i % size];
        best = MAX(best, MAX(rising[i], falling[i]));
    }
    for (int cell = 0; cell < CELLS; cell++) {
        float own = MAX(rising[cell_row(cell) + cell_column(cell)],
                        falling[cell_row(cell) + GRID - 1 - cell_column(cell)]);
        lattice[cell] = quarry->chances[cell] * (own / best - 1);
    }
}

static void rank_hunts(struct hunt hunts[SHIPS], const struct quarry quarries[SHIPS])
{
    float total = 1e-9F;
    for (int ship = 0; ship < SHIPS; ship++) {
        float span = hunts[ship].size > 1 ? quarries[ship].span : 0;
        hunts[ship].slowest = quarries[ship].unfound * span * span * span;
        total += hunts[ship].slowest;
    }
    for (int ship = 0; ship < SHIPS; ship++)
        hunts[ship].slowest /= total;
}

static void gather_finds(struct clues *clues, struct hunt hunts[SHIPS])
{
    static const float USUAL_SPAN = 20;
    float finds[SHIPS][FINDS][CELLS];

    rank_hunts(hunts, clues->quarries);
    find_shared(finds, clues->quarries, hunts);
    for (int ship = 0; ship < SHIPS; ship++) {
        const struct quarry *quarry = &clues->quarries[ship];
        const struct hunt *hunt = &hunts[ship];
        if (hunt->size == 1)
            add_scaled(clues->values[CLUE_ONE], quarry->chances, 1);
        if (!is_hunted(quarry, hunt))
            continue;

        memcpy(finds[ship][FIND_CHANCE], quarry->chances, sizeof quarry->chances);
        find_cover(finds[ship][FIND_COVER], quarry, hunt);
        find_lattice(finds[ship][FIND_LATTICE], quarry, hunt->size);

        int kind = hunt->size == 2 ? CLUE_TWO : hunt->size == 3 ? CLUE_THREE : CLUE_LONGER;
        for (int find = 0; find < FINDS; find++) {
            add_scaled(clues->values[kind + find], finds[ship][find], 1);
            add_scaled(clues->values[CLUE_SLOWEST + find], finds[ship][find],
                       hunt->slowest * quarry->span / USUAL_SPAN);
        }
    }
}

/* From near 0 while much is still to search, to 1 once every ship is found. */
static float lateness(const struct clues *clues, const struct hunt hunts[SHIPS])
{
    float longest = 0, late = 1;
    for (int ship = 0; ship < SHIPS; ship++) {
        const struct quarry *quarry = &clues->quarries[ship];
        if (hunts[ship].size > 1)
            longest = MAX(longest, quarry->unfound * quarry->span);
        else if (quarry->unfound > 0)
            late = 0.3F;
    }
    return late * expf(-longest / 10);
}

static void gather_wounds(struct clues *clues, float late, int shot, int salvo)
{
    float(*values)[CELLS] = clues->values;
    for (int cell = 0; cell < CELLS; cell++) {
        float wound = values[CLUE_WOUND][cell], follow = values[CLUE_FOLLOW][cell];
        values[CLUE_WOUND_SQUARED][cell] = wound * wound;
        values[CLUE_WOUND_LATE][cell] = wound * late;
        values[CLUE_WOUND_FIRST][cell] = salvo > 1 && shot == 0 ? wound : 0;
        values[CLUE_WOUND_FINAL][cell] = salvo > 1 && shot == salvo - 1 ? wound : 0;
        values[CLUE_FOLLOW_LATE][cell] = follow * late;
        values[CLUE_SURE][cell] = wound + follow > 0.95F ? 1 : 0;
    }
}

void clues_gather(struct clues *clues, const struct odds *odds, const struct salvo *pending)
{
    struct hunt hunts[SHIPS];
    float wounded = 0;

    memset(clues, 0, sizeof *clues);
    for (int ship = 0; ship < SHIPS; ship++)
        wounded += sort_places(clues, &hunts[ship], odds, ship, salvo_cells(pending));

    gather_finds(clues, hunts);
    gather_wounds(clues, lateness(clues, hunts), pending->count, odds->params->salvo);
    for (int ship = 0; ship < SHIPS; ship++)
        add_scaled(clues->values[CLUE_ASIDE], clues->quarries[ship].chances, MIN(wounded, 1));
}

void clues_score(const struct clues *clues, const float weights[CLUES], float scores[CELLS])
{
    memset(scores, 0, CELLS * sizeof scores[0]);
    for (int clue = 0; clue < CLUES; clue++)
        add_scaled(scores, clues->values[clue], weights[clue]);
}
