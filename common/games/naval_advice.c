#include "common/games/naval_advice.h"

static cellset wire_cells(struct wire *wire, cellset cells)
{
    cellset read = 0;
    for (int row = 0, all = (1 << GRID) - 1; row < GRID; row++)
        read |= (cellset)wire_u16(wire, (int)(cells >> cell_at(row, 0) & all), all)
                << cell_at(row, 0);
    return read;
}

static void wire_lesson(struct wire *wire, struct naval_lesson *lesson)
{
    lesson->kind = wire_kind(wire, lesson->kind, LESSON_COUNT);
    lesson->played = wire_u8(wire, lesson->played, CELLS - 1);
    lesson->better = wire_u8(wire, lesson->better, CELLS - 1);
    lesson->ways = wire_u8(wire, lesson->ways, UINT8_MAX);
    lesson->better_ways = wire_u8(wire, lesson->better_ways, UINT8_MAX);
    lesson->cells = wire_cells(wire, lesson->cells);
    wire_require(wire, lesson->cells || lesson->kind != LESSON_LEFT_WOUNDED);
}

void wire_naval_advice(struct wire *wire, struct naval_advice *advice)
{
    advice->reason = wire_u8(wire, advice->reason, NAVAL_REASON_COUNT - 1);
    for (int cell = 0; cell < CELLS; cell++)
        advice->chances[cell] = wire_u8(wire, advice->chances[cell], 100);
    if (!wire_more(wire, true))
        return;

    for (struct aim *aim = advice->aims; aim < advice->aims + SALVO_MOST; aim++) {
        aim->kind = wire_kind(wire, aim->kind, AIM_COUNT);
        aim->ship = wire_u8(wire, aim->ship, SHIPS);
    }
    struct passed_over *passed = &advice->passed_over;
    passed->kind = wire_kind(wire, passed->kind, WAIT_COUNT);
    passed->cell = wire_u8(wire, passed->cell, CELLS - 1);
    passed->shot = wire_u8(wire, passed->shot, CELLS - 1);
    wire_lesson(wire, &advice->lesson);
}
