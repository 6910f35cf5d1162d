/* What every target has: its entry point, a way to fail, and a world that is the same each time. */
#pragma once

#include <event2/event.h>

#include "common/base.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Unlike assert's, its message gets past the captured standard error. */
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* Starts the system's random numbers afresh, so that an input always meets the same cards. */
void fuzz_reseed(void);

/* Lets a timer's time pass at once, if it is running. It may be NULL. */
void fuzz_expire(struct event *timer);

bool same_bytes(struct bytes one, struct bytes other);
#define SAME_MEMORY(one, other)                                      \
    same_bytes((struct bytes){(const uint8_t *)&(one), sizeof(one)}, \
               (struct bytes){(const uint8_t *)&(other), sizeof(other)})
