/*
 * Every way to lay the sunk ships is tried, and counts if the ships afloat can then explain the
 * other hits and all find room. What those ways have in common is proved.
 */
#include "client/games/wrecks.h"

enum { BERTHS_MOST = 2 * CELLS };

/* Where one ship could lie, were it the only one. */
struct berths {
    int count;
    cellset cells[BERTHS_MOST];
};

struct search {
    cellset hits;
    struct berths berths[SHIPS];
    cellset laid[SHIPS];
    const struct naval_params *params;
    unsigned afloat; /* a bit for each ship */

    bool explained;
    struct wrecks common;
};

cellset hits_of(const struct side *shooter)
{
    cellset hits = 0;
    for (int i = 0; i < shooter->shot_count; i++)
        if (shooter->shots[i].result != SHOT_WATER)
            hits |= cellset_of(shooter->shots[i].cell);
    return hits;
}

/* A sunk ship lies on the shot that named it and on earlier hits. Any other has a cell unhurt. */
static void find_berths(struct berths *berths, const struct side *shooter, int ship, int size)
{
    cellset open = ALL_CELLS & ~side_fired(shooter), hits = 0, last = 0;
    for (int i = 0; i < shooter->shot_count && !last; i++) {
        if (shooter->shots[i].result == SHOT_HIT)
            hits |= cellset_of(shooter->shots[i].cell);
        if (shooter->shots[i].result == SHOT_SUNK + ship)
            last = cellset_of(shooter->shots[i].cell);
    }

    cellset needed = last ? last : open;
    for (int i = 0; i < (size > 1 ? BERTHS_MOST : CELLS); i++) {
        cellset cells = ship_cells((struct ship){i % CELLS, i >= CELLS}, size);
        if ((cells & needed) && !(cells & ~(hits | needed)))
            berths->cells[berths->count++] = cells;
    }
}

/* Whether these ships can cover the hits that are not taken, and all fit. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each ship */
static bool can_float(const struct search *search, unsigned ships, cellset taken)
{
    cellset loose = search->hits & ~taken;
    int cover = 0;
    for (int ship = 0; ship < SHIPS; ship++)
        cover += ships >> ship & 1 ? search->params->sizes[ship] - 1 : 0;
    if (!ships || cellset_count(loose) > cover)
        return !loose;

    /* Some ship lies on the first loose hit. With none left, the order does not matter. */
    cellset needed = loose ? cellset_of(cellset_first(loose)) : ALL_CELLS;
    for (int ship = SHIPS - 1; ship >= 0; ship--) {
        const struct berths *berths = &search->berths[ship];
        if (!(ships >> ship & 1))
            continue;
        for (const cellset *cells = berths->cells; cells < berths->cells + berths->count; cells++)
            if ((*cells & needed) && !(*cells & taken) &&
                can_float(search, ships & ~(1U << ship), taken | *cells))
                return true;
        if (!loose)
            break;
    }
    return false;
}

static void count_way(struct search *search, cellset taken)
{
    for (int ship = 0; ship < SHIPS; ship++) {
        bool agreed = !search->explained || search->common.ships[ship] == search->laid[ship];
        search->common.ships[ship] = agreed ? search->laid[ship] : 0;
    }
    search->common.unfinished |= search->hits & ~taken;
    search->explained = true;
}

/* NOLINTNEXTLINE(misc-no-recursion): likewise */
static void lay_sunk(struct search *search, int ship, cellset taken)
{
    while (ship < SHIPS && search->afloat >> ship & 1)
        ship++;
    if (ship == SHIPS) {
        if (can_float(search, search->afloat, taken))
            count_way(search, taken);
        return;
    }
    const struct berths *berths = &search->berths[ship];
    for (int i = 0; i < berths->count; i++) {
        search->laid[ship] = berths->cells[i];
        if (!(berths->cells[i] & taken))
            lay_sunk(search, ship + 1, taken | berths->cells[i]);
    }
}

struct wrecks wrecks_deduce(const struct side *shooter, const struct naval_params *params)
{
    struct search search = {.params = params, .hits = hits_of(shooter)};
    for (int ship = 0; ship < SHIPS; ship++)
        search.afloat |= (unsigned)!side_has_sunk(shooter, ship) << ship;
    if (search.afloat != (1U << SHIPS) - 1) {
        for (int ship = 0; ship < SHIPS; ship++)
            find_berths(&search.berths[ship], shooter, ship, params->sizes[ship]);
        lay_sunk(&search, 0, 0);
    }
    return search.explained ? search.common : (struct wrecks){.unfinished = search.hits};
}

struct wrecks wrecks_of_fleet(const struct side *shooter, const struct naval_params *params,
                              const struct fleet *fleet)
{
    struct wrecks wrecks = {.unfinished = hits_of(shooter)};
    for (int ship = 0; ship < fleet->count; ship++) {
        if (side_has_sunk(shooter, ship))
            wrecks.ships[ship] = ship_cells(fleet->ships[ship], params->sizes[ship]);
        wrecks.unfinished &= ~wrecks.ships[ship];
    }
    return wrecks;
}
