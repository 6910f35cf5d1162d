/*
 * Pure functions that cost as much as many inputs, and are asked the same things by most. The
 * linker's --wrap sends their calls here, where each different question is worked out once.
 */
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

#include "common/sys/system.h"
#include "server/ai/ai.h"
#include "server/ai/naval_odds.h"
#include "tests/fuzz/support/fuzz.h"

#define WRAPPED(function)                                              \
    __typeof__(function) real_##function __asm__("__real_" #function); \
    __typeof__(function) recall_##function __asm__("__wrap_" #function)

WRAPPED(HMAC);
WRAPPED(odds_weigh);
WRAPPED(ai_review);

static struct slot {
    uint64_t question;
    void *answer;
} slots[8191];

#define FIRST_HASH 0xCBF29CE484222325

/* FNV-1a, going on from `hash`. */
static uint64_t digest(uint64_t hash, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001B3;
    return hash;
}

static bool recall(uint64_t question, void *answer, size_t size)
{
    const struct slot *slot = &slots[question % COUNT(slots)];
    bool known = slot->answer && slot->question == question;
    if (known)
        memcpy(answer, slot->answer, size);
    return known;
}

static void keep(uint64_t question, const void *answer, size_t size)
{
    struct slot *slot = &slots[question % COUNT(slots)];
    free(slot->answer);
    *slot = (struct slot){question, memcpy(xalloc(size), answer, size)};
}

/* By which cards are dealt. */
unsigned char *recall_HMAC(const EVP_MD *md, const void *key, int key_size,
                           const unsigned char *data, size_t size, unsigned char *out,
                           UNUSED unsigned *out_size)
{
    uint64_t question = digest(digest(FIRST_HASH, key, key_size), data, size);
    if (recall(question, out, SHA256_DIGEST_LENGTH))
        return out;
    REQUIRE(real_HMAC(md, key, key_size, data, size, out, NULL));
    keep(question, out, SHA256_DIGEST_LENGTH);
    return out;
}

void recall_odds_weigh(struct odds *odds, const struct side *side,
                       const struct naval_params *params, const struct prior *prior)
{
    uint64_t question = digest(FIRST_HASH, params, sizeof *params);
    question = digest(digest(question, side, sizeof *side), prior, sizeof *prior);
    if (recall(question, odds, sizeof *odds))
        return;
    real_odds_weigh(odds, side, params, prior);
    keep(question, odds, sizeof *odds);
}

/* No caller has any more use for `rng`. */
void recall_ai_review(const struct record *record, int seat, struct rng *rng, struct review *review)
{
    uint8_t buffer[RECORD_SIZE];
    struct bytes stored = record_encode(record, buffer);
    uint64_t question = digest(FIRST_HASH, &seat, sizeof seat);
    question = digest(digest(question, rng, sizeof *rng), stored.data, stored.size);
    if (recall(question, review, sizeof *review))
        return;
    real_ai_review(record, seat, rng, review);
    keep(question, review, sizeof *review);
}
