#include "client/match/tally.h"

#include <limits.h>
#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "client/show/json.h"
#include "client/text/grid.h"

_Static_assert((int)PLAYERS_MOST <= GRID_ROWS_MOST, "the report is one grid");

void tally_add(struct tally *tally, const struct verdict *verdict)
{
    tally->played++;
    if (verdict->winner == NOBODY) {
        for (int seat = 0; seat < SEATS; seat++)
            tally->rows[verdict->players[seat]].draws++;
        return;
    }
    struct tally_row *winner = &tally->rows[verdict->players[verdict->winner]];
    struct tally_row *loser = &tally->rows[verdict->players[other_seat(verdict->winner)]];
    winner->wins++;
    winner->outright_wins += verdict->effort > 0;
    winner->efforts += verdict->effort;
    loser->losses++;
    enum fault fault = verdict->fault;
    if (fault && (loser->faults[fault].count++ == 0 || verdict->id < loser->faults[fault].first.id))
        loser->faults[fault].first = *verdict;
}

static int games_of(const struct tally_row *row)
{
    return row->wins + row->draws + row->losses;
}

/* In percent. A draw is half a win. */
static double score(const struct tally_row *row)
{
    return 100 * (row->wins + row->draws / 2.0) / MAX(1, games_of(row));
}

/* The standard error of that. */
static double score_error(const struct tally_row *row)
{
    double count = MAX(1, games_of(row)), mean = score(row) / 100;
    return 100 * sqrt(fmax(0, (row->wins + row->draws / 4.0) / count - mean * mean) / count);
}

static double mean_effort(const struct tally_row *row)
{
    return (double)row->efforts / row->outright_wins;
}

static int faults_of(const struct tally_row *row)
{
    int count = 0;
    for (enum fault fault = FAULT_CRASH; fault < FAULT_COUNT; fault++)
        count += row->faults[fault].count;
    return count;
}

/* Equals stay in the order typed. */
static void rank(const struct tally *tally, int count, int order[PLAYERS_MOST])
{
    for (int player = 0; player < count; player++) {
        int at = player;
        for (; at > 0 && score(&tally->rows[order[at - 1]]) < score(&tally->rows[player]); at--)
            order[at] = order[at - 1];
        order[at] = player;
    }
}

static json_t *rounded_json(double number)
{
    return json_real(round(100 * number) / 100);
}

static json_t *row_json(const struct tally_row *row, const char *player, const struct game_ui *ui)
{
    json_t *kinds = json_array(), *name = json_string(player);
    for (enum fault fault = FAULT_CRASH; fault < FAULT_COUNT; fault++) {
        const struct verdict *first = &row->faults[fault].first;
        if (row->faults[fault].count)
            json_array_append_new(kinds, json_pack("{ss si si so}", "kind", fault_name(fault),
                                                   "count", row->faults[fault].count, "first",
                                                   first->id, "message", text_json(first->why)));
    }
    return json_pack("{so so so si si si so? si so}", "player", name ? name : text_json(player),
                     "score", rounded_json(score(row)), "error", rounded_json(score_error(row)),
                     "wins", row->wins, "draws", row->draws, "losses", row->losses,
                     ui->shots ? "shots" : "turns",
                     row->outright_wins ? rounded_json(mean_effort(row)) : NULL, "faults",
                     faults_of(row), "fault_kinds", kinds);
}

static void print_json(const struct tally *tally, const struct match_plan *plan, const int *order)
{
    json_t *rows = json_array();
    for (int i = 0; i < plan->player_count; i++)
        json_array_append_new(rows,
                              row_json(&tally->rows[order[i]], plan->players[order[i]], plan->ui));
    json_emit(stdout, "match",
              json_pack("{ss si si si so}", "game", plan->ui->game->name, "seed", plan->seed,
                        "played", tally->played, "total", plan_games(plan), "rows", rows));
}

static void print_line(const char *text)
{
    puts(phrase_flatten(text).text);
}

static struct phrase player_name(const char *typed)
{
    struct phrase name = phrase_of("%s", typed);
    text_scrub(name.text);
    return name;
}

static void add_row(struct grid *grid, const struct tally_row *row, const struct options *options)
{
    int faults = faults_of(row);
    grid_cell(grid,
              options->plain   ? _("%s%%, give or take %s")
              : options->ascii ? "%5s%% +/- %s"
                               : "%5s%% ± %s",
              decimal_word(score(row)).text, decimal_word(score_error(row)).text);
    struct phrase results = phrase_of(_("won %d, lost %d"), row->wins, row->losses);
    if (row->draws)
        phrase_join(&results, ", ", _("drew %d"), row->draws);
    grid_cell(grid, "%s", results.text);
    if (row->outright_wins)
        grid_cell(grid, options->match.ui->shots ? _("%s shots a win") : _("%s turns a win"),
                  decimal_word(mean_effort(row)).text);
    else
        grid_cell(grid, "%s", "");
    if (faults)
        grid_cell(grid, ngettext("%d fault", "%d faults", faults), faults);
}

static void print_faults(const struct tally_row *row, const char *player)
{
    static const char *const words[FAULT_COUNT] = {
        [FAULT_CRASH] = N_("crashed"),
        [FAULT_REFUSED] = N_("had a command refused"),
        [FAULT_HINT] = N_("asked for a hint"),
        [FAULT_TIMEOUT] = N_("ran out of time"),
    };
    for (enum fault fault = FAULT_CRASH; fault < FAULT_COUNT; fault++) {
        const struct verdict *first = &row->faults[fault].first;
        int count = row->faults[fault].count;
        if (count)
            print_line(phrase_of(ngettext("%s %s in %d game, number %d:\n  %s",
                                          "%s %s in %d games, first in number %d:\n  %s", count),
                                 player_name(player).text, _(words[fault]), count, first->id,
                                 first->why)
                           .text);
    }
}

static int table_width(const struct options *options)
{
    struct winsize size;
    if (options->plain)
        return 0;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : INT_MAX;
}

static void print_table(const struct tally *tally, const struct options *options, const int *order)
{
    const struct match_plan *plan = &options->match;
    int total = plan_games(plan);
    struct phrase played = tally->played == total
                               ? phrase_of(ngettext("%d game", "%d games", total), total)
                               : phrase_of(_("stopped after %d of %d games"), tally->played, total);
    print_line(phrase_of("%s, %s, --seed %d:", _(plan->ui->word), played.text, plan->seed).text);

    struct grid grid = {.colon = true};
    for (int i = 0; i < plan->player_count; i++) {
        grid_row(&grid);
        grid_cell(&grid, "%s", player_name(plan->players[order[i]]).text);
        add_row(&grid, &tally->rows[order[i]], options);
    }
    for (int row = 0; row < grid.count; row++)
        print_line(grid_line(&grid, row, table_width(options)).text);
    for (int i = 0; i < plan->player_count; i++)
        print_faults(&tally->rows[order[i]], plan->players[order[i]]);
}

void tally_print(const struct tally *tally, const struct options *options)
{
    int order[PLAYERS_MOST] = {0};
    rank(tally, options->match.player_count, order);
    if (options->json)
        print_json(tally, &options->match, order);
    else
        print_table(tally, options, order);
}
