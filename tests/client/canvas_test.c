#include <string.h>

#include "client/text/canvas.h"
#include "client/text/grid.h"
#include "tests/support/test.h"

static struct canvas canvas;

static struct phrase row(int number)
{
    return phrase_flatten(canvas_row(&canvas, number).text);
}

TEST(wide_and_accented_names_take_their_true_columns)
{
    canvas_start(&canvas, 80, (struct canvas_setting){.width = 80});
    assert_int_equal(canvas_put(&canvas, 0, 0, STYLE_PLAIN, "山田"), 4);
    assert_int_equal(canvas_put(&canvas, 1, 0, STYLE_PLAIN, "an\u0303os"), 4);
    assert_int_equal(canvas_fit(&canvas, 2, 0, 4, STYLE_PLAIN, "山田さん"), 3);
    canvas_put(&canvas, 0, 1, STYLE_PLAIN, "x");
    assert_string_equal(row(0).text, " x田");
    assert_string_equal(row(1).text, "an\u0303os");
    assert_string_equal(row(2).text, "山…");
}

TEST(only_our_own_backquotes_make_something_to_click)
{
    canvas_start(&canvas, 80, (struct canvas_setting){.width = 80});
    canvas_put(&canvas, 0, 0, STYLE_PLAIN, phrase_of("%s: `accept`", "`resign`").text);
    assert_string_equal(row(0).text, "`resign`: accept");
    assert_null(canvas_spot_at(&canvas, 0, 3));
    assert_string_equal(canvas_spot_at(&canvas, 0, 12)->command, "accept");
}

TEST(a_rule_drops_whole_parts_to_fit)
{
    canvas_start(&canvas, 30, (struct canvas_setting){.width = 30, .look = LOOK_ASCII});
    canvas_rule(&canvas, "Your turn · one · two", "aside", false);
    canvas_rule(&canvas, "Your turn · one · two", "aside", true);
    assert_string_equal(row(0).text, "-- Your turn, one, two -------");
    assert_string_equal(row(1).text, "-- Your turn, one --- aside --");
}

TEST(a_list_lines_up_or_else_reads_as_sentences)
{
    static struct grid grid;
    static const char *const names[] = {"山田", "Íñigo"};
    for (int i = 0; i < COUNT(names); i++) {
        grid_row(&grid);
        grid_cell(&grid, "%s", names[i]);
        grid_cell(&grid, "free");
    }
    assert_string_equal(grid_line(&grid, 0, 13).text, "  山田   free");
    assert_string_equal(grid_line(&grid, 1, 13).text, "  Íñigo  free");
    assert_string_equal(grid_line(&grid, 0, 12).text, "山田, free.");
    assert_string_equal(grid_line(&grid, 1, 12).text, "Íñigo, free.");
}

TEST(a_line_breaks_at_a_space_but_not_inside_a_command)
{
    assert_int_equal(phrase_fit("one two three", 9), strlen("one two"));
    assert_int_equal(phrase_fit(phrase_of("type `play ucno`").text, 12), strlen("type"));
    assert_int_equal(phrase_fit("山山山", 5), strlen("山山"));
}

TEST(words_that_stand_for_a_name_get_a_capital_only_to_begin_a_sentence)
{
    struct phrase it = phrase_of("%cla computadora", MARK_NOUN), text = {0};
    phrase_styled(&text, STYLE_BOLD, "¡%s gana a ana!", it.text);
    phrase_add(&text, " Turno de %s. %s pasa. %s pasa\n%s", it.text, "ana", it.text, it.text);
    assert_string_equal(phrase_flatten(text.text).text,
                        "¡La computadora gana a ana! Turno de la computadora. ana pasa. "
                        "La computadora pasa\nLa computadora");
    assert_int_equal(phrase_fit(it.text, 2), 1 + strlen("la"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wide_and_accented_names_take_their_true_columns),
        cmocka_unit_test(only_our_own_backquotes_make_something_to_click),
        cmocka_unit_test(a_rule_drops_whole_parts_to_fit),
        cmocka_unit_test(a_list_lines_up_or_else_reads_as_sentences),
        cmocka_unit_test(a_line_breaks_at_a_space_but_not_inside_a_command),
        cmocka_unit_test(words_that_stand_for_a_name_get_a_capital_only_to_begin_a_sentence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
