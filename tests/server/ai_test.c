#include "tests/support/test.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

#include "server/ai/naval_odds.h"
#include "server/ai/ucno_shape.h"
#include "tests/support/play.h"

static const struct game *const ship_games[] = {&naval_game, &classic_game};

static struct move think(const struct position *position, int seat, enum level level, uint64_t seed)
{
    return level_move(position, seat, level, &(struct rng){seed});
}

static bool same_move(struct move a, struct move b)
{
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static int winner(const struct game *game, enum level first, enum level second, int seed)
{
    struct position position = started(game, seed);
    struct rng seeds = {seed};
    while (!position_outcome(&position).ending) {
        int seat = position_may_move(&position, 0) ? 0 : 1;
        struct move move = think(&position, seat, seat ? second : first, rng_next(&seeds));
        assert_int_equal(position_apply(&position, seat, &move), ERR_NONE);
    }
    return position_outcome(&position).winner;
}

/* Both seats have this fleet and fire these shots, of two characters each, and seat 0 is to move.
 */
static struct position battle(const struct game *game, const char *fleet, const char *shots)
{
    struct position position = both_placed(game, fleet);
    struct naval_move move = {.firing = true};
    for (; *shots; shots += 2 + strspn(shots + 2, " ")) {
        move.salvo.cells[move.salvo.count++] = cell_of(shots);
        if (move.salvo.count < position.state.naval.params->salvo)
            continue;
        for (int seat = 0; seat < SEATS; seat++)
            assert_applies(&position, seat, naval_move_encode(move));
        move.salvo.count = 0;
    }
    return position;
}

static int first_shot(const struct position *position, enum level level, int seed)
{
    struct move encoded = think(position, 0, level, seed);
    struct naval_move move;
    assert_true(naval_move_decode(&move, &encoded));
    return move.salvo.cells[0];
}

/* Cards are written as "8y"; "--" is an empty slot. */
static uint8_t card_named(const char *name)
{
    static const char colors[] = "gbyr";
    if (name[0] == '-')
        return NO_CARD;
    return (uint8_t)card_make((enum color)(strchr(colors, name[1]) - colors), name[0] - '0');
}

static struct position dealt(const char *center, const char *first, const char *second)
{
    struct position position = started(&ucno_game, 0);
    struct ucno_view *view = &position.state.ucno.cards;
    view->first_center = card_named(center);
    for (int slot = 0; slot < SLOTS; slot++) {
        view->hands[0][slot] = card_named(first + 3 * slot);
        view->hands[1][slot] = card_named(second + 3 * slot);
    }
    return position;
}

#define assert_chooses(position, seat, level, line) \
    assert_true(same_move(think(position, seat, level, 1), card_move(line)))

struct errand {
    pthread_t thread;
    struct position positions[2];
    struct move moves[2];
};

static void *run_errand(void *argument)
{
    struct errand *errand = argument;
    for (int i = 0; i < COUNT(errand->moves); i++)
        errand->moves[i] = think(&errand->positions[i], 0, LEVEL_HARD, 1);
    return NULL;
}

/* Runs first, so that the threads race to build the tables. */
TEST(threads_that_start_together_make_the_same_moves)
{
    struct errand errands[4];
    for (struct errand *errand = errands; errand < errands + COUNT(errands); errand++) {
        errand->positions[0] = started(&ucno_game, 1);
        errand->positions[1] = battle(&naval_game, "A1h A2h A3h A4h A5h", "C4 F6 H8");
        assert_int_equal(pthread_create(&errand->thread, NULL, run_errand, errand), 0);
    }
    for (int i = 0; i < COUNT(errands); i++) {
        assert_int_equal(pthread_join(errands[i].thread, NULL), 0);
        assert_true(same_move(errands[i].moves[0], errands[0].moves[0]));
        assert_true(same_move(errands[i].moves[1], errands[0].moves[1]));
    }
}

TEST(every_level_plays_every_game_lawfully_to_a_result)
{
    for (int game = 0; game < GAME_COUNT; game++)
        for (enum level first = LEVEL_EASY; first < LEVEL_COUNT; first++)
            for (enum level second = LEVEL_EASY; second < LEVEL_COUNT; second++)
                assert_in_range(
                    winner(games[game], first, second, (int)(first * 4 + second)), 0,
                    games[game] == &naval_game || games[game] == &classic_game ? 1 : NOBODY);
}

TEST(hard_beats_easy_from_the_second_seat)
{
    int wins[GAME_COUNT] = {0};
    for (int game = 0; game < GAME_COUNT; game++)
        for (int seed = 0; seed < (games[game] == &ucno_game ? 400 : 10); seed++)
            wins[game] += winner(games[game], LEVEL_EASY, LEVEL_HARD, seed) == 1;
    assert_in_range(wins[game_index(&naval_game)], 7, 10);
    assert_int_equal(wins[game_index(&classic_game)], 10);
    assert_in_range(wins[game_index(&ucno_game)], 220, 400);
}

TEST(another_hidden_fleet_does_not_change_the_shot)
{
    for (int game = 0; game < COUNT(ship_games); game++) {
        struct position one = battle(ship_games[game], "A1h A2h A3h A4h C5h", "E5 H8 B9");
        struct position other = battle(ship_games[game], "J1v I1v H1v A10h E3v", "E5 H8 B9");
        other.state.naval.sides[0].fleet = one.state.naval.sides[0].fleet;
        for (enum level level = LEVEL_EASY; level < LEVEL_COUNT; level++)
            for (int seed = 0; seed < 10; seed++)
                assert_true(same_move(think(&one, 0, level, seed), think(&other, 0, level, seed)));
    }
}

TEST(another_hidden_hand_or_deck_does_not_change_the_move)
{
    for (int seed = 0; seed < 20; seed++) {
        struct position one = started(&ucno_game, seed), other = started(&ucno_game, 100 + seed);
        memcpy(other.state.ucno.cards.hands[1], one.state.ucno.cards.hands[1], SLOTS);
        other.state.ucno.cards.first_center = one.state.ucno.cards.first_center;
        assert_applies(&one, 0, card_move("swap 3"));
        assert_applies(&other, 0, card_move("swap 3"));
        for (enum level level = LEVEL_EASY; level < LEVEL_COUNT; level++)
            assert_true(same_move(think(&one, 1, level, seed), think(&other, 1, level, seed)));
    }
}

TEST(the_computer_places_a_different_fleet_every_game)
{
    for (int game = 0; game < COUNT(ship_games); game++) {
        struct position position = started(ship_games[game], 0);
        for (enum level level = LEVEL_EASY; level < LEVEL_COUNT; level++) {
            struct move fleets[50];
            for (int i = 0; i < COUNT(fleets); i++) {
                fleets[i] = think(&position, 1, level, i);
                for (int j = 0; j < i; j++)
                    assert_false(same_move(fleets[i], fleets[j]));
            }
        }
    }
}

TEST(easy_fires_evenly_even_beside_a_hit)
{
    struct position position = battle(&classic_game, "A1h A2h A3h A4h C5h", "E5");
    int counts[CELLS] = {0};
    for (int seed = 0; seed < 100 * (CELLS - 1); seed++)
        counts[first_shot(&position, LEVEL_EASY, seed)]++;
    for (int cell = 0; cell < CELLS; cell++)
        if (cell != cell_of("E5"))
            assert_in_range(counts[cell], 60, 140);
    assert_int_equal(counts[cell_of("E5")], 0);
}

TEST(normal_follows_a_line_of_hits)
{
    struct position position = battle(&classic_game, "A1h A2h A3h A4h C6h", "C6 B6 D6");
    for (int seed = 0; seed < 10; seed++)
        assert_int_equal(first_shot(&position, LEVEL_NORMAL, seed), cell_of("E6"));
}

TEST(normal_turns_aside_when_a_line_was_two_ships_that_touch)
{
    struct position position = battle(&classic_game, "J1v E1v F1v A9h A10h", "E1 F1 G1 D1");
    for (int seed = 0; seed < 10; seed++)
        assert_in_range(first_shot(&position, LEVEL_NORMAL, seed), cell_of("E2"), cell_of("F2"));
}

TEST(normal_and_hard_return_to_a_hit_that_the_sunk_ship_does_not_explain)
{
    struct position position = battle(&classic_game, "B1h A1v J1v A9h A10h", "A1 B1 C1");
    assert_int_equal(first_shot(&position, LEVEL_NORMAL, 1), cell_of("A2"));
    assert_int_equal(cell_column(first_shot(&position, LEVEL_HARD, 1)), 0);
}

/* Of a sample of all fleets, those that fit the shots give the true chances. */
TEST(the_odds_agree_with_counting_fleets)
{
    struct position position = battle(&classic_game, "A1h A2h A3h D3v C7h", "D5 E5 G4 E7 B6");
    const struct naval_params *params = classic_game.params;
    struct style any = style_any();
    struct prior prior = {0};
    struct odds odds;
    double chances[CELLS];

    prior_add(&prior, params, &any, 1);
    odds_weigh(&odds, &position.state.naval.sides[0], params, &prior);
    odds_chances(&odds, chances);

    struct rng rng = {1};
    int counts[CELLS] = {0}, fitting = 0;
    while (fitting < 4000) {
        struct fleet fleet = {0};
        fleet_complete(&fleet, params, &rng);
        cellset cells = fleet_cells(&fleet, params);
        if ((cells & odds.fired) != odds.hits)
            continue;
        fitting++;
        for (cells &= ~odds.fired; cells;)
            counts[cellset_take(&cells)]++;
    }
    for (int cell = 0; cell < CELLS; cell++)
        assert_true(fabs(chances[cell] - (double)counts[cell] / fitting) < 0.05);
}

TEST(easy_plays_its_lowest_slot_that_matches)
{
    struct position position = dealt("8y", "7g 5y 1y 8r", "1g 1g 1g 1g");
    assert_chooses(&position, 0, LEVEL_EASY, "play 2");
}

TEST(easy_when_stuck_passes_half_the_time_and_otherwise_swaps_any_card)
{
    struct position position = dealt("8y", "7g -- 1b 2r", "1g 1g 1g 1g");
    int passes = 0, swaps[SLOTS] = {0};
    for (int seed = 0; seed < 1200; seed++) {
        struct move encoded = think(&position, 0, LEVEL_EASY, seed);
        struct ucno_move move;
        assert_true(ucno_move_decode(&move, &encoded));
        passes += move.action == UCNO_PASS;
        swaps[move.slot] += move.action == UCNO_SWAP;
    }
    assert_in_range(passes, 540, 660);
    assert_in_range(swaps[0], 160, 240);
    assert_int_equal(swaps[1], 0);
    assert_in_range(swaps[2], 160, 240);
    assert_in_range(swaps[3], 160, 240);
}

TEST(normal_starts_the_longest_chain_and_like_hard_swaps_the_odd_card)
{
    struct position open = dealt("8y", "8r 5y 5b 3b", "1g 1g 1g 1g");
    struct position stuck = dealt("8y", "2b 3b 7r 4b", "1g 1g 1g 1g");
    assert_chooses(&open, 0, LEVEL_NORMAL, "play 2");
    assert_chooses(&stuck, 0, LEVEL_NORMAL, "swap 3");
    assert_chooses(&stuck, 0, LEVEL_HARD, "swap 3");
}

TEST(hard_makes_the_fourth_pass_when_ahead_and_never_when_behind)
{
    struct position ahead = dealt("8y", "1g 2g 3g --", "1b 2r -- --");
    struct position behind = dealt("8y", "1g -- -- --", "1b 2r -- --");
    for (int round = 0; round <= PASSES_ALLOWED; round++) {
        assert_applies(&ahead, 0, card_move("swap 1"));
        assert_applies(&behind, 0, card_move("swap 1"));
        if (round < PASSES_ALLOWED) {
            assert_applies(&ahead, 1, card_move("pass"));
            assert_applies(&behind, 1, card_move("pass"));
        }
    }
    assert_chooses(&ahead, 1, LEVEL_HARD, "pass");
    assert_int_equal(think(&behind, 1, LEVEL_HARD, 1).data[0], UCNO_SWAP);
}

TEST(a_shape_ignores_names_and_slots_but_not_matches)
{
    static struct shapes shapes;
    shapes_list(&shapes);
    uint8_t g1 = card_named("1g"), g2 = card_named("2g"), b2 = card_named("2b");
    uint8_t r9 = card_named("9r"), r4 = card_named("4r"), y4 = card_named("4y");

    int chain = shape_of(&shapes, (struct hand){{g2, b2, NO_CARD, NO_CARD}, g1});
    assert_int_equal(shapes.count, SHAPES);
    assert_int_equal(shape_of(&shapes, (struct hand){{NO_CARD, y4, NO_CARD, r4}, r9}), chain);
    assert_int_not_equal(shape_of(&shapes, (struct hand){{g2, y4, NO_CARD, NO_CARD}, g1}), chain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_start_together_make_the_same_moves),
        cmocka_unit_test(every_level_plays_every_game_lawfully_to_a_result),
        cmocka_unit_test(hard_beats_easy_from_the_second_seat),
        cmocka_unit_test(another_hidden_fleet_does_not_change_the_shot),
        cmocka_unit_test(another_hidden_hand_or_deck_does_not_change_the_move),
        cmocka_unit_test(the_computer_places_a_different_fleet_every_game),
        cmocka_unit_test(easy_fires_evenly_even_beside_a_hit),
        cmocka_unit_test(normal_follows_a_line_of_hits),
        cmocka_unit_test(normal_turns_aside_when_a_line_was_two_ships_that_touch),
        cmocka_unit_test(normal_and_hard_return_to_a_hit_that_the_sunk_ship_does_not_explain),
        cmocka_unit_test(the_odds_agree_with_counting_fleets),
        cmocka_unit_test(easy_plays_its_lowest_slot_that_matches),
        cmocka_unit_test(easy_when_stuck_passes_half_the_time_and_otherwise_swaps_any_card),
        cmocka_unit_test(normal_starts_the_longest_chain_and_like_hard_swaps_the_odd_card),
        cmocka_unit_test(hard_makes_the_fourth_pass_when_ahead_and_never_when_behind),
        cmocka_unit_test(a_shape_ignores_names_and_slots_but_not_matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
