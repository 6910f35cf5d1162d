/* A release whose rules have changed: this program's own list of games replaces the real one. */
#include <limits.h>

#include "tests/support/play.h"
#include "tests/support/test.h"

/* From its second revision, this ucno deals from another deck. */
static void start_revised(union game_state *state, const void *params, int revision,
                          const struct secret *secret)
{
    struct secret deck = *secret;
    deck.bytes[0] ^= revision >= 2;
    ucno_game.start(state, params, revision, &deck);
}

static struct game revised;

#define ROW(name) &revised,
const struct game *const games[GAME_COUNT] = {EACH_GAME(ROW)};

static int revise(UNUSED void **state)
{
    revised = ucno_game;
    revised.revision = 2;
    revised.start = start_revised;
    return 0;
}

TEST(a_game_stored_by_release_1_0_replays_and_is_stored_again_as_it_was)
{
    uint8_t buffer[RECORD_SIZE], again[RECORD_SIZE];
    struct bytes stored = read_sample("tests/samples/v1/records/ucno-21-emptied-0", buffer);
    struct record record;
    struct position game;
    assert_true(record_decode(&record, stored));
    assert_ptr_equal(record.game, &revised);
    assert_true(record_replay(&record, INT_MAX, &game));
    assert_int_equal(game.moves[0] + game.moves[1], 21);
    assert_int_equal(position_outcome(&game).ending, ENDING_EMPTIED);
    assert_int_equal(record_encode(&record, again).size, stored.size);
    assert_memory_equal(again, stored.data, stored.size);

    record.revision = 2;
    assert_false(record_replay(&record, INT_MAX, &game));
}

TEST(a_new_game_has_the_new_revision_and_a_later_one_is_refused)
{
    struct record record, decoded;
    uint8_t buffer[RECORD_SIZE];
    record_start(&record, &revised, &(struct secret){{0}});
    struct bytes bytes = record_encode(&record, buffer);
    assert_true(record_decode(&decoded, bytes));
    assert_int_equal(decoded.revision, 2);

    revised.revision = 1;
    assert_false(record_decode(&decoded, bytes));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_game_stored_by_release_1_0_replays_and_is_stored_again_as_it_was,
                               revise),
        cmocka_unit_test_setup(a_new_game_has_the_new_revision_and_a_later_one_is_refused, revise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
