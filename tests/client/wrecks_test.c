/* Where sunk ships lay, from the shots alone. */
#include <string.h>

#include "client/games/naval.h"
#include "tests/support/play.h"
#include "tests/support/test.h"

enum { GAMES = 150, CORNER = 5, CROWDED_GAMES = 24 };

static void fire(struct side *side, const struct naval_params *params, const struct fleet *fleet,
                 int cell)
{
    int ship = fleet_ship_at(fleet, params, cell), result = ship < 0 ? SHOT_WATER : SHOT_HIT;
    if (ship >= 0 && (ship_cells(fleet->ships[ship], params->sizes[ship]) & ~side_fired(side)) ==
                         cellset_of(cell))
        result = SHOT_SUNK + ship;
    side->shots[side->shot_count++] = (struct shot){(uint8_t)cell, (uint8_t)result};
}

/* Each ship that is proved, and then the unfinished hits. */
static struct phrase proved(const char *ships, const char *shots)
{
    struct move encoded = fleet_of(ships);
    struct naval_move placed, shot;
    struct side side = {0};
    naval_move_decode(&placed, &encoded);
    for (; *shots; shots += strcspn(shots, " "), shots += strspn(shots, " ")) {
        encoded = salvo_of(word_first(shots).text);
        naval_move_decode(&shot, &encoded);
        fire(&side, classic_game.params, &placed.fleet, shot.salvo.cells[0]);
    }

    struct wrecks wrecks = wrecks_deduce(&side, classic_game.params);
    struct phrase words = {0};
    for (int ship = 0; ship <= SHIPS; ship++) {
        cellset cells = ship < SHIPS ? wrecks.ships[ship] : wrecks.unfinished;
        if (cells)
            phrase_join(&words, " ", "%c:", ship < SHIPS ? ship_letter(ship) : '?');
        while (cells)
            phrase_add(&words, " %s", cell_name(cellset_take(&cells)).text);
    }
    return words;
}

TEST(three_lone_hits_that_sink_a_ship_of_three_are_that_ship)
{
    const char *fleet = "A1h C5h A3h A9h A10h";
    assert_string_equal(proved(fleet, "C5 D5").text, "?: C5 D5");
    assert_string_equal(proved(fleet, "C5 D5 E5").text, "B: C5 D5 E5");
}

TEST(a_ship_that_could_lie_two_ways_waits_for_the_shot_that_tells)
{
    const char *fleet = "D5h F5v A1h A9h A10h";
    assert_string_equal(proved(fleet, "D5 F5 E5").text, "?: D5 F5");
    assert_string_equal(proved(fleet, "D5 F5 E5 F6 F7").text, "A: D5 E5 B: F5 F6 F7");
    /* Walled in by water, D5 can belong to no other ship. */
    assert_string_equal(proved(fleet, "D5 F5 E5 C5 D4").text, "?: D5 F5");
    assert_string_equal(proved(fleet, "D5 F5 E5 C5 D4 D6").text, "A: D5 E5 ?: F5");
}

TEST(a_hit_that_came_after_the_sinking_is_another_ships)
{
    assert_string_equal(proved("D5h F5v A1h A9h A10h", "D5 E5 F5").text, "A: D5 E5 ?: F5");
}

TEST(shots_that_no_fleet_explains_prove_nothing)
{
    struct side side = {.shot_count = 1, .shots = {{0, SHOT_SUNK + 4}}};
    assert_true(wrecks_deduce(&side, classic_game.params).ships[4] == 0);
}

static bool in_corner(int cell)
{
    return cell_row(cell) < CORNER && cell_column(cell) < CORNER;
}

/* Ships that touch, with water all round them. */
static struct fleet crowded(const struct naval_params *params, struct rng *rng)
{
    struct fleet fleet = {0};
    while (fleet.count < SHIPS) {
        /* One draw to a statement, since compilers differ over the order of arguments. */
        int column = rng_below(rng, CORNER);
        struct ship ship = {.head = cell_at(rng_below(rng, CORNER), column)};
        ship.vertical = rng_below(rng, 2);
        int end = ship.head + (params->sizes[fleet.count] - 1) * (ship.vertical ? GRID : 1);
        if (in_corner(end) && fleet_add(&fleet, params, ship))
            fleet.count = 0;
    }
    return fleet;
}

static int any_open_cell(const struct side *side, struct rng *rng)
{
    cellset open = ALL_CELLS & ~side_fired(side);
    for (int skipped = rng_below(rng, cellset_count(open)); skipped > 0; skipped--)
        cellset_take(&open);
    return cellset_first(open);
}

TEST(what_is_proved_is_true_and_stays_proved)
{
    struct rng rng = {1};
    int early = 0, late = 0;
    for (int game = 0; game < GAMES; game++) {
        const struct naval_params *params = (game % 2 ? &naval_game : &classic_game)->params;
        struct fleet fleet = game % 3 ? crowded(params, &rng) : (struct fleet){0};
        struct side side = {0};
        struct wrecks before = {0};
        fleet_complete(&fleet, params, &rng);
        while (side.shot_count < CELLS) {
            fire(&side, params, &fleet, any_open_cell(&side, &rng));
            struct wrecks now = wrecks_deduce(&side, params);
            struct wrecks truth = wrecks_of_fleet(&side, params, &fleet);
            assert_true((truth.unfinished & ~now.unfinished) == 0);
            for (int ship = 0; ship < SHIPS; ship++) {
                assert_true(now.ships[ship] == truth.ships[ship] ||
                            (!now.ships[ship] && !before.ships[ship]));
                bool just_sunk = side.shots[side.shot_count - 1].result == SHOT_SUNK + ship;
                *(just_sunk ? &early : &late) += now.ships[ship] && !before.ships[ship];
            }
            before = now;
        }
    }
    assert_true(early > GAMES && late > GAMES / 10);
}

/* The slow way: of all the fleets in the corner, those that would have answered the same. */
struct census {
    const struct naval_params *params;
    const struct side *side;
    int fleets;
    struct wrecks common;
};

static bool answers_alike(const struct census *census, int ship, cellset cells)
{
    for (const struct shot *shot = census->side->shots;
         shot < census->side->shots + census->side->shot_count; shot++) {
        bool struck = cellset_has(cells, shot->cell);
        cells &= ~cellset_of(shot->cell);
        if (struck ? shot->result != (cells ? SHOT_HIT : SHOT_SUNK + ship)
                   : shot->result == SHOT_SUNK + ship)
            return false;
    }
    return true;
}

static void count_fleet(struct census *census, const struct fleet *fleet)
{
    struct wrecks wrecks = wrecks_of_fleet(census->side, census->params, fleet);
    if (wrecks.unfinished & ~fleet_cells(fleet, census->params))
        return;
    for (int ship = 0; ship < SHIPS; ship++)
        if (census->fleets > 0 && wrecks.ships[ship] != census->common.ships[ship])
            wrecks.ships[ship] = 0;
    wrecks.unfinished |= census->common.unfinished;
    census->common = wrecks;
    census->fleets++;
}

/* NOLINTNEXTLINE(misc-no-recursion): once for each ship */
static void count_fleets(struct census *census, struct fleet fleet, const cellset heads[SHIPS][2])
{
    if (fleet.count == SHIPS)
        count_fleet(census, &fleet);
    for (int vertical = 0; vertical < 2 && fleet.count < SHIPS; vertical++) {
        for (cellset rest = heads[fleet.count][vertical]; rest;) {
            struct fleet more = fleet;
            if (!fleet_add(&more, census->params, (struct ship){cellset_take(&rest), vertical}))
                count_fleets(census, more, heads);
        }
    }
}

static struct wrecks by_census(const struct side *side, const struct naval_params *params)
{
    struct census census = {.params = params, .side = side};
    cellset heads[SHIPS][2] = {0};
    for (int ship = 0; ship < SHIPS; ship++) {
        for (int i = 0; i < 2 * CELLS; i++) {
            cellset cells = ship_cells((struct ship){i / 2, i % 2}, params->sizes[ship]);
            if (cells && answers_alike(&census, ship, cells))
                heads[ship][i % 2] |= cellset_of(i / 2);
        }
    }
    count_fleets(&census, (struct fleet){0}, heads);
    assert_true(census.fleets > 0);
    return census.common;
}

TEST(a_ship_is_whole_as_soon_as_every_possible_fleet_agrees)
{
    struct rng rng = {2};
    for (int game = 0; game < CROWDED_GAMES; game++) {
        const struct naval_params *params = (game % 2 ? &naval_game : &classic_game)->params;
        struct fleet fleet = crowded(params, &rng);
        struct side side = {0};
        for (int cell = 0; cell < CELLS; cell++)
            if (!in_corner(cell))
                fire(&side, params, &fleet, cell);
        for (bool sunk = false; side.shot_count < CELLS;) {
            fire(&side, params, &fleet, any_open_cell(&side, &rng));
            sunk |= side.shots[side.shot_count - 1].result >= SHOT_SUNK;
            struct wrecks quick = wrecks_deduce(&side, params);
            struct wrecks slow = sunk ? by_census(&side, params) : quick;
            assert_memory_equal(&quick, &slow, sizeof quick);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_lone_hits_that_sink_a_ship_of_three_are_that_ship),
        cmocka_unit_test(a_ship_that_could_lie_two_ways_waits_for_the_shot_that_tells),
        cmocka_unit_test(a_hit_that_came_after_the_sinking_is_another_ships),
        cmocka_unit_test(shots_that_no_fleet_explains_prove_nothing),
        cmocka_unit_test(what_is_proved_is_true_and_stays_proved),
        cmocka_unit_test(a_ship_is_whole_as_soon_as_every_possible_fleet_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
