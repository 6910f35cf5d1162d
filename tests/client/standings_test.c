#include <stdio.h>
#include <string.h>

#include "client/show/standings.h"
#include "client/text/lettering.h"
#include "tests/support/test.h"

static struct model model;
static struct canvas canvas;

/* What a picture is given in a terminal of 80 by 24. */
static const struct canvas_setting smallest = {80, 19, LOOK_ART, .pinned = true};

static const struct font small = {FACE_SMALL, 1};

static struct word name_of(int row)
{
    struct word name;
    snprintf(name.text, sizeof name.text, "p%03d", row);
    return name;
}

/* As the server would tell it: everyone is playing, or the first three have won. */
static void tell(int players, int first, enum tournament_state state)
{
    struct standings *standings = &model.arena.standings;
    struct tournament_news *news = &standings->tournament;
    *news = (struct tournament_news){1, "naval", {180, 5}, state, .players = players};
    standings->first = first;
    standings->count = MIN(players - first, STANDINGS_ROWS);
    for (int i = 0; i < standings->count; i++) {
        struct ranking *row = &standings->rows[i];
        *row = (struct ranking){first + i + 1, .points = 2, .state = ENTRANT_PLAYING};
        TEXT_COPY(row->name, name_of(first + i).text);
        if (state == TOURNAMENT_OVER && i < PODIUM_PLACES)
            news->winners[news->winner_count++] = (struct ranking){i + 1, "Ana", .points = 2};
    }
}

static void draw(struct canvas_setting setting)
{
    canvas_start(&canvas, setting.width, setting);
    standings_draw(&model, &canvas);
}

static bool shows(const char *text)
{
    for (int row = 0; row < canvas.height; row++)
        if (strstr(phrase_flatten(canvas_row(&canvas, row).text).text, text))
            return true;
    return false;
}

TEST(the_pages_give_everyone_a_place_of_their_own_inside_the_window)
{
    struct rng rng = {15};
    for (int trial = 0; trial < 150; trial++) {
        struct canvas_setting setting = {36 + rng_below(&rng, 220), 12 + rng_below(&rng, 60),
                                         rng_below(&rng, LOOK_ART + 1), .pinned = true};
        int players = 1 + rng_below(&rng, trial % 2 ? 40 : 250), placed = 0;
        enum tournament_state stage = rng_below(&rng, TOURNAMENT_OVER + 1);
        while (placed < players) {
            tell(players, placed, stage);
            draw(setting);
            assert_int_equal(canvas.spot_count,
                             MIN(standings_page_rows(&model, setting), players - placed));
            assert_true(canvas.height <= setting.height);
            for (const struct spot *spot = canvas.spots; spot < canvas.spots + canvas.spot_count;
                 spot++) {
                struct box box = spot->box;
                assert_string_equal(spot->command + strlen("watch "), name_of(placed++).text);
                assert_true(box.row + box.height <= canvas.height);
                assert_true(box.column >= 0 && box.column + box.width <= setting.width);
                assert_ptr_equal(canvas_spot_at(&canvas, box.row, box.column), spot);
            }
        }
    }
}

TEST(a_class_fits_the_smallest_window_and_is_larger_in_a_large_one)
{
    tell(30, 0, TOURNAMENT_RUNNING);
    draw(smallest);
    for (int row = 0; row < 30; row++)
        assert_true(shows(name_of(row).text));
    draw((struct canvas_setting){200, 48, LOOK_ART, .pinned = true});
    assert_int_equal(canvas.spot_count, 30);
    assert_true(canvas.spots[0].box.height >= 3);
}

TEST(a_name_without_capitals_stays_text)
{
    assert_int_equal(lettering_width(small, "山田"), 0);
    tell(2, 0, TOURNAMENT_RUNNING);
    TEXT_COPY(model.arena.standings.rows[1].name, "山田");
    draw(smallest);
    assert_true(shows("山田") && !shows("p000"));
}

static struct phrase lettered(const char *name)
{
    struct phrase rows = {0};
    canvas_start(&canvas, smallest.width, smallest);
    art_fill(&canvas, (struct box){0, 0, 1 + lettering_rows(small), smallest.width}, TINT_NIGHT);
    lettering_draw(&canvas, 2, 0, small, TINT_WHITE, name);
    for (const struct glyph *glyph = canvas.glyphs;
         glyph < canvas.glyphs + canvas.height * canvas.columns; glyph++)
        phrase_add(&rows, "%d,%d ", glyph->ground, glyph->ink);
    return rows;
}

TEST(large_names_keep_the_accents_of_spanish_and_drop_others)
{
    static const char *const letters[][3] = {{"á", "Á", "a"}, {"é", "É", "e"}, {"í", "Í", "i"},
                                             {"ó", "Ó", "o"}, {"ú", "Ú", "u"}, {"ñ", "Ñ", "n"}};
    for (int i = 0; i < COUNT(letters); i++) {
        assert_true(lettering_width(small, letters[i][0]) > 0);
        assert_string_equal(lettered(letters[i][0]).text, lettered(letters[i][1]).text);
        assert_string_not_equal(lettered(letters[i][0]).text, lettered(letters[i][2]).text);
    }
    assert_string_equal(lettered("François").text, lettered("francois").text);
    assert_string_equal(lettering_clipped(small, "Íñigo", lettering_width(small, "Íñ.")).text,
                        "Íñ.");
}

TEST(those_who_share_a_place_share_its_step)
{
    tell(30, 0, TOURNAMENT_OVER);
    struct tournament_news *news = &model.arena.standings.tournament;
    news->winners[1] = (struct ranking){1, "Bruno", .points = 2};
    news->winners[2] = (struct ranking){3, "Carla", .points = 1};
    draw(smallest);
    assert_true(shows("Ana") && shows("Bruno") && shows("Carla") && shows("1 point"));

    for (news->winner_count = 0; news->winner_count < PODIUM_ROWS;)
        news->winners[news->winner_count++] = (struct ranking){1, "Ana", .points = 2};
    draw(smallest);
    assert_true(shows("Ana") && shows(" more"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pages_give_everyone_a_place_of_their_own_inside_the_window),
        cmocka_unit_test(a_class_fits_the_smallest_window_and_is_larger_in_a_large_one),
        cmocka_unit_test(a_name_without_capitals_stays_text),
        cmocka_unit_test(large_names_keep_the_accents_of_spanish_and_drop_others),
        cmocka_unit_test(those_who_share_a_place_share_its_step),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    canvas_free(&canvas);
    return failures;
}
