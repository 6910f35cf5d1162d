/* A guest's key, and the pace of guesses at it. */
#include <stdlib.h>
#include <unistd.h>

#include "client/net/gate.h"
#include "common/sys/system.h"
#include "tests/support/test.h"

static char folder[] = "/tmp/naval-gate-XXXXXX";
static int64_t seconds;

static int64_t now(void)
{
    return seconds * SECOND;
}

static int make_folder(UNUSED void **state)
{
    return !mkdtemp(folder);
}

static int remove_folder(UNUSED void **state)
{
    return chdir(folder) || unlink(GATE_FILE) || rmdir(folder);
}

static struct name name_of(const char *typed)
{
    struct name name;
    assert_int_equal(name_parse(&name, typed), ERR_NONE);
    return name;
}

/* Each try is a login of its own. */
static int64_t wait_at(int64_t time, const char *typed, bool right)
{
    struct gate gate = {0};
    struct name name = name_of(typed);
    seconds = time;
    assert_true(gate_enter(&gate, folder, 1));
    int64_t wait = gate_try(&gate, &name, now);
    if (right)
        gate_forgive(&gate, &name);
    gate_leave(&gate);
    return wait / SECOND;
}

TEST(each_wrong_password_doubles_the_wait_for_that_name_alone)
{
    int64_t time = 1000;
    for (int i = 0, delay = 2; i < 6; i++, time += delay, delay = MIN(2 * delay, 16)) {
        assert_int_equal(wait_at(time, "ana", false), 0);
        assert_int_equal(wait_at(time, "ANA", false), delay);
        assert_int_equal(wait_at(time + delay - 1, "Ana", false), 1);
        assert_int_equal(wait_at(time, "bruno", true), 0);
    }
}

TEST(the_right_password_a_long_rest_or_a_restart_ends_the_wait)
{
    assert_int_equal(wait_at(1000, "iris", true), 0);
    assert_int_equal(wait_at(1000, "iris", false), 0);
    assert_int_equal(wait_at(1002, "iris", false), 0);
    assert_int_equal(wait_at(1603, "iris", false), 0);
    assert_int_equal(wait_at(1603, "iris", false), 2);
    assert_int_equal(wait_at(5, "iris", false), 0);
}

/* The value is from Python's hashlib, by the recipe in navald(8). */
TEST(a_name_and_a_password_give_the_key_that_they_always_gave)
{
    struct gate gate = {0};
    struct name name = name_of("Íñigo");
    struct tls_seed seed;
    char hex[2 * sizeof seed.bytes + 1];
    for (size_t i = 0; i < sizeof gate.secret.bytes; i++)
        gate.secret.bytes[i] = (uint8_t)i;
    assert_true(gate_derive(&gate, &name, "ábrete", &seed));
    OPENSSL_buf2hexstr_ex(hex, sizeof hex, NULL, seed.bytes, sizeof seed.bytes, '\0');
    assert_string_equal(hex, "D8CB1B281C9F68D5A73D9A9B332FD4919C2F9300A98BA5AA615E81D168560F94");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_wrong_password_doubles_the_wait_for_that_name_alone),
        cmocka_unit_test(the_right_password_a_long_rest_or_a_restart_ends_the_wait),
        cmocka_unit_test(a_name_and_a_password_give_the_key_that_they_always_gave),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
