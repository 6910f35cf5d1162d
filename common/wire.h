/*
 * Bounded access to bytes. A wire either reads or writes, and the same call does both:
 *
 *     seat = wire_u8(wire, seat, 1);
 *
 * so each layout is described once, and its two directions cannot disagree. Failure is sticky:
 * take every field, then check once. After a failure every number is 0 and every text empty.
 */
#pragma once

#include "common/base.h"

struct wire {
    const uint8_t *in; /* NULL when writing */
    uint8_t *out;      /* NULL when reading */
    size_t size, at;
    bool failed;
    const char *field; /* the last that was named before a failure */
};

struct wire wire_reader(struct bytes bytes);
struct wire wire_writer(uint8_t *buffer, size_t size);

/* What has been written so far. */
struct bytes wire_written(const struct wire *wire);

/* Read without failure, to the very end. */
bool wire_finished(const struct wire *wire);

/* Fails the wire unless the condition holds. */
void wire_require(struct wire *wire, bool condition);

/* Names the field that comes next, and returns the wire. */
struct wire *wire_field(struct wire *wire, const char *name);

/* Big-endian numbers from 0 to `most`; anything else fails. */
uint8_t wire_u8(struct wire *wire, int value, int most);
int wire_u16(struct wire *wire, int value, int most);
int wire_u32(struct wire *wire, int value); /* up to INT32_MAX */

/* A byte from a set that may grow. Whatever a later release has added reads as `other`. */
int wire_open(struct wire *wire, int value, int other);

/* The same for one of `count` kinds, of which 0 is none: a later release's reads as none. */
int wire_kind(struct wire *wire, int value, int count);

/* Whether optional fields follow: `wanted` when writing, and when reading, whether any bytes do. */
bool wire_more(const struct wire *wire, bool wanted);

bool wire_bool(struct wire *wire, bool value);
int wire_i32(struct wire *wire, int value);
int64_t wire_time(struct wire *wire, int64_t seconds);

/* Exactly `size` bytes. */
void wire_raw(struct wire *wire, void *data, size_t size);

/* Bytes after a 16-bit length. What is read points into the wire's own memory. */
struct bytes wire_blob(struct wire *wire, struct bytes blob);

/* A blob that passes text_is_clean and fits in `size` with its terminator. */
void wire_text(struct wire *wire, char *text, size_t size);
#define WIRE_TEXT(wire, array) wire_text(wire, array, sizeof(array))

/*
 * A count, then each item as a blob, so that both the list and its items can grow in a later
 * release. Items beyond `capacity` are skipped. Returns how many are in `items`.
 */
typedef void wire_item(struct wire *wire, void *item);
int wire_list(struct wire *wire, wire_item *layout, void *items, size_t item_size, int count,
              int capacity);
#define WIRE_LIST(wire, layout, array, count) \
    wire_list(wire, layout, array, sizeof((array)[0]), count, COUNT(array))
