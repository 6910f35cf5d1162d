#include "client/command/table.h"

#include "client/command/arguments.h"
#include "client/command/request.h"
#include "client/show/game.h"
#include "client/show/standings.h"

enum { STEPS_MOST = 9999 };

bool table_answer(struct client *client, const char *line)
{
    const struct board *board = &client->model.board;
    struct phrase answer = {0};
    char question[LINE_SIZE];
    if (board->mode == BOARD_NONE || !board->has_view ||
        !text_simplify(question, sizeof question, line) || !answer_words(board, question, &answer))
        return false;
    client_remark(client, "%s", answer.text);
    return true;
}

enum err act_board(struct call *call)
{
    struct client *client = call->client;
    const struct board *board = &client->model.board;
    bool asks = *skip_separators(call->rest);
    if (asks && client->options.json)
        return refuse_usage(call); /* its `board` event has every answer */
    if (board->mode == BOARD_NONE)
        return ERR_NO_GAME;
    if (!asks)
        client->show.presenter->board(&client->show);
    if (!asks || table_answer(client, call->rest))
        return ERR_NONE;
    return board->ui->brief ? refuse(&call->why, ERR_USAGE, "%s",
                                     phrase_marked(_(board->ui->brief->questions)).text)
                            : refuse_usage(call);
}

enum err act_hint(struct call *call)
{
    const struct board *board = &call->client->model.board;
    struct request request = {0};
    if (board_is_daily(board))
        return refuse(&call->why, ERR_NO_HINTS, _("The daily fleet has no hints."));
    if (!board->ui->coach)
        return ERR_NO_COACH;
    if (board->ui->draft)
        request.move = board->ui->draft->encode(board);
    return submit(call, &request);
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
        return submit(call, &(struct request){0});
    if (standings_are_shown(&client->model)) {
        client->model.arena.on_screen = false;
    } else if (client->model.board.mode == BOARD_NONE) {
        if (!client->model.door || client->model.alone)
            return refuse(&call->why, ERR_NO_GAME,
                          _("You are in the lobby already. To leave naval, type `quit`."));
        request_travel(client, FRONT_DOOR);
        return ERR_NONE;
    }
    model_close_board(&client->model);
    client->show.presenter->lobby(&client->show);
    return ERR_NONE;
}
