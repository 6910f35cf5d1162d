/* Servers' places as they are typed, and their keys as they are saved. */
#include <string.h>

#include "client/net/known.h"
#include "client/net/target.h"
#include "tests/support/test.h"

#define HASH "47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU"

static struct known scan(const char *text, const char *label)
{
    FILE *file = fmemopen((char *)text, strlen(text), "r");
    struct known known = known_scan(file, label, NULL);
    fclose(file);
    return known;
}

TEST(one_server_has_one_label_however_it_is_typed)
{
    static const char *const cases[][2] = {
        {"Aula.local", "aula.local"},
        {" aula:6282 ", "aula"},
        {"aula:07000", "aula:7000"},
        {"::1", "::1"},
        {"[::1]", "::1"},
        {"[FD00::2]:7000", "[fd00::2]:7000"},
        {"fe80::1%eth0", "fe80::1%eth0"},
    };
    static const char *const bad[] = {"",     ":1",     "aula:", "aula:0", "aula:65536",
                                      "[::1", "[::1]7", "a b",   "a;b"};
    struct target target;
    for (int i = 0; i < COUNT(cases); i++) {
        assert_true(target_parse(&target, cases[i][0], 0));
        assert_string_equal(target.label, cases[i][1]);
    }
    for (int i = 0; i < COUNT(bad); i++)
        assert_false(target_parse(&target, bad[i], 0));
}

TEST(a_strangers_title_makes_a_label_that_is_safe_in_a_shell)
{
    struct target target, typed;
    target_label_by_title(&target, "Salón $(rm x); #2");
    assert_string_equal(target.label, "salón___rm_x____2._naval._tcp");
    assert_true(target_parse(&typed, target.label, 0));
    assert_string_equal(typed.label, target.label);
}

TEST(the_file_is_read_as_an_editor_may_have_saved_it)
{
    struct known known = scan("\xEF\xBB\xBF# naval known servers, version 1\r\n\r\n# mine\r\n"
                              "  AULA:6282\t sha256:" HASH "= ",
                              "aula");
    assert_int_equal(known.result, KNOWN_FOUND);
    assert_int_equal(known.line, 4);
    assert_string_equal(known.key.text, "SHA256:" HASH);
    assert_int_equal(scan("aula:7000 " HASH "\n", "aula").result, KNOWN_NOT);
}

TEST(a_line_that_cannot_be_read_is_never_skipped)
{
    struct known known = scan("other " HASH "\naula SHA256:short\n", "aula");
    assert_int_equal(known.result, KNOWN_DAMAGED);
    assert_int_equal(known.line, 2);
    assert_int_equal(scan("# naval known servers, version 2\n", "aula").result, KNOWN_NEWER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_server_has_one_label_however_it_is_typed),
        cmocka_unit_test(a_strangers_title_makes_a_label_that_is_safe_in_a_shell),
        cmocka_unit_test(the_file_is_read_as_an_editor_may_have_saved_it),
        cmocka_unit_test(a_line_that_cannot_be_read_is_never_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
