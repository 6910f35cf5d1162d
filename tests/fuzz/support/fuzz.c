#include "tests/fuzz/support/fuzz.h"

#include <locale.h>
#include <openssl/rand.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/rng.h"
#include "tests/fuzz/support/output.h"

static struct rng chance;

int LLVMFuzzerInitialize(UNUSED int *argc, UNUSED char ***argv)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    output_capture();
    return 0;
}

void fuzz_fail(const char *file, int line, const char *condition)
{
    dprintf(STDERR_FILENO, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

void fuzz_reseed(void)
{
    chance = (struct rng){0};
}

/* Takes the place of OpenSSL's. */
int RAND_bytes(unsigned char *buf, int num)
{
    for (int i = 0; i < num; i++)
        buf[i] = (unsigned char)rng_next(&chance);
    return 1;
}

/* No input is to outlive a power cut. */
int fsync(UNUSED int fd)
{
    return 0;
}

void fuzz_expire(struct event *timer)
{
    if (!timer || !evtimer_pending(timer, NULL))
        return;
    evtimer_del(timer);
    event_get_callback(timer)(-1, EV_TIMEOUT, event_get_callback_arg(timer));
}

bool same_bytes(struct bytes one, struct bytes other)
{
    return one.size == other.size && (one.size == 0 || memcmp(one.data, other.data, one.size) == 0);
}
