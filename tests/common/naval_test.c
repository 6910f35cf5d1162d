#include <string.h>

#include "tests/support/play.h"
#include "tests/support/test.h"

static struct naval_view seen(const struct position *game, int viewer, bool ended)
{
    uint8_t buffer[VIEW_SIZE];
    struct naval_view view;
    assert_true(
        naval_view_decode(&view, game->game->params, position_view(game, viewer, ended, buffer)));
    return view;
}

/* One letter for each shot: ~ for water, x for a hit, or the ship that it sinks. */
static const char *fire(struct position *game, int seat, const char *cells)
{
    static char results[SALVO_MOST + 1];
    int before = seen(game, seat, false).sides[seat].shot_count;
    enum err err = apply_move(game, seat, salvo_of(cells));
    struct side side = seen(game, seat, false).sides[seat];
    memset(results, 0, sizeof results);
    for (int i = before; i < side.shot_count; i++)
        results[i - before] = "~xABCDE"[side.shots[i].result];
    return err ? err_name(err) : results;
}

#define assert_fires(game, seat, cells, results) \
    assert_string_equal(fire(game, seat, cells), results)

TEST(ships_may_touch_but_neither_overlap_nor_leave_the_grid)
{
    struct position game = started(&naval_game, 0);
    assert_int_equal(apply_move(&game, 0, fleet_of("A1h A1v A3h A4h A5h")), ERR_OVERLAP);
    assert_int_equal(apply_move(&game, 0, fleet_of("A1h J2h A3h A4h A5h")), ERR_OFF_GRID);
    assert_int_equal(apply_move(&game, 0, fleet_of("A1h A2h A3h A4h J7v")), ERR_OFF_GRID);
    assert_int_equal(apply_move(&game, 0, fleet_of("A1h A2h A3h A4h")), ERR_FLEET_INCOMPLETE);
    assert_applies(&game, 0, fleet_of("J10v I1h H2h G3h A6v"));
}

TEST(both_place_at_once_and_nobody_fires_until_both_have)
{
    struct position game = started(&classic_game, 0);
    assert_fires(&game, 0, "A1", "still_placing");
    assert_applies(&game, 1, fleet_of(TOP_ROWS));
    assert_fires(&game, 1, "A1", "not_your_turn");
    assert_applies(&game, 0, fleet_of(TOP_ROWS));
    assert_int_equal(apply_move(&game, 0, fleet_of(TOP_ROWS)), ERR_FLEET_COMPLETE);
    assert_fires(&game, 1, "A1", "not_your_turn");
    assert_fires(&game, 0, "A1 B1", "salvo_full");
    assert_fires(&game, 0, "A1", "x");
}

TEST(a_refused_salvo_fires_none_of_its_shots)
{
    struct position game = both_placed(&naval_game, TOP_ROWS);
    assert_fires(&game, 0, "A1 J9 J10", "A~~");
    assert_fires(&game, 1, "F6 G7 H8", "~~~");
    assert_fires(&game, 0, "A2 B2 A1", "already_fired");
    assert_fires(&game, 0, "A2 B2 A2", "already_chosen");
    assert_fires(&game, 0, "A2 B2", "salvo_incomplete");
    assert_fires(&game, 0, "A2 B2 A11", "off_grid");
    assert_fires(&game, 0, "B2 A2 J8", "xB~");
}

TEST(a_winning_salvo_lands_whole_and_ends_the_game)
{
    static const char *const salvos[][2] = {
        {"A1 A2 B2", "J1 J2 J3"}, {"A3 B3 C3", "J4 J5 J6"}, {"A4 B4 C4", "J7 J8 J9"},
        {"D4 A5 B5", "I1 I2 I3"}, {"C5 D5 J1", "I4 I5 I6"},
    };
    struct position game = both_placed(&naval_game, TOP_ROWS);
    for (int turn = 0; turn < COUNT(salvos); turn++)
        for (int seat = 0; seat < SEATS; seat++)
            assert_applies(&game, seat, salvo_of(salvos[turn][seat]));
    assert_int_equal(position_outcome(&game).ending, ENDING_NONE);

    assert_fires(&game, 0, "E5 J2 J3", "E~~");
    assert_int_equal(position_outcome(&game).ending, ENDING_SUNK);
    assert_int_equal(position_outcome(&game).winner, 0);
    assert_fires(&game, 1, "A1 A2 A3", "not_your_turn");
}

TEST(the_last_salvo_has_the_one_cell_that_is_left)
{
    struct position game = both_placed(&naval_game, TOP_ROWS);
    for (int cell = CELLS - 1; cell > 0; cell -= 3)
        for (int seat = 0; seat < SEATS; seat++) {
            struct naval_move move = {true, .salvo = {3, {cell, cell - 1, cell - 2}}};
            assert_applies(&game, seat, naval_move_encode(move));
        }
    assert_fires(&game, 0, "A1", "A");
}

TEST(a_view_holds_the_other_fleet_only_once_the_game_has_ended)
{
    struct position game = both_placed(&classic_game, TOP_ROWS);
    assert_int_equal(seen(&game, 0, false).sides[0].fleet.count, SHIPS);
    assert_int_equal(seen(&game, 0, false).sides[1].fleet.count, 0);
    assert_int_equal(seen(&game, WATCHER, false).sides[0].fleet.count, 0);
    assert_int_equal(seen(&game, WATCHER, false).sides[1].fleet.count, 0);
    assert_int_equal(seen(&game, 0, true).sides[1].fleet.count, SHIPS);
}

/* Placed one at a time, ship A would be on the rim in 36% of fleets. Among all fleets, where it
 * is less in the others' way, the share is higher; here it is counted by plain rejection. */
TEST(random_fleets_are_drawn_evenly_from_all_fleets)
{
    enum { FLEETS = 60000 };
    const struct naval_params *params = naval_game.params;
    struct rng rng = {1};
    int on_rim[2] = {0};
    for (int drawn = 0; drawn < FLEETS;) {
        struct fleet fleets[2] = {{0}, {0}};
        bool lawful = true;
        for (int i = 0; lawful && i < SHIPS; i++)
            lawful = !fleet_add(&fleets[0], params,
                                (struct ship){rng_below(&rng, CELLS), rng_below(&rng, 2)});
        if (!lawful)
            continue;
        drawn++;
        fleet_complete(&fleets[1], params, &rng);
        for (int i = 0; i < 2; i++)
            on_rim[i] += cell_row(fleets[i].ships[0].head) % 9 == 0 ||
                         cell_column(fleets[i].ships[0].head) % 9 == 0;
    }
    assert_in_range(on_rim[1], on_rim[0] - 500, on_rim[0] + 500);
    assert_true(on_rim[1] > FLEETS * 36 / 100 + 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ships_may_touch_but_neither_overlap_nor_leave_the_grid),
        cmocka_unit_test(both_place_at_once_and_nobody_fires_until_both_have),
        cmocka_unit_test(a_refused_salvo_fires_none_of_its_shots),
        cmocka_unit_test(a_winning_salvo_lands_whole_and_ends_the_game),
        cmocka_unit_test(the_last_salvo_has_the_one_cell_that_is_left),
        cmocka_unit_test(a_view_holds_the_other_fleet_only_once_the_game_has_ended),
        cmocka_unit_test(random_fleets_are_drawn_evenly_from_all_fleets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
