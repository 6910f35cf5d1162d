#include "client/show/progress.h"

#include <string.h>

#include "client/term/screen.h"

enum { QUALITIES_SPOKEN = 5, RUN_FOR_NEXT_LEVEL = 3 };

static struct phrase effort_words(const struct game_ui *ui, int moves)
{
    int effort = game_effort(ui, moves);
    return phrase_of(ui->shots ? ngettext("%d shot", "%d shots", effort)
                               : ngettext("%d turn", "%d turns", effort),
                     effort);
}

void standing_name(struct grid *grid, const struct standing *standing)
{
    grid_cell(grid, "%s", game_word(standing->game));
    if (game_ui_of(standing->game) == &daily_ui)
        grid_cell(grid, "%s", "");
    else if (standing->level)
        grid_cell(grid, standing->practice ? _("against %s, with hints") : _("against %s"),
                  level_word(standing->level));
    else
        grid_cell(grid, "%s",
                  standing->practice ? _("against people, unrated") : _("against people"));
}

static void add_bests(struct grid *grid, const struct standing *standing)
{
    const struct game_ui *ui = game_ui_of(standing->game);
    const struct bests *bests = &standing->bests;
    /* The daily fleet counts its run in days, and tells that itself. */
    bool runs = ui != &daily_ui && bests->longest_run > 0;
    if (!ui || (!runs && !bests->quickest))
        return;
    grid_row(grid);
    standing_name(grid, standing);
    if (bests->quickest)
        grid_cell(grid, _("won in %s"), effort_words(ui, bests->quickest).text);
    else
        grid_cell(grid, "%s", "");
    if (runs)
        grid_cell(grid, _("%d in a row (now %d)"), bests->longest_run, bests->run);
}

static const char *bar(int quality, bool ascii)
{
    static const char *const bars[][2] = {
        {"▁", "_"}, {"▂", "."}, {"▃", ":"}, {"▄", "-"},
        {"▅", "="}, {"▆", "+"}, {"▇", "*"}, {"█", "#"},
    };
    return bars[quality * COUNT(bars) / 101][ascii];
}

/* A chart of one kind of game; or, for the ear, its last few figures. */
static void add_qualities(struct grid *grid, const struct show *show, const struct trend *trend,
                          const struct game_ui *ui)
{
    int qualities[TREND_GAMES], count = 0, sum = 0;
    for (int i = 0; i < trend->count; i++)
        if (strcmp(trend->games[i].game, ui->game->name) == 0)
            sum += qualities[count++] = trend->games[i].quality;
    if (count == 0)
        return;

    struct phrase chart = {0};
    bool spoken = screen_layout(show->screen) == LAYOUT_PLAIN;
    for (int i = spoken ? MAX(0, count - QUALITIES_SPOKEN) : 0; i < count; i++) {
        if (spoken)
            phrase_join(&chart, ", ", "%d", qualities[i]);
        else
            phrase_add(&chart, "%s", bar(qualities[i], screen_look(show->screen) == LOOK_ASCII));
    }
    grid_row(grid);
    grid_cell(grid, "%s", _(ui->word));
    grid_cell(grid, "%s", chart.text);
    if (!spoken)
        grid_cell(grid, _("latest %d"), qualities[count - 1]);
    if (count > 1)
        grid_cell(grid, _("mean %d over %d games"), (sum + count / 2) / count, count);
}

static void tell_grid(struct show *show, const char *title, const struct grid *grid)
{
    if (grid->count > 0)
        screen_say(show->screen, title);
    show_grid(show, grid);
}

void progress_tell(struct show *show, const struct page *stats)
{
    struct grid grid = {0};
    for (int i = 0; i < stats->count; i++)
        add_bests(&grid, &stats->standings[i]);
    tell_grid(show, _("Personal bests:"), &grid);

    grid = (struct grid){.colon = true};
    for (int i = 0; i < GAME_COUNT; i++)
        add_qualities(&grid, show, &stats->trend, game_uis[i]);
    add_qualities(&grid, show, &stats->trend, &daily_ui);
    tell_grid(show, _("Quality of your moves, out of 100, in your last games, oldest first:"),
              &grid);
}

static void tell_run(const struct board *board, const struct end *end, struct phrase *lines)
{
    int run = end->new_bests.run;
    enum level level = board->summary.level;
    if (run < 2)
        return;
    phrase_line(lines,
                run > end->old_bests.longest_run ? _("%d wins in a row: your longest run.")
                                                 : _("%d wins in a row."),
                run);
    /* Not after every game, which would nag. */
    if (level && level < LEVEL_HARD && run % RUN_FOR_NEXT_LEVEL == 0)
        phrase_join(lines, " ", _("Ready for more? Try `solo %s %s`."), _(board->ui->word),
                    level_word(level + 1));
}

void progress_tell_end(const struct board *board, const struct end *end, struct phrase *lines)
{
    int before = end->old_bests.quickest, now = end->new_bests.quickest;
    if (now < before) {
        phrase_line(lines, "%s", "");
        phrase_styled(lines, STYLE_BOLD, _("A new best: %s, down from %d."),
                      effort_words(board->ui, now).text, game_effort(board->ui, before));
    }
    if (!board_is_daily(board))
        tell_run(board, end, lines);
}

json_t *bests_json(const char *game, const struct bests *bests)
{
    const struct game_ui *ui = game_ui_of(game);
    if (bests->longest_run == 0)
        return json_null();
    return json_pack("{si si so?}", "run", bests->run, "longest_run", bests->longest_run,
                     "quickest",
                     ui && bests->quickest ? json_integer(game_effort(ui, bests->quickest)) : NULL);
}

json_t *trend_json(const struct trend *trend)
{
    json_t *list = json_array();
    for (const struct graded_game *each = trend->games; each < trend->games + trend->count; each++)
        json_array_append_new(list, json_pack("{si ss si}", "id", each->id, "game", each->game,
                                              "accuracy", each->quality));
    return list;
}
