#include "client/command/client.h"

#include <stdlib.h>

#include "client/command/input.h"
#include "client/term/screen.h"
#include "common/sys/system.h"

void client_exit(struct client *client, int status)
{
    if (!client->exiting)
        client->status = status;
    client->exiting = true;
    session_stop(client->session);
    event_base_loopbreak(client->base);
}

void client_travel(struct client *client, struct destination destination)
{
    session_stop(client->session);
    client_drop_question(client);
    screen_hide_typing(client->show.screen, false);
    client->model.welcomed = false;
    client->destination = destination;
    client->has_door = true;
    client->options.game = NULL;
    if (destination.kind == REMOTE_SERVER)
        client_remark(client, _("Connecting to %s."), destination.target.host);
    /* A timer, so that those words are painted before a name is looked up. */
    timer_start(client->new_session, MILLISECOND);
}

bool client_can_go_back(const struct client *client)
{
    return client->has_door && client->destination.kind != PRIVATE_SERVER;
}

void client_fail(struct client *client, enum err err, const char *format, ...)
{
    if (client->exiting)
        return;
    va_list arguments;
    va_start(arguments, format);
    phrase_vadd(&client->last_words, format, arguments);
    va_end(arguments);
    if (client_can_go_back(client)) {
        client->show.presenter->answer(&client->show, NULL, err_name(err), client->last_words.text);
        client->last_words = (struct phrase){0};
        client_travel(client, FRONT_DOOR);
        return;
    }

    const struct request *open = session_open_request(client->session);
    if (open && client->purpose == FOR_COMMAND)
        client->show.presenter->answer(&client->show, open, err_name(err), client->last_words.text);
    client->show.presenter->farewell(&client->show, err, client->last_words.text);
    client_exit(client, EXIT_FAILURE);
}

void client_remark(struct client *client, const char *format, ...)
{
    struct phrase remark = {0};
    va_list arguments;
    va_start(arguments, format);
    phrase_vadd(&remark, format, arguments);
    va_end(arguments);
    client->show.presenter->text(&client->show, NULL, remark.text);
}

void client_ask(struct client *client, answer_taker *taker, const char *question)
{
    client->question = taker;
    client_remark(client, "%s", question);
    input_pump(client->input);
}

void client_drop_question(struct client *client)
{
    client->question = NULL;
    client->model.confirming = false;
}

bool client_take_name(struct client *client, answer_taker *again, const char *line)
{
    struct name name;
    if (word_among(line, QUIT_NAMES)) {
        client_exit(client, EXIT_SUCCESS);
    } else if (word_among(line, HELP_NAMES " ?")) {
        client_ask(client, again,
                   _("First type the name that others will see. The commands come after."));
    } else if (name_parse(&name, line)) {
        client_ask(client, again, _(err_sentence(ERR_BAD_NAME)));
    } else {
        TEXT_COPY(client->identity.name, name.shown);
        return true;
    }
    return false;
}

static void take_confirmation(struct client *client, const char *line)
{
    if (word_is_yes(line))
        client->if_confirmed(client);
    else if (!*line || word_is_no(line))
        client_remark(client, _("Nothing has changed."));
    else
        input_put_back(client->input, line);
}

void client_confirm(struct client *client, void (*action)(struct client *), const char *question)
{
    struct phrase asked = {0};
    phrase_styled(&asked, STYLE_ON_YELLOW, "%s", question);
    phrase_join(&asked, " ", _("Type `yes` or `no`."));
    client->if_confirmed = action;
    client->model.confirming = true;
    client_ask(client, take_confirmation, asked.text);
}
