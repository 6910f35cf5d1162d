/* Clocks and lengths as they are typed and shown. */
#include <string.h>

#include "client/text/times.h"
#include "common/sys/system.h"
#include "tests/support/test.h"

TEST(a_clock_is_read_however_it_is_spelled)
{
    static const char *const cases[][2] = {
        {"3+2", "3+2"},       {" 3 + 2 ", "3+2"},
        {"3m+2s", "3+2"},     {"3 MIN + 2 seg.", "3+2"},
        {"180s+2", "3+2"},    {"45s+1", "45s+1"},
        {"45 S+1", "45s+1"},  {"3s+0", "3s+0"},
        {"180+60", "180+60"}, {"03 minutos+02", "3+2"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        struct clock clock;
        assert_int_equal(clock_read(cases[i][0], &clock, &(struct phrase){0}), ERR_NONE);
        assert_string_equal(clock_word(clock).text, cases[i][1]);
    }
}

TEST(a_wrong_clock_is_refused_with_an_example)
{
    static const char *const wrong[] = {
        "",
        "3",
        "3+",
        "+2",
        "3-2",
        "3+2+1",
        "1.5+0",
        "3h+2",
        "3+2x",
        "-3+2",
        "3+-2",
        "0+0",
        "2s+60",
        "181+0",
        "3+61",
        "10801s+0",
        "99999999999999999999+1",
    };
    for (int i = 0; i < COUNT(wrong); i++) {
        struct phrase why = {0};
        struct clock clock = {7, 7};
        assert_int_equal(clock_read(wrong[i], &clock, &why), ERR_BAD_CLOCK);
        assert_non_null(strstr(why.text, "3+2"));
        assert_int_equal(clock.seconds, 7);
    }
}

TEST(a_length_is_minutes_or_seconds_and_may_have_a_clock_after_it)
{
    static const struct {
        const char *typed;
        enum err err;
        int seconds, clock;
    } cases[] = {
        {"40", ERR_NONE, 2400, 0},           {"90s", ERR_NONE, 90, 0},
        {"40 minutos", ERR_NONE, 2400, 0},   {"40 3+2", ERR_NONE, 2400, 180},
        {"90 s, 45s + 1", ERR_NONE, 90, 45}, {"", ERR_BAD_LENGTH, 0, 0},
        {"0", ERR_BAD_LENGTH, 0, 0},         {"1441", ERR_BAD_LENGTH, 0, 0},
        {"1.5", ERR_BAD_LENGTH, 0, 0},       {"1,5", ERR_BAD_LENGTH, 0, 0},
        {"3+2", ERR_BAD_LENGTH, 0, 0},       {"1 hour", ERR_BAD_LENGTH, 0, 0},
        {"40 3", ERR_BAD_CLOCK, 0, 0},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        struct clock clock = {0};
        int seconds;
        assert_int_equal(length_read(cases[i].typed, &seconds, &clock, &(struct phrase){0}),
                         cases[i].err);
        assert_int_equal(cases[i].err ? 0 : seconds, cases[i].seconds);
        assert_int_equal(clock.seconds, cases[i].clock);
    }
}

TEST(a_time_shows_zero_only_once_it_is_gone)
{
    assert_string_equal(time_word(-5 * SECOND).text, "0:00");
    assert_string_equal(time_word(1).text, "0:01");
    assert_string_equal(time_word(221 * SECOND).text, "3:41");
    assert_string_equal(time_word(3723LL * SECOND).text, "1:02:03");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clock_is_read_however_it_is_spelled),
        cmocka_unit_test(a_wrong_clock_is_refused_with_an_example),
        cmocka_unit_test(a_length_is_minutes_or_seconds_and_may_have_a_clock_after_it),
        cmocka_unit_test(a_time_shows_zero_only_once_it_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
