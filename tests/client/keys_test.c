#include <stdio.h>
#include <string.h>

#include "client/term/keys.h"
#include "tests/support/test.h"

static struct key decode(const char *text, size_t size)
{
    return key_decode((struct bytes){(const uint8_t *)text, size});
}

static const struct {
    const char *text;
    enum key_kind kind;
    int row, column;
} cases[] = {
    {"a", KEY_TEXT, 0, 0},
    {"山", KEY_TEXT, 0, 0},
    {"\r", KEY_ENTER, 0, 0},
    {"\033f", KEY_OTHER, 0, 0},
    {"\033[A", KEY_UP, 0, 0},
    {"\033OC", KEY_RIGHT, 0, 0},
    {"\033[1;5C", KEY_OTHER, 0, 0},
    {"\033\f", KEY_REPAINT, 0, 0},
    {"\033[200~", KEY_PASTE_START, 0, 0},
    {"\033[<0;46;3M", KEY_CLICK, 2, 45},
    {"\033[<0;46;3m", KEY_IGNORED, 2, 45},
    {"\033[<35;1;1M", KEY_HOVER, 0, 0},
    {"\033[<31;1;1M", KEY_HOVER, 0, 0}, /* urxvt, before any click */
    {"\033[<32;1;1M", KEY_HOVER, 0, 0}, /* and after one */
    {"\033[1;3R", KEY_POSITION, 0, 2},
    {"\033[<65;1;1M", KEY_WHEEL_DOWN, 0, 0},
    {"\033[<0;1;1;1M", KEY_IGNORED, 0, 0},
    {"\033[M *#", KEY_CLICK, 2, 9},
};

TEST(a_key_is_taken_whole_and_no_sooner)
{
    for (int i = 0; i < COUNT(cases); i++) {
        size_t size = strlen(cases[i].text);
        for (size_t part = 1; part < size; part++)
            assert_int_equal(decode(cases[i].text, part).kind, KEY_UNFINISHED);
        struct key key = decode(cases[i].text, size + 1);
        assert_int_equal(key.kind, cases[i].kind);
        assert_int_equal(key.size, size);
        assert_int_equal(key.row, cases[i].row);
        assert_int_equal(key.column, cases[i].column);
    }
}

TEST(an_escape_before_a_report_is_a_key_of_its_own)
{
    assert_int_equal(decode("\033\033[<0;1;1M", 10).size, 1);
}

TEST(a_report_that_never_ends_is_dropped)
{
    char endless[KEY_SIZE_MOST];
    memset(endless, '1', sizeof endless);
    endless[0] = '\033';
    endless[1] = '[';
    assert_int_equal(decode(endless, sizeof endless).kind, KEY_IGNORED);
}

/* A paste of `size` bytes and an Enter, read in pieces, give just two keys. */
static void assert_paste_gives(size_t size, size_t piece, enum key_kind first)
{
    static struct key_queue queue;
    static char typed[3 * PASTE_MOST];
    int length = snprintf(typed, sizeof typed, PASTE_START "%*s" PASTE_END "\r",
                          (int)(size - strlen(PASTE_START PASTE_END)), "");
    int count = 0;
    for (const char *at = typed; at < typed + length;) {
        size_t read = MIN(MIN(piece, strlen(at)), sizeof queue.bytes - queue.size);
        memcpy(queue.bytes + queue.size, at, read);
        queue.size += read;
        at += read;
        for (struct key key; (key = key_queue_peek(&queue)).kind; key_queue_drop(&queue, key.size))
            assert_int_equal(key.kind, count++ == 0 ? first : KEY_ENTER);
    }
    assert_int_equal(count, 2);
}

TEST(a_paste_is_one_key_or_is_refused_once_however_it_arrives)
{
    static const size_t pieces[] = {61, 4096, PASTE_MOST - 2, SIZE_MAX};
    for (int i = 0; i < COUNT(pieces); i++) {
        assert_paste_gives(PASTE_MOST, pieces[i], KEY_PASTE_START);
        assert_paste_gives(PASTE_MOST + 1, pieces[i], KEY_LONG_PASTE);
        assert_paste_gives(2 * PASTE_MOST, pieces[i], KEY_LONG_PASTE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_is_taken_whole_and_no_sooner),
        cmocka_unit_test(an_escape_before_a_report_is_a_key_of_its_own),
        cmocka_unit_test(a_report_that_never_ends_is_dropped),
        cmocka_unit_test(a_paste_is_one_key_or_is_refused_once_however_it_arrives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
