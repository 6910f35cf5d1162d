/*
 * A lesson rests on geometry and on which places are possible at all, never on how likely they are.
 * The chances only choose the two cells to compare.
 */
#include "server/ai/naval_lessons.h"

static const double WORTH_A_LESSON = 0.07; /* the least gap between their chances */

struct facts {
    const struct odds *odds;
    bool afloat[SHIPS];
    cellset unfired;
    cellset open;    /* the hits that may be on a ship afloat */
    cellset wounded; /* those that must be */
};

static struct facts gather_facts(const struct odds *odds)
{
    struct facts facts = {odds, .unfired = ALL_CELLS & ~odds->fired, .wounded = odds->hits};
    for (int ship = 0; ship < SHIPS; ship++) {
        cellset reach = 0;
        for (int i = 0; i < odds->counts[ship]; i++)
            reach |= odds->places[ship][i].cells;
        facts.afloat[ship] = reach & facts.unfired;
        if (facts.afloat[ship])
            facts.open |= reach & odds->hits;
        else
            facts.wounded &= ~reach;
    }
    return facts;
}

static cellset with_neighbors(cellset cells)
{
    return cellset_stretch(cells, false) | cellset_stretch(cells, true);
}

static cellset runs_from(int cell, cellset set)
{
    return cellset_run(set, cell, false) | cellset_run(set, cell, true);
}

static cellset longer_run(int cell, cellset set)
{
    cellset across = cellset_run(set, cell, false), down = cellset_run(set, cell, true);
    return cellset_count(down) > cellset_count(across) ? down : across;
}

/* The line of two or more open hits that a shot here would go on or join, if there is one. */
static cellset line_through(const struct facts *facts, int cell)
{
    cellset longer = longer_run(cell, facts->open);
    return cellset_count(longer) > 1 ? longer : 0;
}

/* The ways to lay a ship afloat over a cell, clear of water and of wrecks. */
static int count_ways(const struct facts *facts, int cell, bool through_hit)
{
    int ways = 0;
    for (int ship = 0; ship < SHIPS; ship++) {
        int size = facts->odds->params->sizes[ship];
        for (int lie = 0; facts->afloat[ship] && lie < LIES; lie = lie_after(lie, size)) {
            cellset cells = ship_cells(lie_ship(lie), size);
            ways += cellset_has(cells, cell) && !(cells & ~facts->unfired & ~facts->open) &&
                    (!through_hit || cells & facts->open);
        }
    }
    return ways;
}

static bool is_next_to(int cell, cellset cells)
{
    return cellset_has(with_neighbors(cells), cell);
}

/* The lessons about hits: each fills in the kind and the cells, or returns false. */
static bool teach_line(struct naval_lesson *lesson, const struct facts *facts)
{
    cellset line = line_through(facts, lesson->better);
    if (!(line & facts->wounded) || line_through(facts, lesson->played) ||
        !is_next_to(lesson->played, facts->open))
        return false;
    lesson->kind = is_next_to(lesson->played, line) ? LESSON_BESIDE_LINE : LESSON_LEFT_LINE;
    lesson->cells = line;
    return true;
}

static bool teach_wound(struct naval_lesson *lesson, const struct facts *facts)
{
    if (!is_next_to(lesson->better, facts->wounded) || is_next_to(lesson->played, facts->open))
        return false;
    lesson->kind = LESSON_LEFT_WOUNDED;
    lesson->cells = longer_run(lesson->better, facts->wounded);
    return true;
}

static bool teach_room(struct naval_lesson *lesson, const struct facts *facts)
{
    bool following = is_next_to(lesson->better, facts->open);
    lesson->ways = count_ways(facts, lesson->played, following);
    lesson->better_ways = count_ways(facts, lesson->better, following);
    if (!cellset_has(facts->odds->possible, lesson->played))
        lesson->kind = LESSON_NO_ROOM;
    else if (4 * lesson->ways < 3 * lesson->better_ways)
        lesson->kind = following ? LESSON_SHORT_SIDE : LESSON_CRAMPED;
    lesson->cells = runs_from(lesson->played, facts->unfired | facts->open);
    return lesson->kind != LESSON_NONE;
}

static bool teach(struct naval_lesson *lesson, const struct facts *facts)
{
    if (count_ways(facts, lesson->played, false) == 0)
        return teach_room(lesson, facts);
    return teach_line(lesson, facts) || teach_wound(lesson, facts) || teach_room(lesson, facts);
}

struct naval_lesson naval_lesson_find(const struct odds *odds, const struct salvo *played,
                                      const struct salvo *better)
{
    struct facts facts = gather_facts(odds);
    struct naval_lesson found = {LESSON_NONE};
    double chances[CELLS], widest = WORTH_A_LESSON;

    odds_chances(odds, chances);
    for (cellset worse = salvo_cells(played) & ~salvo_cells(better); worse;) {
        int cell = cellset_take(&worse);
        for (cellset others = salvo_cells(better) & ~salvo_cells(played); others;) {
            struct naval_lesson lesson = {.played = cell, .better = cellset_take(&others)};
            double gap = chances[lesson.better] - chances[cell];
            if (gap > widest && teach(&lesson, &facts)) {
                found = lesson;
                widest = gap;
            }
        }
    }
    return found;
}
