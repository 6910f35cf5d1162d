#include "common/sys/language.h"

#include <stdlib.h>

#include "tests/support/test.h"

TEST(the_language_changes_at_any_moment_and_children_follow)
{
    for (int round = 0; round < 2; round++) {
        language_choose("es");
        assert_string_equal(_("water"), "agua");
        assert_string_equal(language_code(), "es");
        assert_string_equal(getenv("LANGUAGE"), "es");
        language_choose(round ? "en" : "xx");
        assert_string_equal(_("water"), "water");
        assert_string_equal(language_code(), "en");
        assert_string_equal(getenv("LANGUAGE"), "en");
    }
}

TEST(only_one_is_singular)
{
    for (int count = 0; count < 3; count++) {
        language_choose("es");
        assert_string_equal(ngettext("%d second", "%d seconds", count),
                            count == 1 ? "%d segundo" : "%d segundos");
        language_choose("en");
        assert_string_equal(ngettext("%d second", "%d seconds", count),
                            count == 1 ? "%d second" : "%d seconds");
    }
}

TEST(what_the_catalog_lacks_stays_in_english)
{
    language_choose("es");
    const char *const absent[] = {"", "\1 before all", "wate", "water ", "\xff after all"};
    for (int i = 0; i < COUNT(absent); i++)
        assert_ptr_equal(_(absent[i]), absent[i]);
    assert_string_equal(ngettext("a kraken", "krakens", 2), "krakens");
    assert_string_equal(ngettext("water", "waters", 2), "waters");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_language_changes_at_any_moment_and_children_follow),
        cmocka_unit_test(only_one_is_singular),
        cmocka_unit_test(what_the_catalog_lacks_stays_in_english),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
