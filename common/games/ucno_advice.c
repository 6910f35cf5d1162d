#include "common/games/ucno_advice.h"

void wire_ucno_advice(struct wire *wire, struct ucno_advice *advice)
{
    advice->reason = wire_u8(wire, advice->reason, UCNO_REASON_COUNT - 1);
    advice->chance = wire_u8(wire, advice->chance, 100);
    if (!wire_more(wire, true))
        return;

    struct ucno_lesson *lesson = &advice->lesson;
    lesson->kind = wire_kind(wire, lesson->kind, UCNO_LESSON_COUNT);
    lesson->count = wire_u8(wire, lesson->count, UINT8_MAX);
    lesson->better_count = wire_u8(wire, lesson->better_count, UINT8_MAX);
    lesson->slots = wire_u8(wire, (int)lesson->slots, (1 << SLOTS) - 1);
}
