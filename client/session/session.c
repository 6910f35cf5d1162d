#include "client/session/session.h"

#include <stdlib.h>

#include "client/command/entry.h"
#include "client/command/input.h"
#include "client/term/screen.h"
#include "common/sys/system.h"

enum { BEAT = 600 * MILLISECOND };

static int live_game(const struct client *client)
{
    return model_live_game(&client->model);
}

static void mind_heartbeat(struct client *client)
{
    const struct session *session = &client->session;
    link_heartbeat(client->link, session->open || session->greeting || live_game(client) ||
                                     *client->model.awaited);
}

static void transmit(struct client *client)
{
    struct session *session = &client->session;
    session->open = true;
    session->sent = client->model.linked && !session->greeting;
    session->game_before = live_game(client);
    if (session->sent)
        link_send(client->link, &session->request);
    mind_heartbeat(client);
}

bool session_is_free(const struct client *client)
{
    return client->model.welcomed && !client->session.open && !client->session.greeting;
}

static bool can_send(const struct client *client)
{
    return client->model.linked && session_is_free(client);
}

void session_request(struct client *client, const struct request *request)
{
    session_request_carefully(client, request, NULL);
}

void session_request_carefully(struct client *client, const struct request *request,
                               const char *warning)
{
    /* A person would be left wondering, and then surprised by it minutes later. */
    if (client->interactive && !can_send(client)) {
        client->show.presenter->answer(
            &client->show, NULL, err_name(ERR_UNREACHABLE),
            client->model.linked ? _("The server has not answered yet, so that was not sent.")
                                 : _("Not connected just now, so that was not sent."));
        return;
    }
    client->session.request = *request;
    client->session.purpose = FOR_COMMAND;
    if (warning && client->interactive)
        client_confirm(client, transmit, warning);
    else
        transmit(client);
}

void session_greet(struct client *client, struct request *hello)
{
    struct session *session = &client->session;
    session->greeting = true;
    session->first_greeting = !client->model.welcomed;
    session->seated = false;
    link_send(client->link, hello);
    mind_heartbeat(client);
}

static void leave_now(struct client *client)
{
    const struct board *board = &client->model.board;
    if (client->interactive && board_is_played(board) && client->model.welcome.saving)
        client_remark(client, "%s",
                      board->summary.level || client->options.action == ACTION_HOST
                          ? _("Your game is kept for the next time.")
                          : _("Connect again soon to go on with your game, or it will be lost."));
    client_exit(client, EXIT_SUCCESS);
}

void session_leave(struct client *client)
{
    if (client->options.action != ACTION_HOST || !can_send(client)) {
        leave_now(client);
        return;
    }
    session_request(client, &(struct request){.type = REQ_GAMES});
    client->session.purpose = FOR_LEAVING;
}

static void warn_or_leave(struct client *client)
{
    const struct board *board = &client->model.board;
    int others = client->session.games_running - (board_is_played(board) && board->summary.level);
    struct phrase warning = phrase_of(
        ngettext(
            "Leaving stops the server, and interrupts %d game. It resumes when you host again.",
            "Leaving stops the server, and interrupts %d games. They resume when you host again.",
            others),
        others);
    if (others > 0 && client->interactive) {
        client_confirm(client, leave_now, phrase_of(_("%s Leave?"), warning.text).text);
        return;
    }
    if (others > 0)
        client_remark(client, "%s", warning.text);
    leave_now(client);
}

static void offer_to_replace(struct client *client)
{
    struct request request = client->session.request;
    request.force = true;
    session_request_carefully(
        client, &request,
        phrase_of(
            _("You have an unfinished %s game at another level, which `solo %s` takes up. Resign it and start anew?"),
            game_word(request.game), game_word(request.game))
            .text);
}

static void finish(struct client *client, enum err err, const char *code, const char *why)
{
    struct session *session = &client->session;
    session->open = false;
    if (!err)
        model_accept(&client->model, &session->request);

    if (session->purpose == FOR_LEAVING)
        warn_or_leave(client);
    else if (err == ERR_OTHER_LEVEL && client->interactive && session->request.type == REQ_SOLO)
        offer_to_replace(client);
    else if (session->purpose == FOR_COMMAND || err)
        client->show.presenter->answer(&client->show, &session->request, err ? code : NULL, why);

    if (err && session->purpose == FOR_COMMAND_LINE && !client->interactive)
        client_fail(client, err, "%s", why);
    if (!err && session->request.type == REQ_MOVE && board_awaits_computer(&client->model.board) &&
        screen_takes_keys(client->show.screen))
        timer_start(session->beat, BEAT);
}

void session_abort(struct client *client, enum err err, const char *why)
{
    struct session *session = &client->session;
    if (session->open && session->purpose == FOR_COMMAND)
        client->show.presenter->answer(&client->show, &session->request, err_name(err), why);
    session->open = false;
}

/* Whether what the server has said since the link came back shows the open request to be done. */
static bool has_landed(const struct client *client)
{
    const struct request *request = &client->session.request;
    const struct board *board = &client->model.board;
    bool mine = board->mode != BOARD_NONE && board->summary.seat != WATCHER;
    switch (request->type) {
    case REQ_MOVE:
        /* The seat's own count, since the other fleet raises the total too. */
        return mine && board->summary.id == request->id &&
               board->view.moves[board->summary.seat] > request->number;
    case REQ_RESIGN:
        return mine && board->summary.outcome.ending == ENDING_RESIGNED &&
               result_of(&board->summary) == RESULT_LOSS;
    case REQ_CLAIM:
        return mine && board->summary.outcome.ending == ENDING_TIMEOUT &&
               result_of(&board->summary) == RESULT_WIN;
    case REQ_LEAVE:
        return !live_game(client);
    /* A lost link ends every challenge, so these may have nothing left to do. */
    case REQ_DECLINE:
        return true;
    case REQ_CANCEL:
        return !*client->model.awaited;
    case REQ_PLAY:
    case REQ_SOLO:
    case REQ_CHALLENGE:
    case REQ_ACCEPT:
    case REQ_REMATCH:
        return board_is_played(board) && live_game(client) != client->session.game_before;
    default:
        return false;
    }
}

static void settle(struct client *client)
{
    const struct session *session = &client->session;
    enum request_type type = session->request.type;
    if (session->sent && has_landed(client))
        finish(client, ERR_NONE, NULL, "");
    else if (session->sent && request_kinds[type].once)
        finish(client, ERR_LINK_LOST, err_name(ERR_LINK_LOST), _(err_sentence(ERR_LINK_LOST)));
    else
        transmit(client);
}

static void greeted(struct client *client)
{
    struct session *session = &client->session;
    const struct options *options = &client->options;
    bool starting = session->first_greeting && options->game;
    session->greeting = false;
    identity_accepted(client);
    if (live_game(client) && !session->seated) {
        client->model.board.mode = BOARD_NONE;
        if (!session->open || session->request.type != REQ_LEAVE)
            client_remark(client, _("The server no longer has you in that game."));
    }

    if (session->open) {
        settle(client);
    } else if (starting) {
        struct request solo = {.type = REQ_SOLO, .level = options->level};
        TEXT_COPY(solo.game, options->game->game->name);
        session_request(client, &solo);
        session->purpose = FOR_COMMAND_LINE;
    } else if (session->first_greeting && !live_game(client)) {
        client->show.presenter->lobby(&client->show);
    }
}

/* Only once the server has found nobody by the name as typed, and never for an operator's order. */
static bool retry_with_whole_name(struct client *client, enum err err)
{
    struct request *request = &client->session.request;
    const char *meant = model_meant_name(&client->model, request);
    if (!meant || request_kinds[request->type].by_operator ||
        (err != ERR_NO_SUCH_PLAYER && err != ERR_NO_CHALLENGE))
        return false;
    TEXT_COPY(request->name, meant);
    transmit(client);
    return true;
}

static void finish_refused(struct client *client, const struct refusal *refusal)
{
    enum err err = err_find(refusal->code);
    if (retry_with_whole_name(client, err))
        return;
    struct phrase why = refusal_words(refusal);
    const char *similar = model_similar_name(&client->model, client->session.request.name);
    if (err == ERR_NO_SUCH_PLAYER && similar)
        phrase_join(&why, " ", _("Did you mean %s?"), similar);
    finish(client, err, refusal->code, why.text);
}

/* False if the server has answered what nobody asked. */
static bool take_answer(struct client *client, const struct message *message)
{
    if (client->session.greeting && message->type == MSG_OK && client->model.linked)
        greeted(client);
    else if (client->session.greeting || !client->session.open)
        return false;
    else if (message->type == MSG_OK)
        finish(client, ERR_NONE, NULL, "");
    else
        finish_refused(client, &message->refusal);
    return true;
}

static bool take_news(struct client *client, const struct message *message)
{
    struct session *session = &client->session;
    struct model *model = &client->model;
    /* The count of games that a leaving host asks for is not for showing. */
    if (session->open && session->purpose == FOR_LEAVING && message->type == MSG_GAMES) {
        session->games_running = message->page.total;
        return true;
    }

    const struct model before = *model;
    if (!model_apply(model, message) || (message->type == MSG_WELCOME) == model->linked)
        return false;
    model->linked = true;
    session->seated |= message->type == MSG_START;
    if (message->type == MSG_WELCOME && before.welcomed)
        client->show.presenter->link(&client->show, true);
    /* A yes was meant for the game as it stood. */
    if (model->confirming && live_game(client) != model_live_game(&before))
        client_drop_question(client);
    client->show.presenter->message(&client->show, message, &before);
    return true;
}

static bool on_message(void *data, const struct message *message)
{
    struct client *client = data;
    if (client->exiting ||
        (message && message->type == MSG_VIEW && evtimer_pending(client->session.beat, NULL)))
        return false;

    bool sensible = message != NULL;
    if (sensible && !message_kinds[message->type].name)
        return true; /* from a later release */
    if (sensible && message->type == MSG_BYE) {
        client->login.refusal = message->refusal;
        link_close(client->link);
        return true;
    }
    if (sensible)
        sensible = message->type == MSG_OK || message->type == MSG_ERROR
                       ? take_answer(client, message)
                       : take_news(client, message);
    if (!sensible) {
        client->model.board.mode = BOARD_NONE;
        client_fail(client, ERR_BAD_SERVER, "%s", _(err_sentence(ERR_BAD_SERVER)));
        return false;
    }
    mind_heartbeat(client);
    input_pump(client->input);
    return true;
}

void session_skip_beat(struct client *client)
{
    evtimer_del(client->session.beat);
    link_resume(client->link);
}

static void on_beat(UNUSED int fd, UNUSED short what, void *client)
{
    session_skip_beat(client);
}

void session_init(struct client *client)
{
    static const struct link_calls calls = {login_ready, on_message, login_down};
    client->link = link_new(client->base, client->tls, &calls, client);
    client->session.beat = timer_new(client->base, on_beat, client);
}

void session_release(struct client *client)
{
    link_free(client->link);
    timer_free(client->session.beat);
}
