#include "client/command/request.h"

#include <stdlib.h>

#include "client/session/names.h"
#include "client/show/standings.h"
#include "client/term/screen.h"
#include "common/sys/system.h"

/* So that a person sees their own move land before the computer's reply does. */
enum { REPLY_PAUSE = 600 * MILLISECOND };

bool request_can_go(const struct client *client)
{
    return client->model.link == LINK_UP && session_is_free(client->session);
}

void request_send_for(struct client *client, enum purpose purpose, const struct request *request)
{
    client->purpose = purpose;
    if (client->refereed)
        *client->refereed = *request;
    else
        session_request(client->session, request);
}

static void send_confirmed(struct client *client)
{
    request_send(client, &client->unconfirmed);
}

void request_send(struct client *client, const struct request *request)
{
    request_send_carefully(client, request, NULL);
}

void request_send_carefully(struct client *client, const struct request *request,
                            const char *warning)
{
    /* A person would be left wondering, and then surprised by it minutes later. */
    if (client->interactive && !request_can_go(client)) {
        client->show.presenter->answer(
            &client->show, NULL, err_name(ERR_UNREACHABLE),
            model_is_linked(&client->model)
                ? _("The server has not answered yet, so that was not sent.")
                : _("Not connected just now, so that was not sent."));
    } else if (warning && client->interactive) {
        client->unconfirmed = *request;
        client->purpose = FOR_COMMAND;
        client_confirm(client, send_confirmed, warning);
    } else {
        request_send_for(client, FOR_COMMAND, request);
    }
}

static void leave_now(struct client *client)
{
    const struct board *board = &client->model.board;
    if (client->travelling) {
        client_travel(client, client->bound_for);
        return;
    }
    if (client->interactive && board_is_played(board) && client->model.welcome.saving)
        client_remark(client, "%s",
                      board->summary.level || client->destination.kind == HOSTED_SERVER
                          ? _("Your game is kept for the next time.")
                          : _("Connect again soon to go on with your game, or it will be lost."));
    client_exit(client, EXIT_SUCCESS);
}

static void depart(struct client *client)
{
    if (client->destination.kind == HOSTED_SERVER && request_can_go(client))
        request_send_for(client, FOR_LEAVING, &(struct request){.type = REQ_GAMES});
    else
        leave_now(client);
}

void request_leaving(struct client *client)
{
    client->travelling = false;
    depart(client);
}

void request_travel(struct client *client, struct destination destination)
{
    client->travelling = true;
    client->bound_for = destination;
    depart(client);
}

static void warn_or_leave(struct client *client)
{
    const struct board *board = &client->model.board;
    int others = client->games_running - (board_is_played(board) && board->summary.level);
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

/* Where they can be a live screen, they are not listed. */
static bool keeps_standings(struct client *client)
{
    struct model *model = &client->model;
    if (client->purpose == FOR_ITSELF)
        return true;
    if (!standings_can_show(model, client->show.screen))
        return false;
    model_close_board(model);
    model->arena.on_screen = true;
    return true;
}

bool request_keeps(struct client *client, const struct message *message)
{
    if (message->type == MSG_STANDINGS) {
        screen_refresh(client->show.screen);
        return keeps_standings(client);
    }
    if (message->type == MSG_NOTICE && message->notice.kind == NOTICE_PLAYS_AGAIN) {
        TEXT_COPY(client->followed, client->interactive ? message->notice.name : "");
        return true;
    }
    bool kept = session_open_request(client->session) &&
                (client->purpose == FOR_LEAVING || client->purpose == FOR_ITSELF) &&
                message->type == MSG_GAMES;
    if (kept) {
        client->games_running = message->page.total;
        screen_refresh(client->show.screen);
    }
    return kept;
}

/* A server without FEATURE_PROGRESS would only refuse the rematch again. */
static bool offer_to_replace(struct client *client, struct request request)
{
    const char *game = game_word(request.game);
    struct phrase question;
    if (request.type == REQ_SOLO)
        question = phrase_of(
            _("You have an unfinished %s game at another level, which `solo %s` takes up. Resign it and start anew?"),
            game, game);
    else if (has_feature(client->model.welcome.features, FEATURE_PROGRESS))
        question = phrase_of(_(
            "You have an unfinished game of that kind at another level. Resign it and play the rematch?"));
    else
        return false;
    request.force = true;
    request_send_carefully(client, &request, question.text);
    return true;
}

/* Only once the server has found nobody by the name as typed, and never for an operator's order. */
static bool retry_with_whole_name(struct client *client, struct request request, enum err err)
{
    const char *meant = meant_name(&client->model, &request);
    if (!meant || request_kinds[request.type].by_operator ||
        (err != ERR_NO_SUCH_PLAYER && err != ERR_NO_CHALLENGE))
        return false;
    TEXT_COPY(request.name, meant);
    session_request(client->session, &request);
    return true;
}

static void tell_refusal(struct client *client, const struct request *request,
                         const struct refusal *refusal)
{
    enum err err = err_find(refusal->code);
    if (retry_with_whole_name(client, *request, err))
        return;
    if (err == ERR_OTHER_LEVEL && client->interactive && offer_to_replace(client, *request))
        return;

    struct phrase why = refusal_words(refusal);
    const char *similar = similar_name(&client->model, request->name);
    if (err == ERR_IN_TOURNAMENT)
        why = phrase_of(_("You are in the tournament. Type `pause` first to play something else."));
    if (err == ERR_NO_SUCH_PLAYER && similar)
        phrase_join(&why, " ", _("Did you mean %s?"), similar);
    client->show.presenter->answer(&client->show, request, refusal->code, why.text);
    if (client->purpose == FOR_COMMAND_LINE && !client->interactive)
        client_fail(client, err, "%s", why.text);
}

void request_finish(struct client *client, const struct request *request,
                    const struct refusal *refusal)
{
    if (client->purpose == FOR_LEAVING)
        warn_or_leave(client);
    else if (client->purpose == FOR_ITSELF)
        client->model.arena.on_screen &= !refusal || request->type != REQ_STANDINGS;
    else if (refusal)
        tell_refusal(client, request, refusal);
    else if (client->purpose == FOR_COMMAND)
        client->show.presenter->answer(&client->show, request, NULL, "");

    if (!refusal && request->type == REQ_MOVE && board_awaits_computer(&client->model.board) &&
        screen_takes_keys(client->show.screen))
        session_hold_view(client->session, REPLY_PAUSE);
}
