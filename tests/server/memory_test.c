#include "tests/support/test.h"

#include "server/ai/ai.h"
#include "server/ai/naval_style.h"
#include "tests/support/play.h"

enum { PERSON, COMPUTER };

typedef bool habit(const struct fleet *fleet, const struct naval_params *params);

static const char *const favorite = "B2h H1v C9h J5v D5h";

static bool any(UNUSED const struct fleet *fleet, UNUSED const struct naval_params *params)
{
    return true;
}

static bool on_edge(const struct fleet *fleet, const struct naval_params *params)
{
    for (int ship = 0; ship < SHIPS; ship++) {
        int berth = ship_berth(fleet->ships[ship], params->sizes[ship]);
        if (berth / MARGINS > 0 && berth % MARGINS > 0)
            return false;
    }
    return true;
}

static bool in_north(const struct fleet *fleet, const struct naval_params *params)
{
    return fleet_cells(fleet, params) < cellset_of(CELLS / 2);
}

static bool apart(const struct fleet *fleet, const struct naval_params *params)
{
    for (struct fleet fewer = *fleet; --fewer.count > 0;) {
        cellset last = ship_cells(fleet->ships[fewer.count], params->sizes[fewer.count]);
        if (cellset_spread(last) & fleet_cells(&fewer, params))
            return false;
    }
    return true;
}

static bool first_on_j9(const struct fleet *fleet, UNUSED const struct naval_params *params)
{
    return fleet->ships[0].head == cell_at(8, 9);
}

static struct move draw(habit *keeps, struct rng *rng)
{
    struct naval_move move;
    do {
        move = (struct naval_move){0};
        fleet_complete(&move.fleet, classic_game.params, rng);
    } while (!keeps(&move.fleet, classic_game.params));
    return naval_move_encode(move);
}

/* A game that was resigned once the person had placed this fleet. */
static void remember(struct memory *memory, struct move fleet)
{
    struct record record;
    record_start(&record, &classic_game, &(struct secret){0});
    record_add(&record, (struct step){PERSON, fleet});
    record.outcome = (struct outcome){ENDING_RESIGNED, COMPUTER};
    ai_remember(memory, &record, COMPUTER);
}

/* Adds games before those that are there. */
static void remember_some(struct memory *memory, habit *keeps, int count, struct rng *rng)
{
    while (count-- > 0)
        remember(memory, draw(keeps, rng));
}

static int shots_to_sink(struct move fleet, const struct memory *memory, enum level level, int seed)
{
    struct position position = started(&classic_game, 0);
    struct rng rng = {seed};
    int shots = 0;
    for (int seat = 0; seat < SEATS; seat++)
        assert_applies(&position, seat, fleet);
    for (; !position_outcome(&position).ending; shots++) {
        uint8_t view[VIEW_SIZE];
        struct sight sight = {&classic_game, COMPUTER,
                              position_view(&position, COMPUTER, false, view)};
        struct move shot = ai_move_with(&sight, memory, level, &rng);
        assert_int_equal(classic_game.apply(&position.state, COMPUTER, &shot), ERR_NONE);
    }
    return shots;
}

static struct memory of_favorite(int games_played)
{
    struct memory memory = {0};
    while (games_played-- > 0)
        remember(&memory, fleet_of(favorite));
    return memory;
}

TEST(hard_goes_straight_to_a_fleet_that_it_has_seen_again_and_again)
{
    struct memory none = {0}, memory = of_favorite(3);
    assert_int_equal(shots_to_sink(fleet_of(favorite), &memory, LEVEL_HARD, 1), 17);
    assert_true(shots_to_sink(fleet_of(favorite), &none, LEVEL_HARD, 1) > 25);
}

TEST(hard_still_sinks_a_fleet_that_breaks_every_habit)
{
    struct memory memory = of_favorite(MEMORY_GAMES + 1);
    assert_int_equal(memory.count, MEMORY_GAMES);
    assert_in_range(shots_to_sink(fleet_of("A1h A3v E7h G2v A10h"), &memory, LEVEL_HARD, 1), 17,
                    70);
}

TEST(easy_and_normal_remember_nothing)
{
    struct memory none = {0}, memory = of_favorite(5);
    for (enum level level = LEVEL_EASY; level < LEVEL_HARD; level++) {
        assert_false(ai_remembers(&classic_game, level));
        assert_int_equal(shots_to_sink(fleet_of(favorite), &memory, level, 1),
                         shots_to_sink(fleet_of(favorite), &none, level, 1));
    }
}

TEST(only_a_finished_game_with_a_fleet_is_remembered)
{
    struct memory memory = {0};
    struct record record;
    record_start(&record, &classic_game, &(struct secret){0});
    record.outcome = (struct outcome){ENDING_RESIGNED, COMPUTER};
    ai_remember(&memory, &record, COMPUTER);

    record_add(&record, (struct step){PERSON, fleet_of(favorite)});
    record.outcome = (struct outcome){ENDING_NONE, NOBODY};
    ai_remember(&memory, &record, COMPUTER);
    assert_int_equal(memory.count, 0);
}

TEST(a_steady_habit_is_noticed_and_let_go_once_it_is_dropped)
{
    static const struct {
        habit *keeps;
        struct habit noticed;
    } cases[] = {
        {on_edge, {HABIT_EDGE, SHIPS}},
        {in_north, {HABIT_NORTH, SHIPS}},
        {apart, {HABIT_APART, SHIPS}},
        {first_on_j9, {HABIT_SAME_PLACE, 0}},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        struct rng rng = {i};
        struct memory steady = {0}, dropped = {0};
        remember_some(&steady, cases[i].keeps, 8, &rng);
        struct habit noticed = ai_notice(&classic_game, &steady);
        assert_int_equal(noticed.kind, cases[i].noticed.kind);
        assert_int_equal(noticed.piece, cases[i].noticed.piece);

        remember_some(&dropped, any, 3, &rng);
        remember_some(&dropped, cases[i].keeps, 8, &rng);
        assert_int_equal(ai_notice(&classic_game, &dropped).kind, HABIT_NONE);
    }
}

TEST(a_fleet_turned_or_mirrored_is_still_known)
{
    static const char *const images[] = {favorite, "H2h C1v F9h A5v C5h", "B9h H8v C2h J3v D6h",
                                         "B2v A8h I3v E10h E4v"};
    struct memory memory = {0};
    for (int i = 0; i < COUNT(images); i++)
        remember(&memory, fleet_of(images[i]));
    assert_int_equal(ai_notice(&classic_game, &memory).kind, HABIT_MIRRORED);
}

TEST(few_who_hide_at_random_are_told_of_a_habit)
{
    struct rng rng = {1};
    int told = 0;
    for (int player = 0; player < 200; player++) {
        struct memory memory = {0};
        remember_some(&memory, any, 1 + player % MEMORY_GAMES, &rng);
        told += ai_notice(&classic_game, &memory).kind != HABIT_NONE;
    }
    assert_in_range(told, 0, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_goes_straight_to_a_fleet_that_it_has_seen_again_and_again),
        cmocka_unit_test(hard_still_sinks_a_fleet_that_breaks_every_habit),
        cmocka_unit_test(easy_and_normal_remember_nothing),
        cmocka_unit_test(only_a_finished_game_with_a_fleet_is_remembered),
        cmocka_unit_test(a_steady_habit_is_noticed_and_let_go_once_it_is_dropped),
        cmocka_unit_test(a_fleet_turned_or_mirrored_is_still_known),
        cmocka_unit_test(few_who_hide_at_random_are_told_of_a_habit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
