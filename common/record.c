#include "common/record.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

#include "common/text.h"

enum { RECORD_VERSION = 1 };

static void wire_step(struct wire *wire, struct step *step)
{
    step->seat = wire_u8(wire, step->seat, SEATS - 1);
    wire_move(wire, &step->move);
}

void record_start(struct record *record, const struct game *game, const struct secret *secret)
{
    *record =
        (struct record){game, game->revision, .secret = *secret, .outcome = {ENDING_NONE, NOBODY}};
}

void record_copy(struct record *to, const struct record *from)
{
    memcpy(to, from, offsetof(struct record, steps) + from->size);
}

void record_add(struct record *record, struct step step)
{
    struct wire wire = wire_writer(record->steps + record->size, RECORD_STEPS_SIZE - record->size);
    wire_step(&wire, &step);
    assert(!wire.failed);
    record->size += wire.at;
}

bool record_next(const struct record *record, size_t *at, struct step *step)
{
    struct wire wire = wire_reader((struct bytes){record->steps + *at, record->size - *at});
    *step = (struct step){0};
    wire_step(&wire, step);
    if (!wire.failed)
        *at += wire.at;
    return !wire.failed;
}

bool record_replay(const struct record *record, int moves, struct position *position)
{
    position_start_at(position, record->game, record->revision, &record->secret);
    struct step step;
    for (size_t at = 0; moves > 0 && at < record->size; moves--)
        if (!record_next(record, &at, &step) || position_apply(position, step.seat, &step.move))
            return false;
    return true;
}

static void wire_record(struct wire *wire, struct record *record)
{
    char name[WORD_SIZE] = "";
    if (wire->out)
        TEXT_COPY(name, record->game->name);

    wire_require(wire, wire_u8(wire, RECORD_VERSION, UINT8_MAX) == RECORD_VERSION);
    WIRE_TEXT(wire, name);
    record->game = game_find_any(name);
    record->revision = wire_u8(wire, record->revision, record->game ? record->game->revision : 0);
    wire_require(wire, record->revision > 0);
    wire_raw(wire, record->secret.bytes, sizeof record->secret.bytes);
    wire_outcome(wire, &record->outcome);
    record->size = wire_u16(wire, (int)record->size, RECORD_STEPS_SIZE);
    wire_raw(wire, record->steps, record->size);
}

struct bytes record_encode(const struct record *record, uint8_t buffer[RECORD_SIZE])
{
    struct record copy;
    record_copy(&copy, record);
    struct wire wire = wire_writer(buffer, RECORD_SIZE);
    wire_record(&wire, &copy);
    assert(!wire.failed);
    return wire_written(&wire);
}

bool record_decode(struct record *record, struct bytes bytes)
{
    struct wire wire = wire_reader(bytes);
    struct position position;
    *record = (struct record){0};
    wire_record(&wire, record);
    if (!wire_finished(&wire) || !record_replay(record, INT_MAX, &position))
        return false;

    struct outcome ruled = position_outcome(&position), claimed = record->outcome;
    if (!ruled.ending && ending_is_imposed(claimed.ending))
        return true;
    return claimed.ending == ruled.ending && claimed.winner == ruled.winner;
}
