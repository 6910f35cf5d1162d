#include "client/show/lists.h"

#include <string.h>
#include <time.h>

#include "client/games/clock.h"
#include "client/show/progress.h"
#include "client/term/screen.h"

struct phrase player_words(const struct summary *summary, int seat)
{
    if (summary->level && seat == 1)
        return phrase_of("%s (%s)", summary_name(summary, seat), level_word(summary->level));
    return phrase_of("%s", summary_name(summary, seat));
}

static bool is_daily(const struct summary *summary)
{
    return game_ui_of(summary->game) == &daily_ui;
}

struct phrase verdict_words(const struct summary *summary)
{
    int winner = summary->outcome.winner;
    if (is_daily(summary))
        return phrase_of(winner == 0 ? _("The fleet is sunk") : _("The fleet gets away"));
    if (winner == NOBODY)
        return phrase_of(_("A draw"));
    return winner == summary->seat ? phrase_of(_("You win"))
                                   : phrase_of(_("%s wins"), summary_name(summary, winner));
}

/* All NULL for an ending, or a game, of a later release. */
static struct ending_words words_of_ending(const struct summary *summary)
{
    static const struct ending_words imposed[ENDING_OTHER + 1] = {
        [ENDING_RESIGNED] = {N_("You resigned."), N_("%s resigned."), NULL, N_("by resignation")},
        [ENDING_TIMEOUT] = {N_("You ran out of time."), N_("%s ran out of time."), NULL,
                            N_("on time")},
        [ENDING_ABANDONED] = {N_("You were away too long."), N_("%s did not come back."),
                              N_("Neither player came back."), N_("by absence")},
    };
    const struct game_ui *ui = game_ui_of(summary->game);
    enum ending ending = summary->outcome.ending;
    return ui && !ending_is_imposed(ending) ? ui->endings[ending] : imposed[ending];
}

struct phrase ending_words(const struct summary *summary)
{
    struct ending_words words = words_of_ending(summary);
    if (is_daily(summary))
        return (struct phrase){0};
    if (summary->outcome.winner == NOBODY)
        return phrase_of("%s", words.drawn ? _(words.drawn) : "");
    int loser = other_seat(summary->outcome.winner);
    const char *sentence = loser == summary->seat ? words.mine : words.theirs;
    return sentence ? phrase_of(_(sentence), summary_name(summary, loser)) : (struct phrase){0};
}

static void add_person(struct grid *grid, const struct person *person)
{
    static const char *const activities[ACTIVITY_OTHER + 1] = {
        N_("free"), N_("waiting for %s"), N_("playing %s"), N_("watching %s"), N_("busy"),
    };
    struct phrase ratings = {0};
    for (int i = 0; i < person->rating_count; i++)
        if (person->ratings[i])
            phrase_join(&ratings, ", ", "%s %d", _(game_uis[i]->word), person->ratings[i]);
    grid_cell(grid, "%s", person->name);
    grid_cell(grid, _(activities[person->activity]), wish_words(person->game, person->clock).text);
    grid_cell(grid, "%s", ratings.length ? ratings.text : _("unrated"));
}

static void add_lobby(struct grid *grid, const struct lobby_row *lobby, const struct model *model)
{
    grid_cell(grid, "%s", lobby_word(lobby->name));
    grid_cell(grid, ngettext("%d person", "%d people", lobby->people), lobby->people);
    grid_cell(grid, "%s", strcmp(lobby->name, model->lobby.name) == 0 ? _("you are here") : "");
}

static void add_running_game(struct grid *grid, const struct summary *game)
{
    grid_cell(grid, _("%s against %s"), game->names[0], player_words(game, 1).text);
    grid_cell(grid, "%s", wish_words(game->game, game->clock).text);
    grid_cell(grid, ngettext("%d move", "%d moves", game->moves), game->moves);
}

static void add_finished_game(struct grid *grid, const struct summary *game)
{
    static const char *const results[] = {N_("won"), N_("lost"), N_("drawn")};
    const char *manner = words_of_ending(game).manner;
    char date[32] = "";
    struct tm day;
    if (localtime_r(&(time_t){game->started}, &day))
        strftime(date, sizeof date, "%F", &day);

    grid_cell(grid, _("Game %d"), game->id);
    grid_cell(grid, "%s", date);
    grid_cell(grid, "%s", game_word(game->game));
    if (is_daily(game)) {
        grid_cell(grid, ngettext("%d shot", "%d shots", game->moves), game->moves);
        grid_cell(grid, "%s", game->outcome.ending == ENDING_SUNK ? _("won") : _("not sunk"));
        return;
    }
    grid_cell(grid, _("against %s"), player_words(game, game->seat == 0).text);
    grid_cell(grid, "%s%s%s", _(results[result_of(game)]), manner ? " " : "",
              manner ? _(manner) : "");
}

static void add_results(struct grid *grid, const struct standing *standing)
{
    struct phrase results =
        phrase_of(ngettext("%d win", "%d wins", standing->wins), standing->wins);
    phrase_join(&results, ", ", ngettext("%d loss", "%d losses", standing->losses),
                standing->losses);
    if (standing->draws)
        phrase_join(&results, ", ", ngettext("%d draw", "%d draws", standing->draws),
                    standing->draws);
    grid_cell(grid, "%s", results.text);
    if (standing->rating)
        grid_cell(grid, _("rating %d"), standing->rating);
}

static void add_standing(struct grid *grid, const struct standing *standing)
{
    standing_name(grid, standing);
    add_results(grid, standing);
}

static void add_leader(struct grid *grid, const struct page *page, int row)
{
    const struct standing *standing = &page->standings[row];
    int rank = 1;
    while (rank <= row && strcmp(standing[-rank].game, standing->game) == 0)
        rank++;
    grid_cell(grid, "%s", rank == 1 ? game_word(standing->game) : "");
    grid_cell(grid, "%lld. %s", (long long)page->first + rank, standing->name);
    add_results(grid, standing);
}

static void add_row(struct show *show, struct grid *grid, enum message_type type,
                    const struct page *page, int row)
{
    grid_row(grid);
    if (type == MSG_WHO)
        add_person(grid, &page->people[row]);
    else if (type == MSG_LOBBIES)
        add_lobby(grid, &page->lobbies[row], show->model);
    else if (type == MSG_GAMES)
        add_running_game(grid, &page->games[row]);
    else if (type == MSG_HISTORY)
        add_finished_game(grid, &page->games[row]);
    else if (type == MSG_STATS)
        add_standing(grid, &page->standings[row]);
    else
        add_leader(grid, page, row);
}

static void point_to_more_leaders(const struct show *show, const struct page *page,
                                  struct phrase *lines)
{
    phrase_add(lines, _("%d in all."), page->total);
    if (show->page)
        phrase_join(lines, " ", _("`top %s %d` shows more."), game_word(page->standings[0].game),
                    show->page + 1);
    else
        phrase_join(lines, " ", _("`top GAME` shows more."));
}

void lists_tell(struct show *show, enum message_type type, const struct page *page)
{
    static const struct {
        const char *empty, *more, *after;
    } words[MSG_LIMIT] = {
        [MSG_WHO] = {N_("Nobody is here."), N_("`who %d` shows more."), NULL},
        [MSG_LOBBIES] = {N_("There are no lobbies."), N_("`lobbies %d` shows more."),
                         N_("`join LOBBY` enters one, or makes it.")},
        [MSG_GAMES] = {N_("No game is being played."), N_("`games %d` shows more."),
                       N_("Type `watch NAME` to follow one.")},
        [MSG_HISTORY] = {N_("You have not finished a game here yet."),
                         N_("`history %d` shows more."),
                         N_("`replay ID` steps through a game, and `review ID` judges it.")},
        [MSG_STATS] = {N_("No game has been finished yet."), NULL, NULL},
        [MSG_TOP] =
            {N_("Nobody is rated yet. A game between two people, on two accounts, rates both."),
             NULL, NULL},
    };
    if (page->count == 0) {
        screen_say(show->screen,
                   page->total > 0 ? _("There is no such page.") : _(words[type].empty));
        return;
    }

    struct grid grid = {0};
    struct phrase after = {0};
    for (int row = 0; row < page->count; row++)
        add_row(show, &grid, type, page, row);
    if (type == MSG_STATS)
        screen_say(show->screen, phrase_of("%s:", page->standings[0].name).text);
    show_grid(show, &grid);

    if (type == MSG_STATS)
        progress_tell(show, page);
    if (words[type].more && page->total - page->count > page->first)
        after = more_words(show, page->total, _(words[type].more));
    if (type == MSG_TOP && page->total - page->count > page->first)
        point_to_more_leaders(show, page, &after);
    if (words[type].after)
        phrase_join(&after, " ", "%s", phrase_marked(_(words[type].after)).text);
    screen_say(show->screen, after.text);
}
