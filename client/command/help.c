#include "client/command/help.h"

#include <string.h>

#include "client/command/arguments.h"
#include "client/term/screen.h"
#include "client/text/grid.h"

enum { LISTED_IN_LOBBY = 8, LISTED_AT_TABLE = 6 };

static void add_verb(struct grid *grid, const struct verb *verb)
{
    grid_row(grid);
    grid_cell(grid, "`%s`", _(verb->usage));
    grid_cell(grid, "%s", _(verb->help));
}

/* In order; those that are not offered just now are passed over. */
static const char *likeliest(const struct model *model)
{
    bool in_charge = model->welcome.is_operator && !model->alone;
    if (arena_is_entered(&model->arena) && command_place(model) == IN_LOBBY)
        return in_charge ? "standings watch resume pause announce quiet leave"
                         : "standings pause resume watch review say leave";
    if (model->board.mode != BOARD_NONE)
        return "next back retry hint rematch review resign say leave board replay";
    if (model->alone)
        return "solo daily host connect review stats rules quit";
    return in_charge ? "play solo challenge tournament watch say announce leave quit"
                     : "play solo challenge daily watch say who leave quit";
}

/* Where columns would not fit otherwise, what is optional is left for `help COMMAND`. */
static void add_verb_briefly(struct grid *grid, const struct verb *verb)
{
    const char *usage = _(verb->usage), *help = _(verb->help);
    const char *option = strstr(usage, " ["), *clause = strchr(help, ';');
    if (!option || !clause) {
        add_verb(grid, verb);
        return;
    }
    grid_row(grid);
    grid_cell(grid, "`%.*s`", (int)(option - usage), usage);
    grid_cell(grid, "%.*s", (int)(clause - help), help);
}

/* The likeliest commands in full and the rest by name, so that it fits under the table. */
static void list_commands(const struct model *model, struct grid *grid, struct phrase *after)
{
    int room = model->board.mode == BOARD_NONE ? LISTED_IN_LOBBY : LISTED_AT_TABLE;
    const struct command *command;
    const struct verb *verb;
    struct phrase listed = {0}, others = {0}, orders = {0};
    for (int i = 0; (verb = verb_offered(model, i, &command)) && !command; i++)
        add_verb(grid, verb);

    struct word word;
    for (const char *rest = likeliest(model); *rest && grid->count < room;) {
        rest = skip_separators(word_take(&word, rest));
        for (int i = 0; (verb = verb_offered(model, i, &command)); i++)
            if (command && word_among(word.text, verb->names)) {
                add_verb_briefly(grid, verb);
                phrase_join(&listed, " ", "%s", word.text);
            }
    }

    for (int i = 0; (verb = verb_offered(model, i, &command)); i++)
        if (command && !word_among(word_first(verb->names).text, listed.text))
            phrase_join(command->where & OPERATOR ? &orders : &others, ", ", "`%s`",
                        word_first(_(verb->usage)).text);
    phrase_line(after, _("Also %s. `help COMMAND` explains one."), others.text);
    if (orders.length > 0)
        phrase_line(after, _("As operator: %s."), orders.text);
}

static void explain_command(const char *word, struct grid *grid)
{
    const struct command *command = command_find(word);
    if (command)
        add_verb(grid, &command->verb);
    for (int game = 0; game < GAME_COUNT; game++) {
        const struct game_ui *ui = game_uis[game];
        if (game > 0 && ui->verbs == game_uis[game - 1]->verbs)
            continue; /* as classic shares naval's */
        for (int i = 0; i < ui->verb_count; i++)
            if (word_among(word, ui->verbs[i].names))
                add_verb(grid, &ui->verbs[i]);
    }
}

enum err act_help(struct call *call)
{
    struct client *client = call->client;
    struct grid grid = {.colon = true};
    struct phrase after = {0};
    struct word word;
    word_take(&word, skip_separators(call->rest));
    if (game_ui_find(word.text))
        return act_rules(call);

    if (*call->rest)
        explain_command(word.text, &grid);
    else
        list_commands(&client->model, &grid, &after);
    if (grid.count == 0)
        return refuse_unknown(&client->model, word.text, &call->why);

    struct phrase text = {0};
    for (int row = 0; row < grid.count; row++)
        phrase_line(&text, "%s",
                    grid_line(&grid, row, screen_grid_width(client->show.screen)).text);
    if (after.length > 0)
        phrase_line(&text, "%s", after.text);
    client->show.presenter->text(&client->show, "help", text.text);
    return ERR_NONE;
}

enum err act_rules(struct call *call)
{
    struct client *client = call->client;
    const struct board *board = &client->model.board;
    const struct game_ui *only = board->mode == BOARD_NONE ? NULL : board->ui;
    enum err err = ERR_NONE;
    if (word_among(call->rest, DAILY_NAMES))
        only = &daily_ui;
    else if (*call->rest)
        err = read_game(call, call->rest, &only);
    if (err)
        return err;

    struct phrase text = {0};
    for (int i = 0; i < (only ? 1 : GAME_COUNT); i++)
        phrase_line(&text, "%s", _((only ? only : game_uis[i])->rules));
    client->show.presenter->text(&client->show, "rules", text.text);
    return ERR_NONE;
}
