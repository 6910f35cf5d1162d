/* A game as it is stored: enough to play it again, move by move, in any later release. */
#pragma once

#include "common/game.h"

enum {
    RECORD_STEPS_SIZE = 4096, /* the longest game has 1,000 steps of four bytes */
    RECORD_SIZE = RECORD_STEPS_SIZE + 128,
};

struct step {
    int seat; /* written down because either fleet may come first */
    struct move move;
};

struct record {
    const struct game *game;
    int revision; /* of the rules that it was begun under */
    struct secret secret;
    struct outcome outcome; /* resigning and running out of time are endings, not moves */
    size_t size;
    uint8_t steps[RECORD_STEPS_SIZE];
};

void record_start(struct record *record, const struct game *game, const struct secret *secret);

/* As an assignment would, but only as much as has been played. */
void record_copy(struct record *to, const struct record *from);
void record_add(struct record *record, struct step step);

/* Takes the step at `*at`, which starts as 0. False at the end. */
bool record_next(const struct record *record, size_t *at, struct step *step);

/* The position after the first `moves` moves, or all of them if there are fewer. False if a step
 * is unlawful, which record_decode has ruled out. */
bool record_replay(const struct record *record, int moves, struct position *position);

struct bytes record_encode(const struct record *record, uint8_t buffer[RECORD_SIZE]);

/* Accepts only a record that replays lawfully to the outcome that it claims. */
bool record_decode(struct record *record, struct bytes bytes);
