/* The words that the rules of every game share. */
#pragma once

#include "common/base.h"
#include "common/wire.h"

enum {
    SEATS = 2,   /* seat 0 starts */
    WATCHER = 2, /* in place of a seat that looks */
    NOBODY = 2,  /* in place of a seat that wins */

    MOVE_SIZE = 15,
    VIEW_SIZE = 4096,
    ADVICE_SIZE = 256,
};

/* Opaque to all but its own game. */
struct move {
    uint8_t size;
    uint8_t data[MOVE_SIZE];
};

/* All of a game's chance comes from this. It never leaves the server. */
struct secret {
    uint8_t bytes[32];
};

/* These numbers are sent and stored. */
enum ending {
    ENDING_NONE,
    ENDING_SUNK,
    ENDING_EMPTIED,
    ENDING_PASSES,
    ENDING_MOVE_LIMIT,
    ENDING_RESIGNED,
    ENDING_TIMEOUT,
    ENDING_ABANDONED,
    ENDING_COUNT,
    ENDING_OTHER = ENDING_COUNT /* from a later release; never sent or stored */
};

struct outcome {
    enum ending ending; /* ENDING_NONE while the game runs */
    int winner;         /* a seat or NOBODY */
};

static inline int other_seat(int seat)
{
    return 1 - seat;
}

static inline struct bytes move_bytes(const struct move *move)
{
    return (struct bytes){move->data, move->size};
}
