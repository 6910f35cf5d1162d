#include "client/command/tournament.h"

#include "client/command/actions.h"
#include "client/command/arguments.h"
#include "client/command/request.h"
#include "client/show/standings.h"
#include "client/term/screen.h"
#include "client/text/times.h"

#define STOP_NAMES "stop parar detener terminar end"

static enum err read_terms(struct call *call, struct request *request)
{
    struct word game;
    const struct game_ui *ui = NULL;
    const char *rest = word_take(&game, skip_fillers(call->rest));
    enum err err = *call->rest ? read_game(call, game.text, &ui) : refuse_usage(call);
    if (!ui)
        return refuse(&call->why, err, " %s",
                      phrase_of(_("For example: `tournament naval 40`.")).text);

    TEXT_COPY(request->game, ui->game->name);
    const char *length = skip_word(rest, "for de durante por");
    return length_read(length ? length : rest, &request->number, &request->clock, &call->why);
}

enum err act_tournament(struct call *call)
{
    bool stop = words_are(call->rest, STOP_NAMES);
    struct request request = {.type = stop ? REQ_STOP : REQ_TOURNAMENT};
    enum err err = stop ? ERR_NONE : read_terms(call, &request);
    if (!err)
        request_send(call->client, &request);
    return err;
}

enum err act_standings(struct call *call)
{
    struct client *client = call->client;
    struct model *model = &client->model;
    const struct screen *screen = client->show.screen;
    struct request request = {0};
    bool live = standings_can_show(model, screen);
    int rows = live ? standings_page_rows(model, screen_setting(screen)) : screen_list_rows(screen);
    enum err err = read_page(call, rows, &request);
    if (err)
        return err;

    /* They take the place of a game that is being watched, and the ticker asks for them. */
    if (screen_layout(screen) == LAYOUT_PINNED && command_place(model) == WHILE_WATCHING &&
        model->arena.known) {
        model->arena.on_screen = true;
        request_send(client, &(struct request){.type = REQ_LEAVE});
        return ERR_NONE;
    }
    if (live)
        request.rows = STANDINGS_ROWS;
    return submit(call, &request);
}

/* On the standings it needs no name. */
enum err act_watch(struct call *call)
{
    const struct model *model = &call->client->model;
    struct request request = {0};
    if (*call->rest || !standings_are_shown(model))
        return act_with_name(call);
    if (!*model->arena.standings.featured)
        return refuse(&call->why, ERR_NO_GAME, _("No game is being played."));
    TEXT_COPY(request.name, model->arena.standings.featured);
    return submit(call, &request);
}
