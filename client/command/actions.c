#include "client/command/actions.h"

#include <ctype.h>
#include <string.h>

#include "client/command/arguments.h"
#include "client/command/request.h"
#include "client/session/names.h"
#include "client/term/screen.h"
#include "client/text/times.h"
#include "common/sys/system.h"

enum { REACTION_TIME = 500 * MILLISECOND }; /* from seeing an offer to the first key, or a click */

enum err act_plainly(struct call *call)
{
    return submit(call, &(struct request){0});
}

static enum err put_game(struct call *call, const char *typed, struct request *request)
{
    const struct game_ui *ui;
    enum err err = read_game(call, typed, &ui);
    if (ui)
        TEXT_COPY(request->game, ui->game->name);
    return err;
}

/* A game, and then a clock or nothing. */
static enum err put_wish(struct call *call, const char *typed, struct request *request)
{
    const char *clock = typed + strcspn(typed, "0123456789");
    enum err err = put_game(call, phrase_of("%.*s", (int)(clock - typed), typed).text, request);
    if (!err && *clock)
        err = clock_read(clock, &request->clock, &call->why);
    /* An older server would pass over the clock, and start a game without one. */
    if (!err && *clock && !has_feature(call->client->model.welcome.features, FEATURE_CLOCKS))
        return refuse(&call->why, ERR_UNKNOWN_REQUEST, _("This server is too old for clocks."));
    return err;
}

enum err act_play(struct call *call)
{
    struct request request = {0};
    if (call->client->model.alone || word_among(skip_fillers(call->rest), DAILY_NAMES))
        return act_solo(call); /* nobody else can come */
    enum err err = put_wish(call, call->rest, &request);
    return err ? err : submit(call, &request);
}

enum err act_with_name(struct call *call)
{
    struct request request = {0};
    enum err err = read_name(call, call->rest, request.name);
    return err ? err : submit(call, &request);
}

enum err act_with_any_name(struct call *call)
{
    return *call->rest ? act_with_name(call) : act_plainly(call);
}

enum err act_join(struct call *call)
{
    struct request request = {0};
    bool first = call->client->interactive && word_among(call->rest, lobby_word(MAIN_LOBBY));
    enum err err = read_name(call, first ? MAIN_LOBBY : call->rest, request.lobby);
    return err ? err : submit(call, &request);
}

enum err act_with_text(struct call *call)
{
    struct request request = {0};
    if (!*call->rest)
        return refuse_usage(call);
    if (strlen(call->rest) >= sizeof request.text)
        return refuse(&call->why, ERR_TOO_LONG, _("A message may have at most %d bytes."),
                      TEXT_SIZE - 1);
    TEXT_COPY(request.text, call->rest);
    return submit(call, &request);
}

enum err act_with_page(struct call *call)
{
    struct request request = {0};
    enum err err = read_page(call, screen_list_rows(call->client->show.screen), &request);
    return err ? err : submit(call, &request);
}

enum err act_with_id(struct call *call)
{
    struct request request = {0};
    enum err err = read_number(call, INT32_MAX, &request.id);
    return err ? err : submit(call, &request);
}

/* A list of every game has no pages, and page 0 stands for it. */
enum err act_top(struct call *call)
{
    struct client *client = call->client;
    struct request request = {.rows = screen_list_rows(client->show.screen)};
    struct word game;
    const char *page = skip_separators(word_take(&game, skip_fillers(call->rest)));
    client->show.page = 0;
    if (!*call->rest)
        return submit(call, &request);

    enum err err =
        put_game(call, *page && !isdigit((unsigned char)*page) ? call->rest : game.text, &request);
    call->rest = page;
    if (!err)
        err = read_page(call, request.rows, &request);
    if (!err && request.number && !has_feature(client->model.welcome.features, FEATURE_UPKEEP))
        return ERR_UNKNOWN_REQUEST;
    return err ? err : submit(call, &request);
}

struct request solo_request(const struct client *client, const struct game_ui *ui, enum level level)
{
    if (!level && !model_keeps(&client->model, ui))
        level = client->door.level;
    struct request request = {.type = ui == &daily_ui ? REQ_DAILY : REQ_SOLO, .level = level};
    TEXT_COPY(request.game, ui->game->name);
    return request;
}

static enum err start_solo(struct call *call, const struct game_ui *ui, const char *level)
{
    struct word word;
    const char *rest = word_take(&word, skip_fillers(level));
    if (*skip_fillers(rest) || (*word.text && !level_read(word.text)))
        return ERR_UNKNOWN_LEVEL;
    struct request request = solo_request(call->client, ui, level_read(word.text));
    request_send(call->client, &request);
    return ERR_NONE;
}

enum err act_solo(struct call *call)
{
    struct word game;
    const struct game_ui *ui;
    const char *level = word_take(&game, skip_fillers(call->rest));
    if (word_among(game.text, DAILY_NAMES))
        return start_solo(call, &daily_ui, level);
    enum err err = read_game(call, game.text, &ui);
    return ui ? start_solo(call, ui, level) : err;
}

enum err act_choose(struct call *call)
{
    const struct model *model = &call->client->model;
    struct word word;
    const char *level = word_take(&word, call->rest);
    const struct game_ui *ui = game_ui_find(word.text);
    /* Only while the menu shows: after a game of cards, a number is a move that came too late. */
    if (!ui && model->alone && model->board.mode == BOARD_NONE && *call->rest >= '1' &&
        *call->rest < '1' + GAME_COUNT && !strpbrk(call->rest + 1, "0123456789")) {
        ui = game_uis[*call->rest - '1'];
        level = call->rest + 1;
    }
    bool like_a_move = strpbrk(call->rest, "0123456789") && strlen(word.text) <= 1;
    if (!ui && like_a_move && model->board.mode != BOARD_NONE)
        return ERR_NO_GAME;
    if (!ui)
        return ERR_UNKNOWN_COMMAND;
    if (model->alone)
        return start_solo(call, ui, level);
    return refuse(&call->why, ERR_USAGE,
                  _("Type `play %s` to wait for a person, or `solo %s` to play the computer."),
                  _(ui->word), _(ui->word));
}

/* A name may hold spaces and digits. So the game is the last word that names one and is followed by
 * a number, or else the very last. Returns the space before it, or NULL. */
static const char *find_wish(const char *typed)
{
    const char *last = NULL, *timed = NULL;
    for (const char *at = typed; *at; at++) {
        const char *next = text_skip_spaces(at);
        if (next == at || !*next)
            continue;
        struct word word;
        const char *rest = skip_fillers(word_take(&word, next));
        last = at;
        if (game_ui_find(word.text))
            timed = strspn(rest, "0123456789") ? at : NULL;
    }
    return timed ? timed : last;
}

enum err act_challenge(struct call *call)
{
    struct request request = {0};
    const char *space = find_wish(call->rest);
    if (!space)
        return refuse_usage(call);
    enum err err = put_wish(call, space, &request);
    if (!err)
        err = read_name(call, phrase_of("%.*s", (int)(space - call->rest), call->rest).text,
                        request.name);
    return err ? err : submit(call, &request);
}

/* A person accepts the challenge that they saw, and no other. */
enum err act_accept(struct call *call)
{
    struct client *client = call->client;
    struct model *model = &client->model;
    const struct notice *offer = client->interactive ? meant_offer(model, call->rest) : NULL;
    if (!offer)
        return act_with_any_name(call);

    if (offer == model->challenges && model->offers_changed &&
        model->offers_changed > client->line_begun - REACTION_TIME) {
        model->offers_changed = 0;
        return refuse(&call->why, ERR_NO_CHALLENGE,
                      _("The offer has just changed. To play %s with %s, type `accept %s`."),
                      game_word(offer->game), offer->name, offer->name);
    }
    struct request request = {.clock = offer->clock};
    TEXT_COPY(request.name, offer->name);
    TEXT_COPY(request.game, offer->game);
    return submit(call, &request);
}

enum err act_decline(struct call *call)
{
    call->client->model.offers_changed = 0; /* the player has seen them */
    return act_with_any_name(call);
}

enum err act_quiet(struct call *call)
{
    struct request request = {0};
    return switch_read(call->rest, &request.force) ? submit(call, &request) : refuse_usage(call);
}

enum err act_erase(struct call *call)
{
    struct request request = {.type = REQ_ERASE};
    enum err err = read_name(call, call->rest, request.name);
    if (err)
        return err;

    struct phrase question =
        phrase_of(_("Erase %s, with their ratings and results, for ever?"), request.name);
    request_send_carefully(call->client, &request,
                           call->client->model.welcome.is_operator ? question.text : NULL);
    return ERR_NONE;
}
