#include <string.h>

#include "common/text.h"
#include "tests/support/test.h"

/* Spelled in pieces, since compilers rightly distrust a literal that holds it. */
static const char right_to_left[] = {'a', '\xE2', '\x80', '\xAE', 'b', '\0'};

static bool same_name(const char *one, const char *other)
{
    struct name a, b;
    assert_int_equal(name_parse(&a, one), ERR_NONE);
    assert_int_equal(name_parse(&b, other), ERR_NONE);
    return strcmp(a.folded, b.folded) == 0;
}

TEST(names_compare_without_regard_to_case_form_or_spacing)
{
    assert_true(same_name("Straße", "STRASSE"));
    assert_true(same_name("ＡＮＡ", "ana"));
    assert_true(same_name("In\u0303igo", "IÑIGO"));
    assert_true(same_name(" Ana\u00A0 María ", "ana maría"));
    assert_true(same_name("علی\u200Cرضا", "علیرضا") && same_name("a\u200Dna", "ana"));
    assert_false(same_name("maria", "maría"));
    assert_false(same_name("\u0430na", "ana"));
}

TEST(a_name_has_1_to_24_visible_characters_of_any_script)
{
    static const char *const bad[] = {
        "",
        "  ",
        "a\tb",
        "a\u200Bb",
        "\u200C",
        "\u3164",
        "\u0301",
        "\xFF",
        "abcdefghijklmnopqrstuvwxy",
        right_to_left,
    };
    struct name name;
    for (int i = 0; i < COUNT(bad); i++)
        assert_int_equal(name_parse(&name, bad[i]), ERR_BAD_NAME);

    char longest[NAME_SIZE] = "";
    for (size_t i = 0; i < NAME_CHARACTERS; i++)
        memcpy(longest + 4 * i, "𠮷", sizeof "𠮷");
    assert_int_equal(name_parse(&name, longest), ERR_NONE);
    assert_string_equal(name.shown, longest);
}

TEST(chat_keeps_its_joiners_but_nothing_that_moves_or_reorders)
{
    assert_true(text_is_clean("👩\u200D🚀", strlen("👩\u200D🚀")));
    assert_false(text_is_clean(right_to_left, strlen(right_to_left)));
    char text[] = "ñ\033[2J\xFF\u2028.";
    text_scrub(text);
    assert_string_equal(text, "ñ?[2J????.");
}

TEST(a_copy_never_cuts_a_character)
{
    char short_one[5];
    TEXT_COPY(short_one, "añoñ");
    assert_string_equal(short_one, "año");
    TEXT_COPY(short_one, "abcñ");
    assert_string_equal(short_one, "abc");
}

static int columns_in(const char *text)
{
    int total = 0;
    for (int columns; *text; total += columns)
        text += text_step(text, &columns);
    return total;
}

TEST(text_is_as_wide_as_a_terminal_makes_it)
{
    assert_int_equal(columns_in("हिन्दी"), 5);
    assert_int_equal(columns_in("n\u0303山"), 3);
    assert_int_equal(columns_in("¿qué?"), 5);
    text_widen_ambiguous();
    assert_int_equal(columns_in("¿qué?"), 7);
}

TEST(a_number_is_digits_alone_and_within_bounds)
{
    static const char *const bad[] = {"", "-1", "1x", " 1", "11", "99999999999999999999999"};
    int number = 0;
    for (int i = 0; i < COUNT(bad); i++)
        assert_false(text_to_int(bad[i], 0, 10, &number));
    assert_true(text_to_int("010", 0, 10, &number));
    assert_int_equal(number, 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_compare_without_regard_to_case_form_or_spacing),
        cmocka_unit_test(a_name_has_1_to_24_visible_characters_of_any_script),
        cmocka_unit_test(chat_keeps_its_joiners_but_nothing_that_moves_or_reorders),
        cmocka_unit_test(a_copy_never_cuts_a_character),
        cmocka_unit_test(text_is_as_wide_as_a_terminal_makes_it),
        cmocka_unit_test(a_number_is_digits_alone_and_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
