/* What holds for every game, and for its record. */
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/play.h"
#include "tests/support/test.h"

enum { SEEDS = 30 };

TEST(random_games_end_lawfully_and_a_refused_move_changes_nothing)
{
    for (int round = 0; round < GAME_COUNT * SEEDS; round++) {
        struct position game = started(games[round % GAME_COUNT], round), before;
        struct rng rng = {round};
        int accepted = 0;
        while (!position_outcome(&game).ending) {
            assert_true(position_may_move(&game, 0) || position_may_move(&game, 1));
            int seat = rng_below(&rng, SEATS);
            struct move move = any_move(&game, &rng);
            memcpy(&before, &game, sizeof game);
            if (position_apply(&game, seat, &move)) {
                assert_int_equal(memcmp((const char *)&before, (const char *)&game, sizeof game),
                                 0);
                continue;
            }
            assert_true(position_may_move(&before, seat));
            assert_int_equal(game.moves[0] + game.moves[1], ++accepted);
            assert_in_range(accepted, 1, UCNO_MOVE_LIMIT);
        }
        assert_false(position_may_move(&game, 0) || position_may_move(&game, 1));
    }
}

TEST(a_record_comes_back_as_it_was_and_no_part_of_one_passes)
{
    for (int round = 0; round < GAME_COUNT; round++) {
        struct record record, decoded;
        uint8_t buffer[RECORD_SIZE];
        play_at_random(&record, games[round], round);
        struct bytes bytes = record_encode(&record, buffer);
        assert_true(record_decode(&decoded, bytes));
        assert_ptr_equal(decoded.game, record.game);
        assert_memory_equal(decoded.steps, record.steps, record.size);
        for (size_t size = 0; size < bytes.size; size++)
            assert_false(record_decode(&decoded, (struct bytes){buffer, size}));
    }
}

TEST(a_record_that_lies_or_is_from_a_later_release_is_refused)
{
    struct record record, decoded;
    uint8_t buffer[RECORD_SIZE];
    play_at_random(&record, &classic_game, 1);
    struct bytes bytes = record_encode(&record, buffer);
    buffer[0]++;
    assert_false(record_decode(&decoded, bytes));

    record.outcome.winner = other_seat(record.outcome.winner);
    assert_false(record_decode(&decoded, record_encode(&record, buffer)));
    record.outcome.ending = ENDING_RESIGNED;
    assert_false(record_decode(&decoded, record_encode(&record, buffer)));
}

TEST(the_longest_game_fits_in_a_record_and_a_view)
{
    struct record record, decoded;
    struct position game;
    uint8_t buffer[RECORD_SIZE], view[VIEW_SIZE];
    record_start(&record, &ucno_game, &(struct secret){{0}});
    for (int i = 0; i < UCNO_MOVE_LIMIT; i++)
        record_add(&record, (struct step){i % SEATS, card_move("swap 1")});
    record.outcome = (struct outcome){ENDING_MOVE_LIMIT, NOBODY};
    assert_true(record_decode(&decoded, record_encode(&record, buffer)));
    assert_true(record_replay(&decoded, INT_MAX, &game));
    assert_true(position_view(&game, 0, true, view).size > 3 * (size_t)UCNO_MOVE_LIMIT);
}

/* Each is named GAME-MOVES-ENDING-WINNER, for what it must come to. */
TEST(the_records_of_every_release_replay_as_they_did)
{
    glob_t found;
    assert_int_equal(glob("tests/samples/v*/records/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        uint8_t buffer[RECORD_SIZE];
        struct record record;
        struct position game;
        char name[64];
        assert_true(record_decode(&record, read_sample(found.gl_pathv[i], buffer)));
        assert_true(record_replay(&record, INT_MAX, &game));
        struct outcome outcome = position_outcome(&game);
        snprintf(name, sizeof name, "%s-%d-%s-%d", record.game->name, game.moves[0] + game.moves[1],
                 outcome.ending ? ending_name(outcome.ending) : "running", outcome.winner);
        assert_string_equal(strrchr(found.gl_pathv[i], '/') + 1, name);
    }
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_end_lawfully_and_a_refused_move_changes_nothing),
        cmocka_unit_test(a_record_comes_back_as_it_was_and_no_part_of_one_passes),
        cmocka_unit_test(a_record_that_lies_or_is_from_a_later_release_is_refused),
        cmocka_unit_test(the_longest_game_fits_in_a_record_and_a_view),
        cmocka_unit_test(the_records_of_every_release_replay_as_they_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
