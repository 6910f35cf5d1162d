/* Games written down as a player would write them. */
#pragma once

#include "common/record.h"

#define TOP_ROWS "A1h A2h A3h A4h A5h"

/* "J10", "A1h A2h ..." and "B7 C3 D9". */
int cell_of(const char *name);
struct move fleet_of(const char *ships);
struct move salvo_of(const char *cells);

/* "play 4", "swap 1" or "pass". */
struct move card_move(const char *line);

/* "7 green" */
int card_of(const char *words);

struct secret secret_of(uint64_t seed);
struct position started(const struct game *game, uint64_t seed);

/* A battle in which each seat has placed this fleet. */
struct position both_placed(const struct game *game, const char *ships);

enum err apply_move(struct position *position, int seat, struct move move);
#define assert_applies(position, seat, move) \
    assert_int_equal(apply_move(position, seat, move), ERR_NONE)

/* The computer's, from that seat's view. */
struct move level_move(const struct position *position, int seat, enum level level,
                       struct rng *rng);

/* Bytes that have a fair chance of being a lawful move, and of nearly being one. */
struct move any_move(const struct position *position, struct rng *rng);

/* A whole game of such moves. */
void play_at_random(struct record *record, const struct game *game, uint64_t seed);

/* The bytes of a file that holds a record. */
struct bytes read_sample(const char *path, uint8_t buffer[RECORD_SIZE]);
