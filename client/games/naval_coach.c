/* What the coach says of the battle. */
#include <stdlib.h>

#include "client/games/naval.h"

enum { BEST_CELLS = 5, PLAIN_LUCK = 500, MUCH_LIKELIER = 10 };

static struct phrase list_best_cells(const struct board *board)
{
    const uint8_t *chances = board->naval.advice.chances;
    cellset open = ALL_CELLS & ~side_fired(naval_side(board, board_near(board)));
    struct phrase best = {0};
    for (int i = 0; i < BEST_CELLS && open; i++) {
        int top = cellset_first(open);
        for (int cell = 0; cell < CELLS; cell++)
            if (cellset_has(open, cell) && chances[cell] > chances[top])
                top = cell;
        open &= ~cellset_of(top);
        phrase_join(&best, ", ", "%s %d%%", cell_name(top).text, chances[top]);
    }
    return best;
}

static void explain_chances(const struct board *board, struct phrase *lines)
{
    const struct salvo *suggested = &board->naval.suggested.salvo;
    const uint8_t *chances = board->naval.advice.chances;
    struct phrase each = {0};
    int taken = 0, passed_over = 0;
    for (int i = board->naval.draft.salvo.count; i < suggested->count; i++) {
        int cell = suggested->cells[i];
        phrase_join(&each, ", ", "%s %d%%", cell_name(cell).text, chances[cell]);
        taken = MAX(taken, chances[cell]);
    }
    for (int cell = 0; cell < CELLS; cell++)
        if (!salvo_has(suggested, cell))
            passed_over = MAX(passed_over, chances[cell]);

    phrase_join(lines, " ", _("Chance of a hit: %s."), each.text);
    if (passed_over >= taken + MUCH_LIKELIER)
        phrase_join(lines, " ", _("Likelier cells can wait: this tells you more."));
}

void naval_explain_hint(const struct board *board, bool drawn, struct phrase *lines)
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
    phrase_join(lines, " ", "%s",
                board->naval.advice.reason == NAVAL_FINISH
                    ? _("It follows up a ship that you have hit.")
                    : _("It searches where ships are likely, leaving them little room to hide."));
    explain_chances(board, lines);
    if (drawn)
        phrase_line(lines, _("The denser a cell's shade, the likelier a hit."));
    else
        phrase_line(lines, _("The likeliest cells: %s."), list_best_cells(board).text);
}

void naval_explain_moment(const struct board *board, const struct moment *moment,
                          struct phrase *lines)
{
    struct phrase played = {0}, better = {0};
    phrase_styled(&played, STYLE_ON_YELLOW, "%s",
                  naval_move_words(board, &board->naval.draft).text);
    phrase_styled(&better, STYLE_ADVICE, "%s",
                  naval_move_words(board, &board->naval.suggested).text);
    if (naval_params(board)->salvo == 1)
        phrase_line(lines, _("Turn %d: you fired %s, whose chance was %.0f%%; %s had %.0f%%."),
                    moment->number, played.text, moment->played_worth / 10.0, better.text,
                    moment->better_worth / 10.0);
    else
        phrase_line(lines, _("Turn %d: you fired %s, worth %.1f hits; %s was worth %.1f."),
                    moment->number, played.text, moment->played_worth / 1000.0, better.text,
                    moment->better_worth / 1000.0);
}

void naval_explain_luck(const char *name, int luck, struct phrase *lines)
{
    if (llabs(luck) < PLAIN_LUCK)
        phrase_add(lines, _("%s, average"), name);
    else
        phrase_add(lines,
                   luck > 0 ? _("%s, %.1f hits above average") : _("%s, %.1f hits below average"),
                   name, (double)llabs(luck) / 1000);
}

void naval_advice_json(const struct board *board, json_t *event)
{
    static const char *const reasons[NAVAL_REASON_COUNT] = {"hide", "hunt", "finish"};
    const struct naval_advice *advice = &board->naval.advice;
    json_t *chances = json_object();
    for (int cell = 0; cell < CELLS; cell++)
        if (advice->chances[cell] > 0)
            json_object_set_new(chances, cell_name(cell).text, json_integer(advice->chances[cell]));
    json_object_update_new(
        event, json_pack("{ss so}", "reason", reasons[advice->reason], "chances", chances));
}
