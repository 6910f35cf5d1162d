#include <stdio.h>

#include "common/daily.h"
#include "tests/support/play.h"
#include "tests/support/test.h"

static struct position game_of(int day)
{
    struct position game;
    struct secret secret = daily_secret(day);
    position_start(&game, &daily_game, &secret);
    return game;
}

static const char *ships_of(int day)
{
    static char text[32];
    struct fleet fleet = game_of(day).state.naval.sides[1].fleet;
    for (int i = 0, at = 0; i < fleet.count; i++)
        at += snprintf(text + at, sizeof text - at, "%s%c%d%c", i ? " " : "",
                       'A' + cell_column(fleet.ships[i].head), cell_row(fleet.ships[i].head) + 1,
                       fleet.ships[i].vertical ? 'v' : 'h');
    return text;
}

static enum err fire(struct position *game, int seat, int cell)
{
    struct move move = naval_move_encode((struct naval_move){true, .salvo = {1, {cell}}});
    return position_apply(game, seat, &move);
}

/* Every release must agree on these, or friends compare scores for different fleets. */
TEST(a_date_has_the_same_fleet_for_ever)
{
    assert_string_equal(ships_of(20816), "H2h B5v I4v A1v G4v"); /* 2026-12-29 */
    assert_string_equal(ships_of(20817), "G9v G1v D8h F4h H5v");
    assert_string_equal(ships_of(21243), "C5h B1h B5v J2v A8h"); /* 2028-02-29 */
    assert_string_equal(ships_of(47482), "G9h G6v C1h D2v A4v"); /* 2100-01-01 */
}

TEST(the_fleet_is_hidden_until_it_is_sunk_and_never_fires_back)
{
    struct position game = game_of(20816);
    struct naval_view view;
    uint8_t buffer[VIEW_SIZE];
    int shots = 0;
    for (; !position_outcome(&game).ending; shots++) {
        assert_true(
            naval_view_decode(&view, daily_game.params, position_view(&game, 0, false, buffer)));
        assert_int_equal(view.sides[0].fleet.count + view.sides[1].fleet.count, 0);
        assert_int_equal(fire(&game, 1, shots), ERR_NOT_YOUR_TURN);
        assert_int_equal(fire(&game, 0, shots), ERR_NONE);
    }
    assert_int_equal(position_outcome(&game).winner, 0);

    struct daily daily;
    int results[SHOT_SUNK + 1] = {0};
    daily_score(&daily, &game);
    for (int i = 0; i < daily.shots; i++)
        results[daily.results[i]]++;
    assert_true(daily.sunk);
    assert_int_equal(results[SHOT_SUNK], SHIPS);
    assert_int_equal(results[SHOT_WATER], shots - (2 + 3 + 3 + 4 + 5));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_date_has_the_same_fleet_for_ever),
        cmocka_unit_test(the_fleet_is_hidden_until_it_is_sunk_and_never_fires_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
