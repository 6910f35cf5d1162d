#include "tests/fuzz/support/fuzz.h"

#include <locale.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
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

/* So does this, by which cards are dealt, to remember them: inputs meet the same few decks. */
unsigned char *HMAC(const EVP_MD *md, const void *key, int key_len, const unsigned char *data,
                    size_t data_len, unsigned char *out, UNUSED unsigned *out_len)
{
    static struct memory {
        uint8_t question[64], answer[SHA256_DIGEST_LENGTH];
        bool used;
    } memories[1 << 14];
    uint8_t question[sizeof memories->question] = {0};
    memcpy(mempcpy(question, key, key_len), data, data_len);

    unsigned hash = 0;
    for (size_t i = 0; i < key_len + data_len; i++)
        hash = hash * 131 + question[i];
    struct memory *memory = &memories[hash % COUNT(memories)];
    if (!memory->used || !SAME_MEMORY(question, memory->question)) {
        memory->used = true;
        memcpy(memory->question, question, sizeof question);
        REQUIRE(EVP_Q_mac(NULL, "HMAC", NULL, EVP_MD_get0_name(md), NULL, key, key_len, data,
                          data_len, memory->answer, sizeof memory->answer, NULL));
    }
    return memcpy(out, memory->answer, sizeof memory->answer);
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
