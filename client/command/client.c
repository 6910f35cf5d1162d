#include "client/command/client.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/command/command.h"
#include "client/command/input.h"
#include "client/term/screen.h"
#include "common/sys/system.h"

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

void client_exit(struct client *client, int status)
{
    if (!client->exiting)
        client->status = status;
    client->exiting = true;
    event_base_loopbreak(client->base);
}

void client_fail(struct client *client, enum err err, const char *format, ...)
{
    if (client->exiting)
        return;
    va_list arguments;
    va_start(arguments, format);
    phrase_vadd(&client->last_words, format, arguments);
    va_end(arguments);

    session_abort(client, err, client->last_words.text);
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

static void take_confirmation(struct client *client, const char *line)
{
    if (word_is_yes(line))
        client->if_confirmed(client);
    else if (!*line || word_is_no(line))
        client_remark(client, _("Nothing has changed."));
    else
        command_run(client, line);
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

static void on_signal(int number, UNUSED short what, void *data)
{
    struct client *client = data;
    /* Any question but a confirmation stands between the client and its link. */
    bool optional = !client->question || client->model.confirming;
    if (number == SIGINT && client->interactive && client->model.welcomed && optional) {
        client_drop_question(client);
        input_discard(client->input);
        client_remark(client, _("To leave, type `quit` or press Ctrl-D."));
        return;
    }
    client->signal = number;
    client_exit(client, EXIT_FAILURE);
}

/* epoll refuses a standard input that is a file or /dev/null. */
static struct event_base *base_for_any_input(void)
{
    struct event_config *config = allocated(event_config_new());
    event_config_require_features(config, EV_FEATURE_FDS);
    struct event_base *base = allocated(event_base_new_with_config(config));
    event_config_free(config);
    return base;
}

static void open_show(struct client *client)
{
    const struct options *options = &client->options;
    struct show *show = &client->show;
    client->interactive = !options->json && isatty(STDIN_FILENO);
    show->model = &client->model;
    show->presenter = options->json ? &json_presenter : &prose_presenter;
    show->bell = client->interactive && !options->no_bell && client->profile.bell;
    if (!options->json)
        show->screen =
            screen_new(client->base, &client->model,
                       (struct screen_wishes){options->plain, options->ascii, !options->no_mouse});
    client->input = input_new(client);
}

static void converse(struct client *client)
{
    struct event *signals[COUNT(SIGNALS)];
    for (int i = 0; i < COUNT(SIGNALS); i++) {
        signals[i] = allocated(evsignal_new(client->base, SIGNALS[i], on_signal, client));
        event_add(signals[i], NULL);
    }
    open_show(client);
    login_start(client);
    if (!client->exiting)
        event_base_dispatch(client->base);

    screen_free(client->show.screen);
    input_free(client->input);
    for (int i = 0; i < COUNT(SIGNALS); i++)
        event_free(signals[i]);
}

int client_run(struct client *client)
{
    client->base = base_for_any_input();
    client->rng.state = random_seed();
    client->model.alone = client->options.action == ACTION_SOLO;
    session_init(client);

    /* This may block, so Ctrl-C is left to end it. */
    if (login_prepare(client, &client->last_words))
        converse(client);
    else
        client->status = EXIT_FAILURE;

    session_release(client);
    if (!login_release(client, &client->last_words))
        client->status = EXIT_FAILURE;
    base_free(client->base);
    if (client->last_words.length > 0)
        complain(client->last_words.text);
    if (client->signal)
        raise(client->signal);
    return client->status;
}
