#include "server/store/rating.h"
#include "tests/support/test.h"

TEST(the_worked_example_in_glickmans_paper_comes_out)
{
    const struct rated_game played[] = {
        {{1400, 30, 0.06}, 1}, {{1550, 100, 0.06}, 0}, {{1700, 300, 0.06}, 0}};
    struct rating after = rating_update((struct rating){1500, 200, 0.06}, played, COUNT(played));
    /* The paper rounds as it goes. */
    assert_float_equal(after.value, 1464.06, 0.02);
    assert_float_equal(after.deviation, 151.52, 0.01);
    assert_float_equal(after.volatility, 0.05999, 0.00001);
}

TEST(a_draw_between_equals_changes_only_how_sure_the_rating_is)
{
    struct rating after =
        rating_update(RATING_OF_NEWCOMER, &(struct rated_game){RATING_OF_NEWCOMER, 0.5}, 1);
    assert_float_equal(after.value, 1500, 0.001);
    assert_true(after.deviation < 300);
}

TEST(a_great_upset_raises_the_volatility)
{
    struct rating after = rating_update((struct rating){1200, 50, 0.06},
                                        &(struct rated_game){{2400, 50, 0.06}, 1}, 1);
    assert_true(after.volatility > 0.06 && after.value > 1210 && after.value < 1220);
}

TEST(trading_wins_for_ever_keeps_every_term_in_bounds)
{
    struct rating one = RATING_OF_NEWCOMER, other = one;
    for (int game = 0; game < 250000; game++) {
        struct rating before = one;
        one = rating_update(one, &(struct rated_game){other, game % 2}, 1);
        other = rating_update(other, &(struct rated_game){before, 1 - game % 2}, 1);
    }
    assert_true(one.deviation < 100 && one.volatility <= RATING_MOST.volatility);
    assert_float_equal(one.value, 1500, 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_example_in_glickmans_paper_comes_out),
        cmocka_unit_test(a_draw_between_equals_changes_only_how_sure_the_rating_is),
        cmocka_unit_test(a_great_upset_raises_the_volatility),
        cmocka_unit_test(trading_wins_for_ever_keeps_every_term_in_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
