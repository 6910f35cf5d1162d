/* Moves as people type them. */
#include <string.h>

#include "client/games/naval.h"
#include "client/games/ucno.h"
#include "tests/support/play.h"
#include "tests/support/test.h"

static struct board board_of(const struct position *game)
{
    uint8_t buffer[VIEW_SIZE];
    struct board board;
    struct summary summary = {.names = {"ana", "bruno"}};
    TEXT_COPY(summary.game, game->game->name);
    struct view view = {.may_move = {true}, .state = position_view(game, 0, false, buffer)};
    assert_true(board_open(&board, BOARD_LIVE, &summary) && board_update(&board, &view));
    return board;
}

/* What a line without a verb comes to: the move, the draft, or the error's name. */
static struct phrase meaning(struct board board, const char *line)
{
    char simple[LINE_SIZE];
    struct parsed parsed = {0};
    struct phrase why = {0};
    assert_true(text_simplify(simple, sizeof simple, line));
    enum err err = board.ui->parse(
        &board, &(struct game_input){NO_VERB, simple, board.question, NULL}, &parsed, &why);
    if (err || parsed.kind == PARSED_QUESTION || parsed.kind == PARSED_RESIGN)
        return phrase_of("%s", err                            ? err_name(err)
                               : parsed.kind == PARSED_RESIGN ? "resign"
                                                              : "which?");
    if (parsed.kind == PARSED_DRAFT) {
        board.ui->draft->tell(&board, &why);
        return why;
    }
    board.mode = BOARD_REPLAY;
    return board.ui->coach->command(&board, &parsed.move);
}

static void check(struct board board, const char *const (*cases)[2], int count)
{
    for (int i = 0; i < count; i++)
        assert_string_equal(phrase_of("%s: %s", cases[i][0], meaning(board, cases[i][0]).text).text,
                            phrase_of("%s: %s", cases[i][0], cases[i][1]).text);
}

TEST(case_spacing_and_separators_do_not_matter_in_a_salvo)
{
    static const char *const cases[][2] = {
        {"B7 C3 D10", "fire B7 C3 D10"},
        {"b7,c3;d10", "fire B7 C3 D10"},
        {"b7c3d10", "fire B7 C3 D10"},
        {"B-7 C–3 (d, 10)", "fire B7 C3 D10"},
        {"7b 3c 10d", "fire B7 C3 D10"},
        {"7bc3 d 10.", "fire B7 C3 D10"},
        {"Ｂ７\u00A0c03 d10", "fire B7 C3 D10"},
        {"b7 c3", "Pending: B7 C3."},
        {"at b7, c3 and d10", "fire B7 C3 D10"},
        {"a a7 y A 3 y 1a", "fire A7 A3 A1"},
        {"a 7", "Pending: A7."},
        {"a5-a7", "usage"},
        {"a5 a a7", "usage"},
        {"a5-a6", "Pending: A5 A6."},
        {"a5-a7-a9", "fire A5 A7 A9"},
        {"b73c", "usage"},
        {"b7 c", "usage"},
        {"a1 0", "usage"},
        {"k1", "off_grid"},
        {"a0", "off_grid"},
        {"a99999999999999", "off_grid"},
        {"b7 7b", "already_chosen"},
        {"a1 a2 a3 a4", "salvo_full"},
        {"hello there", "unknown_command"},
    };
    struct position game = both_placed(&naval_game, TOP_ROWS);
    check(board_of(&game), cases, COUNT(cases));
}

TEST(a_ship_takes_its_direction_before_or_after_its_cell)
{
    static const char *const cases[][2] = {
        {"B7 h", "The destroyer runs from B7 to C7."},
        {"b7v", "The destroyer runs from B7 to B8."},
        {"7b,H", "The destroyer runs from B7 to C7."},
        {"h5h", "The destroyer runs from H5 to I5."},
        {"h5v", "The destroyer runs from H5 to H6."},
        {"v5h", "The destroyer runs from H5 to H6."},
        {"h b5", "The destroyer runs from B5 to C5."},
        {"b7 vertical", "The destroyer runs from B7 to B8."},
        {"b7 abajo", "The destroyer runs from B7 to B8."},
        {"en b7 hacia abajo", "The destroyer runs from B7 to B8."},
        {"7a a la derecha", "The destroyer runs from A7 to B7."},
        {"e1-e2", "The destroyer runs from E1 to E2."},
        {"b9 a a9", "The destroyer runs from A9 to B9."},
        {"j10 to j9", "The destroyer runs from J9 to J10."},
        {"e1-e3", "usage"},
        {"e1 f2", "usage"},
        {"b7", "usage"},
        {"b7 x", "usage"},
        {"j1 h", "off_grid"},
    };
    struct position game = started(&classic_game, 0);
    check(board_of(&game), cases, COUNT(cases));
}

TEST(the_menu_asks_for_a_card_and_only_a_bare_number_answers)
{
    static const char *const cases[][2] = {
        {"2", "which?"},     {"2 4", "swap 4"},
        {"2,4", "swap 4"},   {"2 cambiar carta 1", "swap 1"},
        {"3", "pass"},       {"3 pass", "pass"},
        {"4", "resign"},     {"4 4", "usage"},
        {"24", "usage"},     {"2 5", "no_such_slot"},
        {"2 1 1", "usage"},  {"0", "usage"},
        {"card 3", "usage"}, {"la carta 4", "usage"},
    };
    static const char *const answers[][2] = {
        {"4", "swap 4"}, {"3 pass", "pass"}, {"la 3", "swap 3"}, {"9", "no_such_slot"}};
    struct position game = started(&ucno_game, 0);
    struct board board = board_of(&game);
    check(board, cases, COUNT(cases));
    board.ucno.view.hands[0][2] = board.ucno.view.first_center = (uint8_t)card_of("3 red");
    assert_string_equal(meaning(board, "3 Rojo").text, "play 3");
    assert_string_equal(meaning(board, "1 jugar la carta 3").text, "play 3");
    board.question = UCNO_SWAP;
    check(board, answers, COUNT(answers));
    assert_string_equal(meaning(board, "red 3").text, "swap 3");
}

TEST(any_typed_move_is_refused_or_is_one_that_the_rules_accept)
{
    static const char *const pieces[] = {"a", "J",  "k", "h", "1", "2",
                                         "4", "10", "0", " ", ",", "ñ"};
    struct position game = both_placed(&naval_game, TOP_ROWS);
    struct rng rng = {3};
    int moves = 0;
    for (int round = 0; round < 20000; round++) {
        struct phrase line = {0};
        for (int count = 6 + rng_below(&rng, 3); count > 0; count--)
            phrase_add(&line, "%s", pieces[rng_below(&rng, COUNT(pieces))]);
        struct phrase meant = meaning(board_of(&game), line.text);
        if (strncmp(meant.text, "fire ", 5) != 0)
            continue;
        struct position next = game;
        assert_applies(&next, 0, salvo_of(meant.text + 5));
        moves++;
    }
    assert_true(moves > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(case_spacing_and_separators_do_not_matter_in_a_salvo),
        cmocka_unit_test(a_ship_takes_its_direction_before_or_after_its_cell),
        cmocka_unit_test(the_menu_asks_for_a_card_and_only_a_bare_number_answers),
        cmocka_unit_test(any_typed_move_is_refused_or_is_one_that_the_rules_accept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
