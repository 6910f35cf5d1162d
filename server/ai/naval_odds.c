/*
 * There are too many fleets to count, but few ways to share out the hits. So a ship's places are
 * grouped by the hits that they cover, and every assignment of one group to each ship that covers
 * each hit once is weighed. That part is exact. That ships also keep out of each other's way in
 * open water is allowed for pair by pair.
 */
#include "server/ai/naval_odds.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "server/ai/naval_crowd.h"

enum {
    UNHURT = 0,      /* every ship's first group */
    HURT_PLACES = 10 /* the most in any other: the longest ship's, through one hit */
};

/* Rounding and the pairwise shortcut must never rule out the truth. */
static const float LEAST_ROOM = 1e-3F;

struct group {
    cellset hits;
    double weight;     /* of all its places */
    double used;       /* the weight of the assignments that use it */
    float room[SHIPS]; /* the chance that each other ship, if unhurt, is out of its way */

    /* Kept for hurt groups only. */
    cellset reach; /* of all its places; see reach_of */
    int count;
    uint8_t places[HURT_PLACES];
};

/* The working for one ship in one style. The last four arrays run parallel to its places. */
struct ship_count {
    int group_count;
    struct group groups[PLACES + 1];
    uint8_t group_of[PLACES];
    float weights[PLACES];
    double shifts[PLACES]; /* the weight that other hurt ships push to or from each place */
    struct meetings meetings[PLACES];
};

struct fleet_count {
    struct odds *odds;
    const struct style *style;
    struct ship_count ships[SHIPS];
    struct group *assigned[SHIPS];
    double total; /* the weight of all assignments */
};

/* Lists the places within `allowed` that cover some cell of `needed`. */
static void list_places(struct odds *odds, int ship, cellset allowed, cellset needed)
{
    int size = odds->params->sizes[ship], count = 0;
    for (int vertical = 0; vertical <= (size > 1); vertical++) {
        int step = vertical ? GRID : 1;
        cellset line = ship_cells((struct ship){0, vertical}, size), heads = allowed;
        for (int i = 1; i < size; i++)
            heads &= allowed >> i * step;

        while (heads) {
            int head = cellset_take(&heads);
            if (!(line << head & needed) || (!vertical && cell_column(head) + size > GRID))
                continue;
            int lie = ship_lie((struct ship){head, vertical}, size);
            odds->places[ship][count++] =
                (struct place){line << head, 0, (uint8_t)head, (uint8_t)step, (uint8_t)lie};
        }
    }
    odds->counts[ship] = count;
}

static void list_all_places(struct odds *odds, const struct side *side)
{
    cellset last_cells = 0; /* each belongs to the ship that it sank */
    odds->fired = odds->hits = odds->possible = 0;
    for (const struct shot *shot = side->shots; shot < side->shots + side->shot_count; shot++) {
        cellset cell = cellset_of(shot->cell);
        odds->fired |= cell;
        if (shot->result != SHOT_WATER)
            odds->hits |= cell;
        if (shot->result >= SHOT_SUNK) {
            list_places(odds, shot->result - SHOT_SUNK, odds->hits & ~last_cells, cell);
            last_cells |= cell;
        }
    }

    cellset unfired = ALL_CELLS & ~odds->fired;
    for (int ship = 0; ship < SHIPS; ship++)
        if (!side_has_sunk(side, ship))
            list_places(odds, ship, unfired | (odds->hits & ~last_cells), unfired);
}

static void list_groups(struct ship_count *own, const struct odds *odds, int ship)
{
    own->groups[UNHURT].hits = 0;
    own->group_count = 1;
    for (int i = 0; i < odds->counts[ship]; i++) {
        cellset hits = odds->places[ship][i].cells & odds->hits;
        int group = 0;
        while (group < own->group_count && own->groups[group].hits != hits)
            group++;
        if (group == own->group_count)
            own->groups[own->group_count++].hits = hits;
        own->group_of[i] = (uint8_t)group;
    }
}

/* Where another ship would matter to one on these cells. */
static cellset reach_of(const struct fleet_count *work, cellset cells)
{
    return work->style->affinity != 0 ? cellset_spread(cells) : cells;
}

/* False if the style leaves the ship nowhere to lie. */
static bool weigh_groups(struct fleet_count *work, int ship)
{
    const struct odds *odds = work->odds;
    struct ship_count *own = &work->ships[ship];
    cellset too_near[PLACES + 1];
    bool possible = false;

    for (int i = 0; i < own->group_count; i++) {
        struct group *group = &own->groups[i];
        *group = (struct group){.hits = group->hits};
        too_near[i] = work->style->affinity == -1 ? cellset_spread(odds->hits & ~group->hits) : 0;
    }
    for (int i = 0; i < odds->counts[ship]; i++) {
        const struct place *place = &odds->places[ship][i];
        struct group *group = &own->groups[own->group_of[i]];
        bool allowed = !(place->cells & too_near[own->group_of[i]]);
        own->weights[i] = allowed ? work->style->weights[ship][place->lie] : 0;
        own->shifts[i] = 0;
        if (own->weights[i] == 0)
            continue;

        possible = true;
        group->weight += own->weights[i];
        if (group->hits) {
            group->reach |= reach_of(work, place->cells);
            group->places[group->count++] = (uint8_t)i;
        }
    }
    return possible;
}

static struct box place_box(const struct odds *odds, int ship, int i)
{
    const struct place *place = &odds->places[ship][i];
    return box_between(place->head, place->head + (odds->params->sizes[ship] - 1) * place->step);
}

/* Lays out either the unhurt places, as if each ship were unhurt, or the hurt ones as assigned. */
static void gather_crowd(struct crowd *crowd, const struct fleet_count *work, bool hurt)
{
    float affinity = work->style->affinity;
    memset(crowd, 0, sizeof *crowd);
    for (int ship = 0; ship < SHIPS; ship++) {
        const struct ship_count *own = &work->ships[ship];
        for (int i = 0; i < work->odds->counts[ship]; i++) {
            const struct group *group = &own->groups[own->group_of[i]];
            if (own->weights[i] == 0 || (group->hits != 0) != hurt)
                continue;
            double chance = own->weights[i] / group->weight;
            if (hurt)
                chance *= group->used / work->total;

            /* An overlap loses all of a place's weight, and a touch gains it the affinity. */
            struct box box = place_box(work->odds, ship, i);
            crowd_add(crowd, ship, box, (1 + affinity) * (float)chance);
            if (affinity != 0)
                crowd_add(crowd, ship, box_spread(box), -affinity * (float)chance);
        }
    }
    crowd_finish(crowd);
}

static void measure_room(struct fleet_count *work, int ship, const struct crowd *unhurt)
{
    struct ship_count *own = &work->ships[ship];
    for (int i = 0; i < work->odds->counts[ship]; i++) {
        if (own->weights[i] == 0)
            continue;
        struct group *group = &own->groups[own->group_of[i]];
        float part = own->weights[i] / (float)group->weight;
        own->meetings[i] = crowd_meetings(unhurt, place_box(work->odds, ship, i));
        for (int other = 0; other < SHIPS; other++)
            group->room[other] += part * (1 - own->meetings[i].chances[other]);
    }
}

/* The chance that the other hurt ships, as assigned, all leave these cells of a ship alone. */
static double room_among_hurt(const struct fleet_count *work, int ship, cellset cells)
{
    double room = 1;
    for (int other = 0; other < SHIPS; other++) {
        const struct group *group = work->assigned[other];
        if (other == ship || !(group->reach & cells))
            continue;
        cellset near = reach_of(work, cells);
        double clear = 0;
        for (const uint8_t *i = group->places; i < group->places + group->count; i++) {
            cellset theirs = work->odds->places[other][*i].cells;
            if (!(theirs & cells))
                clear += work->ships[other].weights[*i] *
                         (theirs & near ? 1 + work->style->affinity : 1);
        }
        room *= clear / group->weight;
    }
    return room;
}

/* Fills in the room for each place of a hurt ship's group, and returns the mean. */
static double rooms_of_group(const struct fleet_count *work, int ship, double rooms[HURT_PLACES])
{
    const struct group *group = work->assigned[ship];
    double sum = 0;
    for (int i = 0; i < group->count; i++) {
        int place = group->places[i];
        rooms[i] = room_among_hurt(work, ship, work->odds->places[ship][place].cells);
        sum += rooms[i] * work->ships[ship].weights[place];
    }
    return group->count ? sum / group->weight : 1;
}

static void weigh_assignment(struct fleet_count *work)
{
    double rooms[SHIPS][HURT_PLACES], means[SHIPS], weight = 1;
    for (int ship = 0; ship < SHIPS; ship++) {
        means[ship] = rooms_of_group(work, ship, rooms[ship]);
        weight *= means[ship];
    }
    if (weight == 0)
        return;
    weight = sqrt(weight); /* each pair of hurt ships was counted from both sides */

    for (int ship = 0; ship < SHIPS; ship++) {
        const struct group *group = work->assigned[ship];
        weight *= group->weight;
        /* A pair of unhurt ships counts once. */
        for (int other = 0; other < (group->hits ? SHIPS : ship); other++)
            if (!work->assigned[other]->hits)
                weight *= MAX(group->room[other], LEAST_ROOM);
    }

    for (int ship = 0; ship < SHIPS; ship++) {
        struct group *group = work->assigned[ship];
        group->used += weight;
        for (int i = 0; i < group->count; i++)
            work->ships[ship].shifts[group->places[i]] +=
                weight * (rooms[ship][i] / means[ship] - 1);
    }
    work->total += weight;
}

/* Gives the first of the `open` hits to each ship that has none yet. At most SHIPS deep. */
// NOLINTNEXTLINE(misc-no-recursion)
static void assign_hits(struct fleet_count *work, cellset open)
{
    if (!open) {
        weigh_assignment(work);
        return;
    }
    cellset first = open & -open;
    for (int ship = 0; ship < SHIPS; ship++) {
        struct ship_count *own = &work->ships[ship];
        if (work->assigned[ship]->hits)
            continue;
        for (int i = UNHURT + 1; i < own->group_count; i++) {
            struct group *group = &own->groups[i];
            if (group->hits & first && !(group->hits & ~open) && group->weight > 0) {
                work->assigned[ship] = group;
                assign_hits(work, open & ~group->hits);
            }
        }
        work->assigned[ship] = &own->groups[UNHURT];
    }
}

/* Leaves in `total` the weight of the style's fleets that fit the shots. */
static void count_fleets(struct fleet_count *work, const struct style *style)
{
    work->style = style;
    work->total = 0;
    for (int ship = 0; ship < SHIPS; ship++)
        if (!weigh_groups(work, ship))
            return;

    struct crowd unhurt;
    gather_crowd(&unhurt, work, false);
    for (int ship = 0; ship < SHIPS; ship++) {
        measure_room(work, ship, &unhurt);
        work->assigned[ship] = &work->ships[ship].groups[UNHURT];
    }
    assign_hits(work, work->odds->hits);
}

/* Divides each group's weight among its places, by how much room the other ships leave them. */
static void share_out(struct fleet_count *work, int ship, const struct crowd *hurt, double scale)
{
    const struct ship_count *own = &work->ships[ship];
    int count = work->odds->counts[ship];
    float unhurt[SHIPS], parts[PLACES], wholes[PLACES + 1] = {0};

    for (int other = 0; other < SHIPS; other++)
        unhurt[other] = (float)(work->ships[other].groups[UNHURT].used / work->total);
    unhurt[ship] = 0;

    for (int i = 0; i < count; i++) {
        parts[i] = 0;
        double used = own->groups[own->group_of[i]].used;
        if (own->weights[i] == 0 || used == 0)
            continue;
        float room = (float)(1 + own->shifts[i] / used);
        if (own->group_of[i] == UNHURT) {
            struct meetings meetings = crowd_meetings(hurt, place_box(work->odds, ship, i));
            for (int other = 0; other < SHIPS; other++)
                room -= meetings.chances[other];
        }
        for (int other = 0; other < SHIPS; other++)
            room *= 1 - unhurt[other] * own->meetings[i].chances[other];
        parts[i] = own->weights[i] * MAX(room, LEAST_ROOM);
        wholes[own->group_of[i]] += parts[i];
    }
    for (int i = 0; i < count; i++) {
        int group = own->group_of[i];
        if (parts[i] > 0)
            work->odds->places[ship][i].chance +=
                (float)(scale * own->groups[group].used) * parts[i] / wholes[group];
    }
}

static void start_count(struct fleet_count *work, struct odds *odds, const struct side *side,
                        const struct naval_params *params)
{
    odds->params = params;
    list_all_places(odds, side);
    work->odds = odds;
    for (int ship = 0; ship < SHIPS; ship++)
        list_groups(&work->ships[ship], odds, ship);
}

double style_total(const struct style *style, const struct naval_params *params)
{
    struct odds odds;
    struct fleet_count work;
    start_count(&work, &odds, &(struct side){0}, params);
    count_fleets(&work, style);
    return work.total;
}

void prior_add(struct prior *prior, const struct naval_params *params, const struct style *style,
               double share)
{
    assert(prior->count < STYLES_MOST);
    prior->styles[prior->count] = *style;
    prior->scales[prior->count++] = share / style_total(style, params);
}

/* Also drops the places that no assignment uses. */
static void normalize(struct odds *odds, int ship, double evidence)
{
    int count = 0;
    for (int i = 0; i < odds->counts[ship]; i++) {
        struct place place = odds->places[ship][i];
        place.chance /= (float)evidence;
        if (place.chance > 0) {
            odds->places[ship][count++] = place;
            odds->possible |= place.cells & ~odds->fired;
        }
    }
    odds->counts[ship] = count;
}

void odds_weigh(struct odds *odds, const struct side *side, const struct naval_params *params,
                const struct prior *prior)
{
    struct fleet_count work;
    double evidence = 0;

    start_count(&work, odds, side, params);
    for (int i = 0; i < prior->count; i++) {
        count_fleets(&work, &prior->styles[i]);
        if (work.total == 0)
            continue;

        struct crowd hurt;
        gather_crowd(&hurt, &work, true);
        for (int ship = 0; ship < SHIPS; ship++)
            share_out(&work, ship, &hurt, prior->scales[i]);
        evidence += prior->scales[i] * work.total;
    }
    for (int ship = 0; ship < SHIPS; ship++)
        normalize(odds, ship, evidence);
}

void odds_chances(const struct odds *odds, double chances[CELLS])
{
    memset(chances, 0, CELLS * sizeof chances[0]);
    for (int ship = 0; ship < SHIPS; ship++) {
        for (int i = 0; i < odds->counts[ship]; i++) {
            const struct place *place = &odds->places[ship][i];
            for (cellset cells = place->cells & ~odds->fired; cells;)
                chances[cellset_take(&cells)] += place->chance;
        }
    }
    for (int cell = 0; cell < CELLS; cell++)
        chances[cell] = MIN(chances[cell], 1);
}

cellset odds_targets(const struct odds *odds, const struct salvo *salvo)
{
    cellset left = ALL_CELLS & ~odds->fired & ~salvo_cells(salvo);
    return left & odds->possible ? left & odds->possible : left;
}
