#include <string.h>

#include "tests/support/play.h"
#include "tests/support/test.h"

/* The example in the manual, against four cards that match nothing in it. */
static struct position example(void)
{
    static const char *const hands[SEATS][SLOTS] = {{"7 green", "5 yellow", "1 yellow", "6 yellow"},
                                                    {"2 red", "2 red", "3 blue", "4 blue"}};
    struct position game = started(&ucno_game, 0);
    game.state.ucno.cards.first_center = (uint8_t)card_of("8 yellow");
    for (int seat = 0; seat < SEATS; seat++)
        for (int slot = 0; slot < SLOTS; slot++)
            game.state.ucno.cards.hands[seat][slot] = (uint8_t)card_of(hands[seat][slot]);
    return game;
}

static enum err move(struct position *game, const char *line)
{
    struct move encoded = card_move(line);
    return position_apply(game, game->moves[0] > game->moves[1], &encoded);
}

static void rounds(struct position *game, int count, const char *first, const char *second)
{
    for (int i = 0; i < count; i++) {
        assert_int_equal(move(game, first), ERR_NONE);
        assert_int_equal(move(game, second), ERR_NONE);
    }
}

#define assert_outcome(game, why, who)                        \
    do {                                                      \
        assert_int_equal(position_outcome(game).ending, why); \
        assert_int_equal(position_outcome(game).winner, who); \
    } while (0)

TEST(a_card_must_match_in_color_or_number_and_its_slot_stays_empty)
{
    struct position game = example();
    assert_int_equal(move(&game, "play 1"), ERR_NO_MATCH);
    assert_int_equal(move(&game, "play 5"), ERR_NO_SUCH_SLOT);
    rounds(&game, 1, "play 4", "pass");
    assert_int_equal(ucno_center(&game.state.ucno.cards), card_of("6 yellow"));
    assert_int_equal(move(&game, "play 4"), ERR_EMPTY_SLOT);
    assert_int_equal(move(&game, "swap 4"), ERR_EMPTY_SLOT);
    assert_true(card_matches(card_of("6 red"), card_of("6 yellow")));
}

TEST(the_second_player_still_moves_after_the_first_ones_fourth_pass)
{
    struct position game = example();
    rounds(&game, 1, "play 2", "swap 1");
    rounds(&game, 3, "pass", "swap 1");
    assert_int_equal(move(&game, "pass"), ERR_NONE);
    assert_outcome(&game, ENDING_NONE, NOBODY);
    assert_int_equal(move(&game, "swap 1"), ERR_NONE);
    assert_outcome(&game, ENDING_PASSES, 0);
}

TEST(a_swap_resets_the_passes_and_equal_hands_draw)
{
    struct position game = example();
    rounds(&game, 3, "pass", "pass");
    rounds(&game, 1, "swap 2", "swap 2");
    rounds(&game, 3, "swap 2", "pass");
    assert_outcome(&game, ENDING_NONE, NOBODY);
    rounds(&game, 1, "swap 2", "pass");
    assert_outcome(&game, ENDING_PASSES, NOBODY);
}

TEST(an_emptied_hand_outranks_passes_which_outrank_the_limit)
{
    struct position game = example();
    rounds(&game, UCNO_MOVE_LIMIT / 2 - 4, "swap 1", "swap 1");
    struct position limit = game, passes = game;
    rounds(&limit, 4, "swap 1", "swap 1");
    assert_outcome(&limit, ENDING_MOVE_LIMIT, NOBODY);
    rounds(&passes, 4, "pass", "swap 1");
    assert_outcome(&passes, ENDING_PASSES, NOBODY);

    memset(game.state.ucno.cards.hands[1], card_of("8 red"), SLOTS);
    for (char line[] = "play 1"; line[5] <= '4'; line[5]++)
        rounds(&game, 1, "pass", line);
    assert_outcome(&game, ENDING_EMPTIED, 1);
}

TEST(a_view_never_shows_the_other_hand_even_at_the_end)
{
    struct position game = example();
    struct ucno_view view;
    uint8_t buffer[VIEW_SIZE];
    rounds(&game, 1, "play 2", "pass");
    assert_true(ucno_view_decode(&view, position_view(&game, 1, true, buffer)));
    assert_memory_equal(view.hands[0],
                        ((uint8_t[]){HIDDEN_CARD, NO_CARD, HIDDEN_CARD, HIDDEN_CARD}), SLOTS);
    assert_int_equal(view.hands[1][2], card_of("3 blue"));
}

/* Worked out apart from this program, from the formula in navald(8), for a secret of zeros. */
TEST(the_cards_are_a_stated_function_of_the_secret)
{
    struct position game;
    position_start(&game, &ucno_game, &(struct secret){{0}});
    const struct ucno_view *cards = &game.state.ucno.cards;
    assert_memory_equal(cards->hands, ((uint8_t[]){20, 13, 28, 9, 34, 2, 3, 34}),
                        sizeof cards->hands);
    assert_int_equal(cards->first_center, 34);
    rounds(&game, 1, "swap 3", "swap 1");
    assert_int_equal(cards->hands[0][2], 35);
    assert_int_equal(cards->hands[1][0], 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_card_must_match_in_color_or_number_and_its_slot_stays_empty),
        cmocka_unit_test(the_second_player_still_moves_after_the_first_ones_fourth_pass),
        cmocka_unit_test(a_swap_resets_the_passes_and_equal_hands_draw),
        cmocka_unit_test(an_emptied_hand_outranks_passes_which_outrank_the_limit),
        cmocka_unit_test(a_view_never_shows_the_other_hand_even_at_the_end),
        cmocka_unit_test(the_cards_are_a_stated_function_of_the_secret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
