/* Stored records: any bytes, or a game of lawful and unlawful moves that is then damaged. */
#include <limits.h>

#include "common/record.h"
#include "tests/fuzz/support/choose.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/play.h"

static void check_stored(struct bytes stored)
{
    struct record record;
    struct position position;
    uint8_t buffer[RECORD_SIZE], view[VIEW_SIZE];
    if (!record_decode(&record, stored))
        return;
    REQUIRE(same_bytes(record_encode(&record, buffer), stored));
    REQUIRE(record_replay(&record, INT_MAX, &position));
    for (int viewer = 0; viewer <= WATCHER; viewer++)
        require_nothing_hidden(record.game, viewer, position_view(&position, viewer, false, view));
}

static void try_step(struct record *record, struct position *position, struct step step)
{
    const struct position before = *position;
    if (position_apply(position, step.seat, &step.move))
        REQUIRE(SAME_MEMORY(before, *position));
    else
        record_add(record, step);
}

static void play(struct bytes *input, struct record *record, struct position *position)
{
    struct rng rng = {0};
    for (int tries = choose(input, 8); tries > 0; tries--) {
        int seat = choose(input, SEATS);
        struct move move = choose_move(input);
        for (int times = 1 + choose_number(input) % 1024; times > 0; times--, seat = !seat)
            try_step(record, position, (struct step){seat, move});
        for (int moves = choose_number(input) % 256;
             moves > 0 && !position_outcome(position).ending; moves--) {
            seat = seat_to_move(position);
            try_step(record, position, (struct step){seat, lawful_move(position, seat, &rng)});
        }
    }
    record->outcome = position_outcome(position);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes input = {data, size};
    check_stored(input);

    struct record record, loaded;
    struct position played, replayed;
    struct secret secret = {{(uint8_t)choose(&input, 256)}};
    record_start(&record, CHOOSE(&input, games), &secret);
    position_start(&played, record.game, &secret);
    play(&input, &record, &played);

    uint8_t buffer[RECORD_SIZE];
    struct bytes stored = record_encode(&record, buffer);
    REQUIRE(record_decode(&loaded, stored) && record_replay(&loaded, INT_MAX, &replayed));
    REQUIRE(SAME_MEMORY(played.moves, replayed.moves));
    uint8_t views[2][VIEW_SIZE];
    for (int seat = 0; seat < SEATS; seat++)
        REQUIRE(same_bytes(position_view(&played, seat, true, views[0]),
                           position_view(&replayed, seat, true, views[1])));

    choose_damage(&input, buffer, stored.size);
    check_stored(stored);
    return 0;
}
