/*
 * There are too many fleets to count, but few ways to share out the hits. So a ship's places are
 * grouped into roles by the hits that they cover, and every casting of roles that covers each hit
 * once is weighed. That part is exact. That ships also keep out of each other's way in open water
 * is allowed for pair by pair.
 */
#include "server/ai/naval_odds.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "server/ai/naval_crowd.h"

enum {
    UNHURT = 0,      /* every ship's first role */
    HURT_PLACES = 10 /* the most in any other: the longest ship's, through one hit */
};

/* Rounding and the pairwise shortcut must never rule out the truth. */
static const float LEAST_ROOM = 1e-3F;

struct role {
    cellset hits;
    double weight;     /* of all its places */
    double cast;       /* the weight of the castings that use it */
    float room[SHIPS]; /* the chance that each other ship, if unhurt, is out of its way */

    /* Kept for hurt roles only. */
    cellset reach; /* of all its places; see reach_of */
    int count;
    uint8_t places[HURT_PLACES];
};

/* The working for one ship in one style. The last four arrays run parallel to its places. */
struct suspect {
    int role_count;
    struct role roles[PLACES + 1];
    uint8_t role_of[PLACES];
    float weights[PLACES];
    double shifts[PLACES]; /* the cast that other hurt ships push to or from each place */
    struct meetings meetings[PLACES];
};

struct inquiry {
    struct odds *odds;
    const struct style *style;
    struct suspect suspects[SHIPS];
    struct role *casting[SHIPS];
    double total; /* the weight of all castings */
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
            int berth = ship_berth((struct ship){head, vertical}, size);
            odds->places[ship][count++] =
                (struct place){line << head, 0, (uint8_t)head, (uint8_t)step, (uint8_t)berth};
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

static void list_roles(struct suspect *suspect, const struct odds *odds, int ship)
{
    suspect->roles[UNHURT].hits = 0;
    suspect->role_count = 1;
    for (int i = 0; i < odds->counts[ship]; i++) {
        cellset hits = odds->places[ship][i].cells & odds->hits;
        int role = 0;
        while (role < suspect->role_count && suspect->roles[role].hits != hits)
            role++;
        if (role == suspect->role_count)
            suspect->roles[suspect->role_count++].hits = hits;
        suspect->role_of[i] = (uint8_t)role;
    }
}

/* Where another ship would matter to one on these cells. */
static cellset reach_of(const struct inquiry *inquiry, cellset cells)
{
    return inquiry->style->affinity != 0 ? cellset_spread(cells) : cells;
}

/* False if the style leaves the ship nowhere to lie. */
static bool weigh_roles(struct inquiry *inquiry, int ship)
{
    const struct odds *odds = inquiry->odds;
    struct suspect *suspect = &inquiry->suspects[ship];
    cellset too_near[PLACES + 1];
    bool possible = false;

    for (int i = 0; i < suspect->role_count; i++) {
        struct role *role = &suspect->roles[i];
        *role = (struct role){.hits = role->hits};
        too_near[i] = inquiry->style->affinity == -1 ? cellset_spread(odds->hits & ~role->hits) : 0;
    }
    for (int i = 0; i < odds->counts[ship]; i++) {
        const struct place *place = &odds->places[ship][i];
        struct role *role = &suspect->roles[suspect->role_of[i]];
        bool allowed = !(place->cells & too_near[suspect->role_of[i]]);
        suspect->weights[i] = allowed ? inquiry->style->weights[ship][place->berth] : 0;
        suspect->shifts[i] = 0;
        if (suspect->weights[i] == 0)
            continue;

        possible = true;
        role->weight += suspect->weights[i];
        if (role->hits) {
            role->reach |= reach_of(inquiry, place->cells);
            role->places[role->count++] = (uint8_t)i;
        }
    }
    return possible;
}

static struct box place_box(const struct odds *odds, int ship, int i)
{
    const struct place *place = &odds->places[ship][i];
    return box_between(place->head, place->head + (odds->params->sizes[ship] - 1) * place->step);
}

/* Lays out either the unhurt places, as if each ship were unhurt, or the hurt ones as cast. */
static void gather_crowd(struct crowd *crowd, const struct inquiry *inquiry, bool hurt)
{
    float affinity = inquiry->style->affinity;
    memset(crowd, 0, sizeof *crowd);
    for (int ship = 0; ship < SHIPS; ship++) {
        const struct suspect *suspect = &inquiry->suspects[ship];
        for (int i = 0; i < inquiry->odds->counts[ship]; i++) {
            const struct role *role = &suspect->roles[suspect->role_of[i]];
            if (suspect->weights[i] == 0 || (role->hits != 0) != hurt)
                continue;
            double chance = suspect->weights[i] / role->weight;
            if (hurt)
                chance *= role->cast / inquiry->total;

            /* An overlap loses all of a place's weight, and a touch gains it the affinity. */
            struct box box = place_box(inquiry->odds, ship, i);
            crowd_add(crowd, ship, box, (1 + affinity) * (float)chance);
            if (affinity != 0)
                crowd_add(crowd, ship, box_spread(box), -affinity * (float)chance);
        }
    }
    crowd_finish(crowd);
}

static void measure_room(struct inquiry *inquiry, int ship, const struct crowd *unhurt)
{
    struct suspect *suspect = &inquiry->suspects[ship];
    for (int i = 0; i < inquiry->odds->counts[ship]; i++) {
        if (suspect->weights[i] == 0)
            continue;
        struct role *role = &suspect->roles[suspect->role_of[i]];
        float part = suspect->weights[i] / (float)role->weight;
        suspect->meetings[i] = crowd_meetings(unhurt, place_box(inquiry->odds, ship, i));
        for (int other = 0; other < SHIPS; other++)
            role->room[other] += part * (1 - suspect->meetings[i].chances[other]);
    }
}

/* The chance that the other hurt ships, as cast, all leave these cells of a ship alone. */
static double room_among_hurt(const struct inquiry *inquiry, int ship, cellset cells)
{
    double room = 1;
    for (int other = 0; other < SHIPS; other++) {
        const struct role *role = inquiry->casting[other];
        if (other == ship || !(role->reach & cells))
            continue;
        cellset near = reach_of(inquiry, cells);
        double clear = 0;
        for (const uint8_t *i = role->places; i < role->places + role->count; i++) {
            cellset theirs = inquiry->odds->places[other][*i].cells;
            if (!(theirs & cells))
                clear += inquiry->suspects[other].weights[*i] *
                         (theirs & near ? 1 + inquiry->style->affinity : 1);
        }
        room *= clear / role->weight;
    }
    return room;
}

/* Fills in the room for each place of a hurt ship's role, and returns the mean. */
static double jostle(const struct inquiry *inquiry, int ship, double rooms[HURT_PLACES])
{
    const struct role *role = inquiry->casting[ship];
    double sum = 0;
    for (int i = 0; i < role->count; i++) {
        int place = role->places[i];
        rooms[i] = room_among_hurt(inquiry, ship, inquiry->odds->places[ship][place].cells);
        sum += rooms[i] * inquiry->suspects[ship].weights[place];
    }
    return role->count ? sum / role->weight : 1;
}

static void weigh_casting(struct inquiry *inquiry)
{
    double rooms[SHIPS][HURT_PLACES], means[SHIPS], weight = 1;
    for (int ship = 0; ship < SHIPS; ship++) {
        means[ship] = jostle(inquiry, ship, rooms[ship]);
        weight *= means[ship];
    }
    if (weight == 0)
        return;
    weight = sqrt(weight); /* each pair of hurt ships was counted from both sides */

    for (int ship = 0; ship < SHIPS; ship++) {
        const struct role *role = inquiry->casting[ship];
        weight *= role->weight;
        /* A pair of unhurt ships counts once. */
        for (int other = 0; other < (role->hits ? SHIPS : ship); other++)
            if (!inquiry->casting[other]->hits)
                weight *= MAX(role->room[other], LEAST_ROOM);
    }

    for (int ship = 0; ship < SHIPS; ship++) {
        struct role *role = inquiry->casting[ship];
        role->cast += weight;
        for (int i = 0; i < role->count; i++)
            inquiry->suspects[ship].shifts[role->places[i]] +=
                weight * (rooms[ship][i] / means[ship] - 1);
    }
    inquiry->total += weight;
}

/* Gives the first of the `open` hits to each ship that has none yet. At most SHIPS deep. */
// NOLINTNEXTLINE(misc-no-recursion)
static void cast_roles(struct inquiry *inquiry, cellset open)
{
    if (!open) {
        weigh_casting(inquiry);
        return;
    }
    cellset first = open & -open;
    for (int ship = 0; ship < SHIPS; ship++) {
        struct suspect *suspect = &inquiry->suspects[ship];
        if (inquiry->casting[ship]->hits)
            continue;
        for (int i = UNHURT + 1; i < suspect->role_count; i++) {
            struct role *role = &suspect->roles[i];
            if (role->hits & first && !(role->hits & ~open) && role->weight > 0) {
                inquiry->casting[ship] = role;
                cast_roles(inquiry, open & ~role->hits);
            }
        }
        inquiry->casting[ship] = &suspect->roles[UNHURT];
    }
}

/* Leaves in `total` the weight of the style's fleets that fit the shots. */
static void inquire(struct inquiry *inquiry, const struct style *style)
{
    inquiry->style = style;
    inquiry->total = 0;
    for (int ship = 0; ship < SHIPS; ship++)
        if (!weigh_roles(inquiry, ship))
            return;

    struct crowd unhurt;
    gather_crowd(&unhurt, inquiry, false);
    for (int ship = 0; ship < SHIPS; ship++) {
        measure_room(inquiry, ship, &unhurt);
        inquiry->casting[ship] = &inquiry->suspects[ship].roles[UNHURT];
    }
    cast_roles(inquiry, inquiry->odds->hits);
}

/* Divides each role's weight among its places, by how much room the other ships leave them. */
static void share_out(struct inquiry *inquiry, int ship, const struct crowd *hurt, double scale)
{
    const struct suspect *suspect = &inquiry->suspects[ship];
    int count = inquiry->odds->counts[ship];
    float unhurt[SHIPS], parts[PLACES], wholes[PLACES + 1] = {0};

    for (int other = 0; other < SHIPS; other++)
        unhurt[other] = (float)(inquiry->suspects[other].roles[UNHURT].cast / inquiry->total);
    unhurt[ship] = 0;

    for (int i = 0; i < count; i++) {
        parts[i] = 0;
        double cast = suspect->roles[suspect->role_of[i]].cast;
        if (suspect->weights[i] == 0 || cast == 0)
            continue;
        float room = (float)(1 + suspect->shifts[i] / cast);
        if (suspect->role_of[i] == UNHURT) {
            struct meetings meetings = crowd_meetings(hurt, place_box(inquiry->odds, ship, i));
            for (int other = 0; other < SHIPS; other++)
                room -= meetings.chances[other];
        }
        for (int other = 0; other < SHIPS; other++)
            room *= 1 - unhurt[other] * suspect->meetings[i].chances[other];
        parts[i] = suspect->weights[i] * MAX(room, LEAST_ROOM);
        wholes[suspect->role_of[i]] += parts[i];
    }
    for (int i = 0; i < count; i++) {
        int role = suspect->role_of[i];
        if (parts[i] > 0)
            inquiry->odds->places[ship][i].chance +=
                (float)(scale * suspect->roles[role].cast) * parts[i] / wholes[role];
    }
}

static void open_inquiry(struct inquiry *inquiry, struct odds *odds, const struct side *side,
                         const struct naval_params *params)
{
    odds->params = params;
    list_all_places(odds, side);
    inquiry->odds = odds;
    for (int ship = 0; ship < SHIPS; ship++)
        list_roles(&inquiry->suspects[ship], odds, ship);
}

void prior_add(struct prior *prior, const struct naval_params *params, const struct style *style,
               double share)
{
    struct odds odds;
    struct inquiry inquiry;
    open_inquiry(&inquiry, &odds, &(struct side){0}, params);
    inquire(&inquiry, style);

    assert(prior->count < STYLES_MOST);
    prior->styles[prior->count] = *style;
    prior->scales[prior->count++] = share / inquiry.total;
}

/* Also drops the places that no casting uses. */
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
    struct inquiry inquiry;
    double evidence = 0;

    open_inquiry(&inquiry, odds, side, params);
    for (int i = 0; i < prior->count; i++) {
        inquire(&inquiry, &prior->styles[i]);
        if (inquiry.total == 0)
            continue;

        struct crowd hurt;
        gather_crowd(&hurt, &inquiry, true);
        for (int ship = 0; ship < SHIPS; ship++)
            share_out(&inquiry, ship, &hurt, prior->scales[i]);
        evidence += prior->scales[i] * inquiry.total;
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
