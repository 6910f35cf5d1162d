#include "client/command/asides.h"

#include <string.h>

#include "client/command/actions.h"
#include "client/show/turns.h"

bool aside_answer(struct client *client, const char *line)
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
    if (!asks || aside_answer(client, call->rest))
        return ERR_NONE;
    return board->ui->brief ? refuse(&call->why, ERR_USAGE, "%s",
                                     phrase_marked(_(board->ui->brief->questions)).text)
                            : refuse_usage(call);
}

bool aside_offer_chat(struct client *client, const char *line, struct phrase *why)
{
    if (!client->interactive || client->model.alone || strlen(line) >= TEXT_SIZE)
        return false;
    struct phrase command = phrase_of("%s %s", word_first(_("say TEXT")).text, line);
    phrase_join(why, " ", _("Press Enter to send `%s`."), command.text);
    if (screen_takes_keys(client->show.screen))
        screen_offer(client->show.screen, command.text);
    else
        TEXT_COPY(client->offered, command.text);
    return true;
}
