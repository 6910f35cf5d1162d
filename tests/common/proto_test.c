#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/proto.h"
#include "tests/support/play.h"
#include "tests/support/test.h"

#define BYTES(...) \
    ((struct bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})

enum { EXAMPLE_FRAMES = 16 };

struct frame {
    bool request;
    size_t size;
    uint8_t data[128];
};

TEST(a_reader_that_fails_stays_failed_and_gives_nothing)
{
    struct wire wire = wire_reader(BYTES(1, 2, 9, 7));
    assert_int_equal(wire_u16(&wire, 0, UINT16_MAX), 258);
    assert_int_equal(wire_u8(&wire, 0, 8), 0);
    assert_int_equal(wire_u8(&wire, 0, 8), 0);
    assert_true(wire.failed);
}

TEST(a_writer_never_passes_the_end_of_its_buffer)
{
    uint8_t buffer[4] = {0};
    struct wire wire = wire_writer(buffer, 3);
    wire_i32(&wire, -1);
    assert_true(wire.failed);
    assert_memory_equal(buffer, ((uint8_t[4]){0}), 4);
}

TEST(text_that_could_steer_a_terminal_is_refused_both_ways)
{
    struct request request = {.type = REQ_SAY, .text = "a\033[2J"};
    uint8_t buffer[REQUEST_SIZE];
    assert_int_equal(request_encode(&request, buffer).size, 0);
    assert_false(request_decode(&request, BYTES(REQ_SAY, 0, 2, 'a', 033)));
    assert_false(request_decode(&request, BYTES(REQ_SAY, 0, 2, 0xC2, 0x9B)));
    assert_false(request_decode(&request, BYTES(REQ_SAY, 0, 2, 'a', 0)));
    assert_false(request_decode(&request, BYTES(REQ_SAY, 0, 1, 0xC3)));
    assert_true(request_decode(&request, BYTES(REQ_SAY, 0, 2, 0xC3, 0xB1)));
    assert_string_equal(request.text, "ñ");
}

TEST(what_a_later_release_adds_is_passed_over)
{
    struct message message;
    assert_true(message_decode(&message, BYTES(250, 1, 2, 3)));
    assert_true(message_decode(&message, BYTES(MSG_LOBBIES, 0, 0, 0, 0, 0, 0, 0, 2, 2, /* */
                                               0, 8, 0, 1, 'a', 0, 0, 0, 5, 99,        /* */
                                               0, 7, 0, 1, 'b', 0, 0, 0, 6, 99)));
    assert_int_equal(message.page.count, 2);
    assert_string_equal(message.page.lobbies[1].name, "b");
    assert_int_equal(message.page.lobbies[1].people, 6);
}

TEST(a_value_from_a_later_release_reads_as_other)
{
    struct message message;
    assert_true(message_decode(&message, BYTES(MSG_CHAT, 200, 0, 1, 'a', 0, 1, 'b')));
    assert_int_equal(message.chat.audience, TO_OTHER);
    assert_string_equal(message.chat.text, "b");
}

#define BARE_HELLO REQ_HELLO, 0, 1, 'a', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0

TEST(a_hello_has_the_abilities_that_it_lists_or_else_those_of_the_first_release)
{
    struct request hello;
    uint8_t buffer[REQUEST_SIZE];
    assert_true(request_decode(&hello, BYTES(BARE_HELLO)));
    assert_true(has_game(hello.abilities, &naval_game) && has_game(hello.abilities, &ucno_game));
    assert_int_equal(hello.abilities.features, 0);

    assert_true(request_decode(&hello, BYTES(BARE_HELLO, 2, 0, 4, 0, 2, 'g', 'o', /* */
                                             0, 6, 0, 4, 'u', 'c', 'n', 'o',      /* */
                                             1, 0, 3, 0, 1, 'x', 0, 0, 0, 0, 99)));
    assert_int_equal(hello.abilities.games, 1 << game_index(&ucno_game));
    assert_int_equal(hello.abilities.features, 0);
    assert_false(request_decode(&hello, BYTES(BARE_HELLO, 1, 0, 4, 0, 2, 'g')));

    hello.abilities = OUR_ABILITIES;
    assert_true(request_decode(&hello, request_encode(&hello, buffer)));
    assert_int_equal(hello.abilities.games, OUR_ABILITIES.games);
    assert_int_equal(hello.abilities.features, OUR_ABILITIES.features);
}

TEST(the_fullest_page_and_review_fit_in_a_frame)
{
    struct message message = {.type = MSG_HISTORY, .page.count = PAGE_ROWS};
    uint8_t buffer[MESSAGE_SIZE];
    for (struct summary *row = message.page.games; row < message.page.games + PAGE_ROWS; row++) {
        memset(row->game, 'g', WORD_SIZE - 1);
        memset(row->names[0], 'a', NAME_SIZE - 1);
        memset(row->names[1], 'b', NAME_SIZE - 1);
    }
    assert_true(message_encode(&message, buffer).size > 0);

    message = (struct message){.type = MSG_STANDINGS, .standings.count = STANDINGS_ROWS};
    struct standings *standings = &message.standings;
    memset(standings->featured, 'a', NAME_SIZE - 1);
    for (int i = 0; i < STANDINGS_ROWS; i++) {
        memset(standings->rows[i].name, 'a', NAME_SIZE - 1);
        memset(standings->rows[i].form, 'w', FORM_GAMES);
    }
    memcpy(standings->tournament.winners, standings->rows, sizeof standings->tournament.winners);
    standings->tournament.winner_count = PODIUM_ROWS;
    assert_true(message_encode(&message, buffer).size > 0);

    message = (struct message){.type = MSG_REVIEW, .report.review.count = REVIEW_MOMENTS};
    for (int i = 0; i < REVIEW_MOMENTS; i++)
        message.report.review.moments[i] =
            (struct moment){.view_size = VIEW_SIZE, .better.size = ADVICE_SIZE};
    assert_true(message_encode(&message, buffer).size > 0);
}

/* Decodes a frame and encodes it again; size 0 if it is refused. */
static struct bytes round_trip(bool request, struct bytes frame, uint8_t buffer[MESSAGE_SIZE])
{
    struct request asked;
    struct message told;
    if (request ? !request_decode(&asked, frame) : !message_decode(&told, frame))
        return (struct bytes){0};
    struct bytes again = request ? request_encode(&asked, buffer) : message_encode(&told, buffer);
    assert_true(again.size > 0);
    return again;
}

TEST(any_bytes_decode_to_something_stable_or_are_refused)
{
    struct rng rng = {7};
    int accepted = 0, refused = 0;
    for (int round = 0; round < 40000; round++) {
        bool request = round % 2;
        size_t size = 1 + rng_below(&rng, 64);
        uint8_t *bytes = malloc(size), once[MESSAGE_SIZE], twice[MESSAGE_SIZE];
        for (size_t i = 0; i < size; i++)
            bytes[i] =
                (uint8_t)(rng_below(&rng, 4) ? 0 : rng_below(&rng, rng_below(&rng, 4) ? 4 : 256));
        bytes[0] = (uint8_t)(request ? rng_below(&rng, REQ_COUNT)
                                     : MSG_OK + rng_below(&rng, MSG_LIMIT - MSG_OK));

        struct bytes first = round_trip(request, (struct bytes){bytes, size}, once);
        if (first.size > 0) {
            assert_int_equal(round_trip(request, first, twice).size, first.size);
            assert_memory_equal(once, twice, first.size);
        }
        accepted += first.size > 0;
        refused += first.size == 0;
        free(bytes);
    }
    assert_true(accepted > 5000 && refused > 5000);
}

/* The hex is in a line's first columns, and its comment after them. */
static int read_example(struct frame frames[EXAMPLE_FRAMES])
{
    FILE *page = fopen("man/naval-protocol.7", "r");
    assert_non_null(page);
    char line[256];
    int count = 0;
    while (fgets(line, sizeof line, page) && strcmp(line, ".Sh EXAMPLES\n") != 0)
        continue;
    while (fgets(line, sizeof line, page) && strcmp(line, ".Ed\n") != 0 && count < EXAMPLE_FRAMES) {
        if (*line == '>' || *line == '<')
            frames[count++] = (struct frame){.request = *line == '>'};
        for (char *at = line + 2;
             count > 0 && isxdigit(at[0]) && isxdigit(at[1]) && isspace(at[2]);) {
            frames[count - 1].data[frames[count - 1].size++] = (uint8_t)strtol(at, &at, 16);
            at += strspn(at, " ");
        }
    }
    fclose(page);
    return count;
}

static struct bytes body(const struct frame *frame)
{
    return (struct bytes){frame->data + 4, frame->size - 4};
}

TEST(the_manuals_example_is_what_the_codec_writes_and_no_shorter_frame_passes)
{
    struct frame frames[EXAMPLE_FRAMES] = {{0}};
    uint8_t buffer[MESSAGE_SIZE];
    assert_int_equal(read_example(frames), 11);
    for (const struct frame *frame = frames; frame < frames + 11; frame++) {
        assert_memory_equal(frame->data, ((uint8_t[]){0, 0, 0, (uint8_t)(frame->size - 4)}), 4);
        assert_int_equal(round_trip(frame->request, body(frame), buffer).size, frame->size - 4);
        assert_memory_equal(buffer, frame->data + 4, frame->size - 4);
        for (size_t size = 0; size < frame->size - 4; size++)
            assert_int_equal(
                round_trip(frame->request, (struct bytes){frame->data + 4, size}, buffer).size, 0);
    }
}

TEST(the_manuals_example_means_what_it_says)
{
    struct frame frames[EXAMPLE_FRAMES] = {{0}};
    struct request move;
    struct message before, after;
    struct position game = started(&ucno_game, 0);
    uint8_t buffer[VIEW_SIZE];
    assert_int_equal(read_example(frames), 11);
    assert_true(message_decode(&before, body(&frames[6])));
    assert_true(request_decode(&move, body(&frames[8])));
    assert_true(message_decode(&after, body(&frames[9])));

    assert_true(ucno_view_decode(&game.state.ucno.cards, before.view.state));
    assert_int_equal(ucno_center(&game.state.ucno.cards), card_of("8 yellow"));
    assert_int_equal(position_apply(&game, 0, &move.move), ERR_NONE);
    assert_int_equal(ucno_center(&game.state.ucno.cards), card_of("6 yellow"));
    assert_int_equal(position_view(&game, 0, false, buffer).size, after.view.state.size);
    assert_memory_equal(buffer, after.view.state.data, after.view.state.size);
}

TEST(every_error_is_found_by_its_own_name)
{
    for (enum err err = ERR_NONE + 1; err < ERR_COUNT; err++) {
        assert_string_equal(err_name(err_find(err_name(err))), err_name(err));
        assert_int_equal(err_identify(err_name(err), err_sentence(err)), err);
        assert_true(strlen(err_name(err)) < WORD_SIZE && *err_sentence(err));
    }
    assert_int_equal(err_find("none"), ERR_OTHER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_that_fails_stays_failed_and_gives_nothing),
        cmocka_unit_test(a_writer_never_passes_the_end_of_its_buffer),
        cmocka_unit_test(text_that_could_steer_a_terminal_is_refused_both_ways),
        cmocka_unit_test(what_a_later_release_adds_is_passed_over),
        cmocka_unit_test(a_value_from_a_later_release_reads_as_other),
        cmocka_unit_test(
            a_hello_has_the_abilities_that_it_lists_or_else_those_of_the_first_release),
        cmocka_unit_test(the_fullest_page_and_review_fit_in_a_frame),
        cmocka_unit_test(any_bytes_decode_to_something_stable_or_are_refused),
        cmocka_unit_test(the_manuals_example_is_what_the_codec_writes_and_no_shorter_frame_passes),
        cmocka_unit_test(the_manuals_example_means_what_it_says),
        cmocka_unit_test(every_error_is_found_by_its_own_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
