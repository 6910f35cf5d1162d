/* What the battle's painters show. */
#include <string.h>

#include "client/games/chart.h"
#include "tests/support/test.h"

enum { E5 = 44, STEPS = 6, SHAPE_SIZE = 1024 };

/* One cell as someone sees it who tells no colors apart, but sea from what is on it. */
static void shape_of(const struct chart *chart, int step, char shape[SHAPE_SIZE])
{
    struct canvas canvas = {0};
    struct plot plot = {.step = MAX(step, 1)};
    struct box box = plot_cell(plot, E5);
    canvas_start(&canvas, plot_width(plot.step),
                 (struct canvas_setting){.width = plot_width(plot.step),
                                         .look = step ? LOOK_ART : LOOK_MARKS});
    (step == 0   ? chart_draw_marks
     : step == 1 ? chart_draw_tiles
                 : chart_draw_dots)(chart, &canvas, plot);

    struct phrase seen = {0};
    for (int i = 0; i < box.height * box.width; i++) {
        const struct glyph *glyph =
            canvas_at(&canvas, box.row + i / box.width, box.column + i % box.width);
        phrase_add(&seen, "%s%d", glyph->text, glyph->ground == chart_ground(chart, E5));
    }
    text_copy(shape, SHAPE_SIZE, seen.text);
    canvas_free(&canvas);
}

TEST(each_state_of_a_cell_has_a_shape_of_its_own_at_every_size)
{
    enum { LATEST = TOKEN_COUNT, CURSOR, STATES };
    for (int step = 0; step <= STEPS; step++) {
        char shapes[STATES][SHAPE_SIZE];
        /* Among marks the canvas draws the cursor, and a wreck is told by its letter. */
        for (int i = 0; i < (step ? STATES : CURSOR); i++) {
            struct chart chart = {.cursor = i == CURSOR ? E5 : NO_CELL};
            chart.tokens[E5] = (uint8_t)(i < TOKEN_COUNT ? i : TOKEN_WATER);
            chart.letters[E5] = i == TOKEN_WRECK ? 'a' : '\0';
            chart.latest = i == LATEST ? cellset_of(E5) : 0;
            shape_of(&chart, step, shapes[i]);
            for (int other = 0; other < i; other++)
                if (strcmp(shapes[i], shapes[other]) == 0)
                    fail_msg("at step %d, states %d and %d look alike", step, other, i);
        }
    }
}

TEST(no_two_ships_of_a_fleet_have_one_color_afloat_or_sunk)
{
    const struct game_ui *uis[] = {&naval_ui, &classic_ui};
    for (int i = 0; i < COUNT(uis) * SHIPS * SHIPS; i++) {
        struct board board = {.ui = uis[i / (SHIPS * SHIPS)]};
        struct hull one = hull_of(&board, i % SHIPS, (struct ship){0});
        struct hull other = hull_of(&board, i / SHIPS % SHIPS, (struct ship){0});
        assert_int_equal(hull_tint(&one, 0) == hull_tint(&other, 0), one.ship == other.ship);
        one.state = other.state = HULL_SUNK;
        assert_int_equal(hull_tint(&one, 0) == hull_tint(&other, 0), one.ship == other.ship);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_state_of_a_cell_has_a_shape_of_its_own_at_every_size),
        cmocka_unit_test(no_two_ships_of_a_fleet_have_one_color_afloat_or_sunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
