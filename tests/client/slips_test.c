/* What a person at a terminal may type, and a script may not. */
#include <string.h>

#include "client/games/naval.h"
#include "client/games/ucno.h"
#include "common/view.h"
#include "tests/support/play.h"
#include "tests/support/test.h"

static struct rng rng = {1};

static void show(struct board *board, const struct position *game)
{
    uint8_t buffer[VIEW_SIZE];
    struct view view = view_of(game, 0, board->summary.seat, false, buffer);
    assert_true(board_update(board, &view));
}

static struct board seat_at(const struct position *game, int seat, bool person)
{
    struct board board;
    struct summary summary = {.seat = seat, .names = {"ana", "bruno"}};
    TEXT_COPY(summary.game, game->game->name);
    assert_true(board_open(&board, BOARD_LIVE, &summary));
    show(&board, game);
    board.person = person;
    return board;
}

/* The move, with a "?" if it is to be confirmed; "draft"; or a refusal's words. */
static struct phrase type(struct board *board, const char *line)
{
    struct board copy = *board;
    struct game_input input = {NO_VERB, line, board->question, &rng};
    struct parsed parsed = {0};
    struct phrase why = {0};
    for (int i = 0; i < board->ui->verb_count; i++)
        if (skip_word(line, board->ui->verbs[i].names))
            input = (struct game_input){i, skip_word(line, board->ui->verbs[i].names), 0, &rng};

    copy.question = board->question = 0;
    if (board->ui->parse(&copy, &input, &parsed, &why))
        return phrase_flatten(why.text);
    if (parsed.kind != PARSED_MOVE) {
        *board = copy;
        return phrase_of("draft");
    }
    copy.mode = BOARD_REPLAY;
    return phrase_of("%s%s", board->ui->coach->command(&copy, &parsed.move).text,
                     parsed.warning ? "?" : "");
}

#define assert_means(board, line, meaning) assert_string_equal(type(board, line).text, meaning)

static cellset drafted(const struct board *board)
{
    return fleet_cells(&board->naval.draft.fleet, naval_params(board));
}

TEST(random_again_gives_a_person_another_fleet_round_the_ships_placed_by_hand)
{
    struct position game = started(&classic_game, 0);
    struct board person = seat_at(&game, 0, true), script = seat_at(&game, 0, false);
    for (const char *const *line = (const char *[]){"a1h", "a2h", "a3h", "a4h", "random", NULL};
         *line; line++)
        assert_means(&person, *line, type(&script, *line).text);
    cellset kept = drafted(&script);
    for (int round = 0; round < 500; round++) {
        cellset before = drafted(&person);
        type(&person, "random");
        type(&script, "random");
        assert_true(drafted(&person) != before && drafted(&script) == kept);
        assert_int_equal(person.naval.draft.fleet.ships[3].head, cell_at(3, 0));
    }
    struct move wanted = naval_move_encode(person.naval.draft);
    struct parsed parsed = {0};
    naval_parse(&person, &(struct game_input){NAVAL_GO, "", 0, &rng}, &parsed, &(struct phrase){0});
    assert_memory_equal(&parsed.move, &wanted, sizeof wanted);
}

TEST(random_fills_a_salvo_with_open_cells_to_the_end_of_a_game)
{
    struct position game = both_placed(&naval_game, TOP_ROWS);
    struct board script = seat_at(&game, 0, false), first = seat_at(&game, 0, true);
    assert_means(&script, "random", "Your fleet is handed in already.");
    type(&first, "j9");
    assert_memory_equal(type(&first, "random").text, "fire J9 ", strlen("fire J9 "));
    while (!position_outcome(&game).ending) {
        int seat = position_may_move(&game, 1);
        struct board board = seat_at(&game, seat, true);
        assert_applies(&game, seat, salvo_of(type(&board, "random").text + strlen("fire ")));
    }
}

TEST(what_is_aimed_in_the_others_turn_waits_to_be_fired_in_ones_own)
{
    struct position game = both_placed(&naval_game, TOP_ROWS);
    struct board board = seat_at(&game, 1, true), script = seat_at(&game, 1, false), solo = board;
    solo.summary.level = LEVEL_EASY;
    assert_means(&script, "b7", "It is ana's turn.");
    assert_means(&solo, "b7", "It is ana's turn.");
    for (const char *const *line = (const char *[]){"b7 c3 j1", "undo j1", "d9", "fire", NULL};
         *line; line++)
        assert_means(&board, *line, "draft");

    assert_applies(&game, 0, salvo_of("J1 J2 J3"));
    show(&board, &game);
    assert_means(&board, "fire", "fire B7 C3 D9");
    assert_means(&board, "e1 e2 e3", "fire E1 E2 E3");
    assert_means(&board, "e1",
                 "This turn has 3 shots, pending ones included, so E1 is one too many.");
    assert_means(&board, "undo c3", "draft");
    assert_means(&board, "fire", "A cell is a letter and a number, as in \"fire B7\".");
    assert_means(&board, "e1", "fire B7 D9 E1");
}

static struct board holding(const char *center, const char *const hand[SLOTS], bool person)
{
    struct position game = started(&ucno_game, 0);
    struct board board = seat_at(&game, 0, person);
    board.ucno.view.first_center = (uint8_t)card_of(center);
    for (int slot = 0; slot < SLOTS; slot++)
        board.ucno.view.hands[0][slot] = hand[slot] ? (uint8_t)card_of(hand[slot]) : NO_CARD;
    return board;
}

TEST(a_digit_with_two_readings_costs_a_person_no_turn)
{
    static const char *const hand[] = {"8 red", "7 yellow", "5 yellow", "2 blue"};
    struct board person = holding("2 yellow", hand, true),
                 script = holding("2 yellow", hand, false);
    static const char *const cases[][3] = {
        {"3", "pass?", "pass"},
        {"3 pass", "pass", "pass"},
        {"pass", "pass", "pass"},
        {"play 7", "play 2", ""},
        {"5", "play 3", "The menu is \"1\" play, \"2\" swap, \"3\" pass and \"4\" resign."},
        {"swap 8", "swap 1", ""},
        {"play 8", "Card 1 is 8 red: neither its color nor its number matches 2 yellow.", ""},
        {"play 9", "You hold no 9, and cards are numbered from 1 to 4.", ""},
        {"play 2", "play 2", "play 2"},
        {"swap 2", "swap 2?", "swap 2"},
        {"swap card 2", "swap 2", "swap 2"},
        {"swap 3", "swap 3", "swap 3"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        assert_means(&person, cases[i][0], cases[i][1]);
        assert_means(&script, cases[i][0], cases[i][2]);
    }
}

TEST(a_face_is_pointed_to_or_asked_about_when_it_is_not_certain)
{
    struct board board = holding("1 red", (const char *[]){"6 red", "6 blue", NULL, "2 red"}, true);
    assert_means(&board, "3", "pass");
    assert_means(&board, "play 6", "play 1");
    assert_means(&board, "swap 6", "Which 6? Type \"swap 6 red\" or \"swap 6 blue\".");
    assert_means(&board, "play 2",
                 "Card 2 is 6 blue: neither its color nor its number matches 1 red. "
                 "For your 2 red, type \"play 4\".");

    board = holding("1 red", (const char *[]){"6 blue", "6 red", "9 blue", NULL}, true);
    assert_means(&board, "3", "pass?");
    assert_means(&board, "2", "draft");
    assert_means(&board, "2", "swap 2?");
    assert_means(&board, "2", "draft");
    assert_means(&board, "9", "swap 3");
}

static struct phrase answer(const struct board *board, const char *question)
{
    struct phrase lines = {0};
    return board->ui->brief->answer(board, question, &lines) ? phrase_flatten(lines.text)
                                                             : phrase_of("?");
}

TEST(a_short_question_gets_a_short_answer_with_cells_named_whole)
{
    struct position game = both_placed(&naval_game, TOP_ROWS);
    assert_applies(&game, 0, salvo_of("A2 B2 J2"));
    assert_applies(&game, 1, salvo_of("A1 A5 F6"));
    assert_applies(&game, 0, salvo_of("A3 E5 J10"));
    struct board board = seat_at(&game, 0, true), watcher = seat_at(&game, WATCHER, true);
    static const char *const cases[][2] = {
        {"e5", "Your shots: E5 hit.\nYour fleet: E5 unhurt carrier."},
        {"a5", "Your shots: A5 open.\nYour fleet: A5 hit carrier."},
        {"row 2", "Your shots: A2 sunk destroyer, B2 sunk destroyer, J2 water."},
        {"columna j", "Your shots: J2 water, J10 water."},
        {"7", "Your shots: nothing there."},
        {"the unfinished hits",
         "Unfinished hits: A3, E5. Open beside them: B3, A4, E4, D5, F5, E6."},
        {"afloat", "Your ships afloat: destroyer, cruiser, battleship, carrier.\n"
                   "bruno's ships afloat: gunboat, cruiser, battleship, carrier."},
        {"row 11", "?"},
        {"k5", "?"},
        {"hits on me", "?"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_string_equal(answer(&board, cases[i][0]).text, cases[i][1]);
    assert_string_equal(answer(&watcher, "a5").text,
                        "ana's shots: A5 open.\nbruno's shots: A5 hit.");

    board = holding("1 red", (const char *[]){"6 red", "6 blue", NULL, "2 red"}, true);
    assert_string_equal(answer(&board, "card 4").text, "Card 4: 2 red, playable.");
    assert_string_equal(answer(&board, "centro").text, "Center: 1 red.");
}

TEST(decimals_follow_the_language)
{
    assert_string_equal(decimal_word(1.96).text, "2.0");
    language_choose("es");
    assert_string_equal(decimal_word(-0.44).text, "-0,4");
    language_choose("en");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_again_gives_a_person_another_fleet_round_the_ships_placed_by_hand),
        cmocka_unit_test(random_fills_a_salvo_with_open_cells_to_the_end_of_a_game),
        cmocka_unit_test(what_is_aimed_in_the_others_turn_waits_to_be_fired_in_ones_own),
        cmocka_unit_test(a_digit_with_two_readings_costs_a_person_no_turn),
        cmocka_unit_test(a_face_is_pointed_to_or_asked_about_when_it_is_not_certain),
        cmocka_unit_test(a_short_question_gets_a_short_answer_with_cells_named_whole),
        cmocka_unit_test(decimals_follow_the_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
