/* What the coach says of the battle. */
#include <stdlib.h>

#include "client/games/naval.h"

enum { BEST_CELLS = 5, PLAIN_LUCK = 500 };

static const struct lesson_words lessons[LESSON_COUNT] = {
    [LESSON_NO_ROOM] = {"no_room", N_("before you fire, check that a ship still fits there")},
    [LESSON_LEFT_WOUNDED] = {"left_wounded", N_("once you hit a ship, fire next to that hit")},
    [LESSON_BESIDE_LINE] = {"beside_line", N_("follow a line of hits from its ends")},
    [LESSON_LEFT_LINE] = {"left_line", N_("finish a line of hits before you try round another")},
    [LESSON_SHORT_SIDE] = {"short_side", N_("after a hit, try the side with the most room first")},
    [LESSON_CRAMPED] = {"cramped", N_("search the widest stretches of open water first")},
};

static const struct {
    const char *name, *words;
} habits[HABIT_COUNT] = {
    [HABIT_EDGE] = {"edge", N_("touching the edge")},
    [HABIT_RIM] = {"rim", N_("along the edge")},
    [HABIT_INLAND] = {"inland", N_("away from the edge")},
    [HABIT_CORNER] = {"corner", N_("near a corner")},
    [HABIT_OUTSKIRTS] = {"outskirts", N_("away from the middle")},
    [HABIT_MIDDLE] = {"middle", N_("near the middle")},
    [HABIT_NORTH] = {"north", N_("toward the top")},
    [HABIT_SOUTH] = {"south", N_("toward the bottom")},
    [HABIT_WEST] = {"west", N_("toward the left")},
    [HABIT_EAST] = {"east", N_("toward the right")},
    [HABIT_ACROSS] = {"across", N_("horizontally")},
    [HABIT_DOWN] = {"down", N_("vertically")},
    [HABIT_APART] = {"apart", N_("so that they do not touch")},
    [HABIT_TOGETHER] = {"together", N_("close together")},
    [HABIT_SAME_PLACE] = {"same_place", N_("just as in earlier games")},
    [HABIT_MIRRORED] = {"mirrored", N_("as in earlier games, only turned or mirrored")},
    [HABIT_SAME_WATERS] = {"same_waters", N_("in the same waters as before")},
};

static struct phrase with_chance(const struct board *board, int cell)
{
    return phrase_of("%s %d%%", cell_name(cell).text, board->naval.advice.chances[cell]);
}

static struct phrase list_best_cells(const struct board *board)
{
    const uint8_t *chances = board->naval.advice.chances;
    cellset open = naval_open_cells(board);
    struct phrase best = {0};
    for (int i = 0; i < BEST_CELLS && open; i++) {
        int top = cellset_first(open);
        for (int cell = 0; cell < CELLS; cell++)
            if (cellset_has(open, cell) && chances[cell] > chances[top])
                top = cell;
        open &= ~cellset_of(top);
        phrase_join(&best, ", ", "%s", with_chance(board, top).text);
    }
    return best;
}

static void explain_aim(const struct board *board, struct aim aim, const char *cells,
                        struct phrase *line)
{
    if (aim.kind == AIM_FOLLOW)
        phrase_join(line, " ", _("%s: to follow up a ship that you have hit."), cells);
    else if (aim.kind == AIM_SEARCH && aim.ship < SHIPS)
        phrase_join(line, " ", _("%s: to leave the %s fewer places to hide."), cells,
                    ship_name(board, aim.ship));
    else if (aim.kind == AIM_SEARCH)
        phrase_join(line, " ", _("%s: to search for a new ship."), cells);
    else
        phrase_join(line, " ", _("Chance of a hit: %s."), cells);
}

static bool aims_agree(struct aim one, struct aim other)
{
    return one.kind == other.kind && (one.kind != AIM_SEARCH || one.ship == other.ship);
}

/* Shots with one aim share a sentence. */
static void explain_aims(const struct board *board, struct phrase *line)
{
    const struct salvo *salvo = &board->naval.suggested.salvo;
    const struct aim *aims = board->naval.advice.aims;
    bool told[SALVO_MOST] = {0};
    for (int first = board->naval.draft.salvo.count; first < salvo->count; first++) {
        struct phrase cells = {0};
        for (int i = first; i < salvo->count; i++) {
            if (!told[i] && aims_agree(aims[i], aims[first])) {
                phrase_join(&cells, ", ", "%s", with_chance(board, salvo->cells[i]).text);
                told[i] = true;
            }
        }
        if (cells.length > 0)
            explain_aim(board, aims[first], cells.text, line);
    }
}

static void explain_passed_over(const struct board *board, struct phrase *lines)
{
    const struct passed_over *passed = &board->naval.advice.passed_over;
    struct phrase cell = with_chance(board, passed->cell);
    if (passed->kind == WAIT_SAME_SHIP)
        phrase_line(lines, _("%s can wait until you see what %s shows of that ship."), cell.text,
                    cell_name(passed->shot).text);
    else if (passed->kind == WAIT_WOUNDED)
        phrase_line(
            lines,
            _("%s can wait: that ship cannot get away, and there is more to learn elsewhere."),
            cell.text);
    else if (passed->kind == WAIT_SEARCH)
        phrase_line(lines, _("%s can wait: it would do less to corner the ships that are left."),
                    cell.text);
}

static void explain_hint(const struct board *board, bool drawn, struct phrase *lines)
{
    const struct naval_move *suggested = &board->naval.suggested;
    struct phrase words = naval_move_words(board, suggested);
    if (!suggested->firing) {
        if (words.length > 0)
            phrase_line(lines, _("Hint: `place %s`. It belongs to a fleet that is slow to find."),
                        words.text);
        else
            phrase_line(lines, _("Hint: `ready`. Every ship is placed."));
        return;
    }

    phrase_line(lines, _("Hint: `fire %s`."), words.text);
    explain_aims(board, lines);
    explain_passed_over(board, lines);
    if (drawn)
        phrase_line(lines, _("The stronger a cell's shade, the likelier a hit."));
    else
        phrase_line(lines, _("The likeliest cells: %s."), list_best_cells(board).text);
}

static void explain_ways(const struct naval_lesson *lesson, struct phrase *line)
{
    phrase_join(
        line, " ",
        lesson->kind == LESSON_CRAMPED
            ? ngettext("%s is hemmed in: the ships afloat fit there in %d way, and on %s in %d.",
                       "%s is hemmed in: the ships afloat fit there in %d ways, and on %s in %d.",
                       lesson->ways)
            : ngettext("A wounded ship could reach %s in %d way, and %s in %d.",
                       "A wounded ship could reach %s in %d ways, and %s in %d.", lesson->ways),
        cell_name(lesson->played).text, lesson->ways, cell_name(lesson->better).text,
        lesson->better_ways);
}

static void explain_lesson(const struct naval_lesson *lesson, struct phrase *line)
{
    struct cell_name played = cell_name(lesson->played);
    struct phrase hits = cells_words(lesson->cells, " ");
    if (lesson->kind == LESSON_NO_ROOM)
        phrase_join(line, " ", _("No ship that is left fits on %s."), played.text);
    else if (lesson->kind == LESSON_LEFT_WOUNDED)
        phrase_join(line, " ", _("With %s you left a wounded ship: you had hit it at %s."),
                    played.text, cell_name(cellset_first(lesson->cells)).text);
    else if (lesson->kind == LESSON_BESIDE_LINE)
        phrase_join(line, " ", _("%s is beside the line of hits %s, not along it."), played.text,
                    hits.text);
    else if (lesson->kind == LESSON_LEFT_LINE)
        phrase_join(line, " ", _("With %s you left the line of hits %s unfinished."), played.text,
                    hits.text);
    else if (lesson->kind)
        explain_ways(lesson, line);
}

static void explain_moment(const struct board *board, const struct moment *moment,
                           struct phrase *lines)
{
    struct phrase played = {0}, better = {0};
    phrase_styled(&played, STYLE_ON_YELLOW, "%s",
                  naval_move_words(board, &board->naval.draft).text);
    phrase_styled(&better, STYLE_ADVICE, "%s",
                  naval_move_words(board, &board->naval.suggested).text);
    int turn = naval_side(board, board_near(board))->shot_count / naval_params(board)->salvo + 1;
    if (naval_params(board)->salvo == 1)
        phrase_line(lines, _("Turn %d: you fired %s, whose chance was %.0f%%; %s had %.0f%%."),
                    turn, played.text, moment->played_worth / 10.0, better.text,
                    moment->better_worth / 10.0);
    else
        phrase_line(lines, _("Turn %d: you fired %s, worth %s hits; %s was worth %s."), turn,
                    played.text, decimal_word(moment->played_worth / 1000.0).text, better.text,
                    decimal_word(moment->better_worth / 1000.0).text);
    explain_lesson(&board->naval.advice.lesson, lines);
}

static void point_to_lesson(const struct board *board, bool art, struct phrase *line)
{
    const struct naval_lesson *lesson = &board->naval.advice.lesson;
    const char *marked = art ? _("in orange") : _("with { }");
    if (!lesson->kind || !lesson->cells)
        return;
    if (lesson->kind == LESSON_LEFT_WOUNDED)
        phrase_join(line, " ", _("It is marked %s."), marked);
    else if (lesson->kind == LESSON_BESIDE_LINE || lesson->kind == LESSON_LEFT_LINE)
        phrase_join(line, " ", _("The line is marked %s."), marked);
    else
        phrase_join(line, " ", _("The room around %s is marked %s."),
                    cell_name(lesson->played).text, marked);
}

static struct phrase luck_words(int luck)
{
    if (llabs(luck) < PLAIN_LUCK)
        return phrase_of(_("average"));
    return phrase_of(luck > 0 ? _("%s hits above average") : _("%s hits below average"),
                     decimal_word((double)llabs(luck) / 1000).text);
}

static const char *explain_habit(const struct board *board, struct habit habit,
                                 struct phrase *lines)
{
    if (habit.kind == HABIT_NONE || habit.kind >= HABIT_COUNT)
        return NULL;
    if (habit.piece < SHIPS)
        phrase_line(lines, _("Hard has noticed that you tend to put your %s %s."),
                    ship_name(board, habit.piece), _(habits[habit.kind].words));
    else
        phrase_line(lines, _("Hard has noticed that you tend to put your ships %s."),
                    _(habits[habit.kind].words));
    return habits[habit.kind].name;
}

static json_t *aims_json(const struct board *board)
{
    static const char *const kinds[AIM_COUNT] = {[AIM_FOLLOW] = "finish", [AIM_SEARCH] = "hunt"};
    const struct salvo *salvo = &board->naval.suggested.salvo;
    json_t *aims = json_object();
    for (int i = 0; i < salvo->count; i++)
        if (board->naval.advice.aims[i].kind)
            json_object_set_new(aims, cell_name(salvo->cells[i]).text,
                                json_string(kinds[board->naval.advice.aims[i].kind]));
    return aims;
}

static void advice_json(const struct board *board, json_t *event)
{
    static const char *const reasons[NAVAL_REASON_COUNT] = {"hide", "hunt", "finish"};
    const struct naval_advice *advice = &board->naval.advice;
    json_t *chances = json_object();
    for (int cell = 0; cell < CELLS; cell++)
        if (advice->chances[cell] > 0)
            json_object_set_new(chances, cell_name(cell).text, json_integer(advice->chances[cell]));
    json_object_update_new(
        event, json_pack("{ss so so so?}", "reason", reasons[advice->reason], "chances", chances,
                         "aims", aims_json(board), "passed_over",
                         advice->passed_over.kind ? cell_json(advice->passed_over.cell) : NULL));
}

static json_t *lesson_json(const struct board *board)
{
    const struct naval_lesson *lesson = &board->naval.advice.lesson;
    if (!lesson->kind)
        return NULL;
    return json_pack("{ss so so}", "name", lessons[lesson->kind].name, "cell",
                     cell_json(lesson->played), "cells", cells_json(lesson->cells));
}

static bool decode_whole(const struct board *board, struct naval_move *move,
                         const struct move *encoded)
{
    if (!naval_move_decode(move, encoded) || move->firing != board->naval.draft.firing)
        return false;
    for (int i = 0; i < move->salvo.count; i++)
        if (!cell_on_grid(move->salvo.cells[i]))
            return false;
    for (int i = 0; i < move->fleet.count; i++)
        if (!cell_on_grid(move->fleet.ships[i].head))
            return false;
    return move->firing ? move->salvo.count > 0 : move->fleet.count == SHIPS;
}

/* In a review, the shots that were played stand where pending ones would. */
static bool take_advice(struct board *board, const struct advice *advice, const struct move *played)
{
    struct naval_board *naval = &board->naval;
    struct naval_move suggested, mistaken = naval->draft;
    struct wire wire = wire_reader((struct bytes){advice->detail, advice->size});
    wire_naval_advice(&wire, &naval->advice);
    if (wire.failed || !decode_whole(board, &suggested, &advice->move) ||
        (played && !decode_whole(board, &mistaken, played)))
        return false;
    naval->suggested = suggested;
    naval->draft = mistaken;
    board->has_advice = true;
    return true;
}

static struct phrase command(const struct board *board, const struct move *encoded)
{
    struct naval_move move;
    naval_move_decode(&move, encoded);
    struct phrase words = naval_move_words(board, &move);
    return words.length ? phrase_of("%s %s", move.firing ? "fire" : "place", words.text)
                        : phrase_of("ready");
}

const struct coach_ui naval_coach = {
    .take_advice = take_advice,
    .explain_hint = explain_hint,
    .explain_moment = explain_moment,
    .point_to_lesson = point_to_lesson,
    .luck_words = luck_words,
    .advice_json = advice_json,
    .lesson_json = lesson_json,
    .command = command,
    .lessons = lessons,
    .lesson_count = COUNT(lessons),
    .explain_habit = explain_habit,
};
