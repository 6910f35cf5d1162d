/* What the guests of one account share: its secret, its seats, and the pace of their guesses. */
#pragma once

#include "common/sys/tls.h"
#include "common/text.h"

#define GATE_FILE "guests-v1"

enum { FIRST_GUESS_SECONDS = 2, SLOWEST_GUESS_SECONDS = 16, GUESSES_FORGOTTEN_MINUTES = 10 };

struct gate {
    int fd;
    struct tls_seed secret;
};

/* Holds a seat until gate_leave or the end of the process. Fails with EBUSY if none is free. */
bool gate_enter(struct gate *gate, const char *folder, int seats);
void gate_leave(struct gate *gate);

/*
 * 0 if a password may be tried for this name now; the try then counts as wrong until it is
 * forgiven, so that hanging up gains nothing. Otherwise, how long to wait; -1 sets errno. The clock
 * is read once no other guest can write.
 */
int64_t gate_try(const struct gate *gate, const struct name *name, int64_t (*now)(void));
void gate_forgive(const struct gate *gate, const struct name *name);

/* Slow on purpose. Guests' names rest on the result, so it can never change. */
bool gate_derive(const struct gate *gate, const struct name *name, const char *password,
                 struct tls_seed *seed);
