#include "common/wire.h"

#include <string.h>

#include "common/text.h"

static const uint8_t nothing[1];

struct wire wire_reader(struct bytes bytes)
{
    return (struct wire){.in = bytes.data ? bytes.data : nothing, .size = bytes.size};
}

struct wire wire_writer(uint8_t *buffer, size_t size)
{
    return (struct wire){.out = buffer, .size = size};
}

struct bytes wire_written(const struct wire *wire)
{
    return (struct bytes){wire->out, wire->at};
}

bool wire_finished(const struct wire *wire)
{
    return !wire->failed && wire->at == wire->size;
}

void wire_require(struct wire *wire, bool condition)
{
    wire->failed |= !condition;
}

struct wire *wire_field(struct wire *wire, const char *name)
{
    if (!wire->failed)
        wire->field = name;
    return wire;
}

/* The only place where `at` moves. Returns the bytes passed over, or NULL. */
static const uint8_t *advance(struct wire *wire, const void *data, size_t size)
{
    wire_require(wire, size <= wire->size - wire->at);
    if (wire->failed)
        return NULL;

    size_t at = wire->at;
    wire->at += size;
    if (!wire->out)
        return wire->in + at;
    if (data)
        memcpy(wire->out + at, data, size);
    return wire->out + at;
}

static uint64_t number(struct wire *wire, uint64_t value, size_t size, uint64_t most)
{
    const uint8_t *found = advance(wire, NULL, size);
    if (found && wire->out) {
        for (size_t i = 0; i < size; i++)
            wire->out[wire->at - 1 - i] = (uint8_t)(value >> 8 * i);
    } else if (found) {
        value = 0;
        for (size_t i = 0; i < size; i++)
            value = value << 8 | found[i];
    }
    wire_require(wire, value <= most);
    return wire->failed ? 0 : value;
}

uint8_t wire_u8(struct wire *wire, int value, int most)
{
    return (uint8_t)number(wire, value, 1, most);
}

int wire_u16(struct wire *wire, int value, int most)
{
    return (int)number(wire, value, 2, most);
}

int wire_u32(struct wire *wire, int value)
{
    return (int)number(wire, value, 4, INT32_MAX);
}

int wire_open(struct wire *wire, int value, int other)
{
    value = wire_u8(wire, value, UINT8_MAX);
    return MIN(value, other);
}

int wire_kind(struct wire *wire, int value, int count)
{
    return wire_open(wire, value, count) % count;
}

bool wire_more(const struct wire *wire, bool wanted)
{
    return wire->out ? wanted : wire->at < wire->size;
}

bool wire_bool(struct wire *wire, bool value)
{
    return number(wire, value, 1, 1);
}

int wire_i32(struct wire *wire, int value)
{
    return (int32_t)number(wire, (uint32_t)value, 4, UINT32_MAX);
}

int64_t wire_time(struct wire *wire, int64_t seconds)
{
    return (int64_t)number(wire, seconds, 8, INT64_MAX);
}

void wire_raw(struct wire *wire, void *data, size_t size)
{
    const uint8_t *found = advance(wire, data, size);
    if (found && !wire->out)
        memcpy(data, found, size);
}

struct bytes wire_blob(struct wire *wire, struct bytes blob)
{
    size_t size = number(wire, blob.size, 2, UINT16_MAX);
    const uint8_t *found = advance(wire, blob.data, size);
    if (wire->out)
        return blob;
    return found ? (struct bytes){found, size} : (struct bytes){nothing, 0};
}

void wire_text(struct wire *wire, char *text, size_t size)
{
    struct bytes blob = {(const uint8_t *)text, wire->out ? strlen(text) : 0};
    blob = wire_blob(wire, blob);
    wire_require(wire, blob.size < size && text_is_clean((const char *)blob.data, blob.size));
    if (wire->out)
        return;

    size_t length = wire->failed ? 0 : blob.size;
    memcpy(text, blob.data, length);
    text[length] = '\0';
}

static void write_item(struct wire *wire, wire_item *layout, void *item)
{
    struct wire length = *wire;
    wire_u16(wire, 0, UINT16_MAX);
    size_t start = wire->at;
    layout(wire, item);
    wire_u16(&length, (int)(wire->at - start), UINT16_MAX);
    wire_require(wire, !length.failed);
}

static void read_item(struct wire *wire, wire_item *layout, void *item)
{
    struct wire inner = wire_reader(wire_blob(wire, (struct bytes){0}));
    layout(&inner, item);
    wire_require(wire, !inner.failed);
}

int wire_list(struct wire *wire, wire_item *layout, void *items, size_t item_size, int count,
              int capacity)
{
    count = wire_u8(wire, count, wire->out ? capacity : UINT8_MAX);
    for (int i = 0; i < count; i++) {
        if (i >= capacity)
            wire_blob(wire, (struct bytes){0});
        else
            (wire->out ? write_item : read_item)(wire, layout, (char *)items + i * item_size);
    }
    return wire->failed ? 0 : MIN(count, capacity);
}
