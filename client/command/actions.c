#include "client/command/actions.h"

#include <ctype.h>
#include <string.h>

#include "client/command/request.h"
#include "client/show/standings.h"
#include "client/term/screen.h"
#include "client/text/times.h"

enum { PAGES_MOST = 1000000, STEPS_MOST = 9999 };

enum err refuse_usage(struct call *call)
{
    const struct verb *verb = &call->command->verb;
    return refuse(&call->why, ERR_USAGE, _("Type `%s`: %s."), _(verb->usage), _(verb->help));
}

static enum err submit(struct call *call, struct request *request)
{
    request->type = call->command->request;
    request_send(call->client, request);
    return ERR_NONE;
}

enum err act_plainly(struct call *call)
{
    return submit(call, &(struct request){0});
}

enum err read_game(struct call *call, const char *typed, const struct game_ui **ui)
{
    struct word word;
    const char *rest = skip_separators(word_take(&word, skip_fillers(typed)));
    *ui = *rest ? NULL : game_ui_find(word.text);
    if (*ui)
        return ERR_NONE;

    struct phrase names = {0};
    for (int i = 0; i < GAME_COUNT; i++) {
        if (word_distance(word.text, game_uis[i]->names) <= 1 + (strlen(word.text) > 5) && !*rest)
            return refuse(&call->why, ERR_UNKNOWN_GAME,
                          _("There is no game \"%s\". Did you mean `%s`?"), word.text,
                          _(game_uis[i]->word));
        phrase_join(&names, ", ", "`%s`", _(game_uis[i]->word));
    }
    return refuse(&call->why, ERR_UNKNOWN_GAME,
                  _("Which game? Type `%s`, where GAME is one of %s."),
                  _(call->command->verb.usage), names.text);
}

static enum err put_game(struct call *call, const char *typed, struct request *request)
{
    const struct game_ui *ui;
    enum err err = read_game(call, typed, &ui);
    if (ui)
        TEXT_COPY(request->game, ui->game->name);
    return err;
}

static enum err put_name(struct call *call, const char *typed, char name[NAME_SIZE])
{
    struct name parsed;
    if (!*typed)
        return refuse_usage(call);
    enum err err = name_parse(&parsed, typed);
    if (!err)
        text_copy(name, NAME_SIZE, parsed.shown);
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
    enum err err = put_name(call, call->rest, request.name);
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
    enum err err = put_name(call, first ? MAIN_LOBBY : call->rest, request.lobby);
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

/* Leaves `number` as it is if there is no argument. */
static enum err read_number(struct call *call, int most, int *number)
{
    const char *text = skip_fillers(call->rest);
    return !*text || text_to_int(text, 1, most, number) ? ERR_NONE : refuse_usage(call);
}

static enum err put_page(struct call *call, struct request *request)
{
    int page = 1;
    enum err err = read_number(call, PAGES_MOST, &page);
    call->client->show.page = page;
    request->rows = screen_list_rows(call->client->show.screen);
    request->number = (page - 1) * request->rows;
    return err;
}

enum err act_with_page(struct call *call)
{
    struct request request = {0};
    enum err err = put_page(call, &request);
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
    struct request request = {0};
    struct word game;
    const char *page = skip_separators(word_take(&game, skip_fillers(call->rest)));
    client->show.page = 0;
    if (!*call->rest)
        return submit(call, &(struct request){.rows = screen_list_rows(client->show.screen)});

    enum err err =
        put_game(call, *page && !isdigit((unsigned char)*page) ? call->rest : game.text, &request);
    call->rest = page;
    if (!err)
        err = put_page(call, &request);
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
        err = put_name(call, phrase_of("%.*s", (int)(space - call->rest), call->rest).text,
                       request.name);
    return err ? err : submit(call, &request);
}

enum err act_hint(struct call *call)
{
    const struct board *board = &call->client->model.board;
    struct request request = {0};
    if (board_is_daily(board))
        return refuse(&call->why, ERR_NO_HINTS, _("The daily fleet has no hints."));
    if (board->ui->draft)
        request.move = board->ui->draft->encode(board);
    return board->ui->coach ? submit(call, &request) : ERR_NO_COACH;
}

enum err act_resign(struct call *call)
{
    struct request request = {.type = REQ_RESIGN, .id = call->client->model.board.summary.id};
    request_send_carefully(call->client, &request, _("Resign, and lose this game?"));
    return ERR_NONE;
}

enum err act_in_game(struct call *call, int verb, int question)
{
    struct client *client = call->client;
    struct board *board = &client->model.board, copy = *board;
    struct parsed parsed = {0};
    char simple[LINE_SIZE];
    if (!text_simplify(simple, sizeof simple, call->rest))
        return ERR_TOO_LONG;
    /* The board is about to change, and would take a draft or a question with it. */
    const struct request *open = session_open_request(client->session);
    if (open && (open->type == REQ_MOVE || open->type == REQ_RETRY))
        return refuse(&call->why, ERR_NOT_YOUR_TURN, _("Your last move is still on its way."));
    copy.person = client->interactive;
    enum err err = board->ui->parse(
        &copy, &(struct game_input){verb, simple, question, &client->rng}, &parsed, &call->why);
    if (err)
        return err;
    bool retrying = board->mode == BOARD_RETRY;
    if (parsed.kind == PARSED_RESIGN)
        return retrying ? ERR_NO_GAME : act_resign(call);

    /* The copy is dropped, so that a move which the server refuses leaves the draft as it was. */
    if (parsed.kind == PARSED_MOVE) {
        struct request request = {retrying ? REQ_RETRY : REQ_MOVE, .id = board->summary.id,
                                  .number = board->view.moves[board->summary.seat],
                                  .move = parsed.move};
        request_send_carefully(client, &request, retrying ? NULL : parsed.warning);
        return ERR_NONE;
    }
    *board = copy;
    if (parsed.kind != PARSED_QUIET)
        client->show.presenter->draft(&client->show);
    return ERR_NONE;
}

static enum err step(struct call *call, int direction)
{
    struct model *model = &call->client->model;
    const struct board *board = &model->board;
    bool replay = board->mode == BOARD_REPLAY;
    int steps = 1, now = replay ? board_moves(board) : model->moment;
    int last = replay ? board->summary.moves : model->report.review.count - 1;
    enum err err = read_number(call, STEPS_MOST, &steps);
    if (err)
        return err;

    /* The first step back from a retry is to the mistake itself. */
    bool returning = direction < 0 && !replay && (board->mode == BOARD_RETRY || model->retried);
    int to = MAX(0, MIN(now + direction * (steps - returning), last));
    if (to == now && !returning)
        return refuse(&call->why, ERR_WRONG_PLACE,
                      direction > 0 ? _("That was the last.") : _("This is the first."));
    if (replay)
        return submit(call, &(struct request){.id = board->summary.id, .number = to});
    model_show_moment(model, to);
    call->client->show.presenter->board(&call->client->show);
    return ERR_NONE;
}

enum err act_next(struct call *call)
{
    return step(call, 1);
}

enum err act_back(struct call *call)
{
    return step(call, -1);
}

enum err act_retry(struct call *call)
{
    struct model *model = &call->client->model;
    int number = model->moment + 1;
    if (!model_can_retry(model))
        return ERR_UNKNOWN_REQUEST;
    if (!board_is_coached(&model->board))
        return refuse(&call->why, ERR_WRONG_PLACE,
                      _("That is for a mistake that `review` has shown. `rematch` plays again."));
    enum err err = read_number(call, STEPS_MOST, &number);
    if (err)
        return err;
    if (number > model->report.review.count)
        return refuse(&call->why, ERR_USAGE,
                      ngettext("The review shows only %d mistake.",
                               "The review shows only %d mistakes.", model->report.review.count),
                      model->report.review.count);
    model_retry_moment(model, number - 1);
    call->client->show.presenter->board(&call->client->show);
    return ERR_NONE;
}

enum err act_leave(struct call *call)
{
    struct client *client = call->client;
    if (client->model.board.mode == BOARD_LIVE)
        return act_plainly(call);
    if (standings_are_shown(&client->model)) {
        client->model.arena.on_screen = false;
    } else if (client->model.board.mode == BOARD_NONE) {
        if (!client->model.door || client->model.alone)
            return refuse(&call->why, ERR_NO_GAME,
                          _("You are in the lobby already. To leave naval, type `quit`."));
        request_travel(client, (struct destination){.kind = PRIVATE_SERVER});
        return ERR_NONE;
    }
    model_close_board(&client->model);
    client->show.presenter->lobby(&client->show);
    return ERR_NONE;
}

enum err act_name(struct call *call)
{
    struct client *client = call->client;
    char name[NAME_SIZE];
    if (skip_separators(call->rest) != call->rest || word_among(call->rest, QUIT_NAMES))
        return refuse_usage(call); /* "name?" was meant for chat */
    enum err err = put_name(call, call->rest, name);
    if (err)
        return err;
    if (!profile_rename(client->folder, client->destination.target.label, name, &call->why))
        return ERR_STORAGE;
    client->show.presenter->text(
        &client->show, "name",
        phrase_of(_("From the next start you are %s. Your games so far stay with %s."), name,
                  client->model.welcome.name)
            .text);
    return ERR_NONE;
}

enum err act_quit(struct call *call)
{
    request_leaving(call->client);
    return ERR_NONE;
}
