#include "client/run.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/command/actions.h"
#include "client/command/complete.h"
#include "client/command/dispatch.h"
#include "client/command/entry.h"
#include "client/command/guest.h"
#include "client/command/input.h"
#include "client/command/request.h"
#include "client/command/settings.h"
#include "client/command/ticker.h"
#include "client/command/travel.h"
#include "client/show/scene.h"
#include "client/term/screen.h"
#include "common/sys/platform.h"
#include "common/sys/system.h"

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

/* From the player */

static void on_line(struct client *client, const char *text, enum err fault)
{
    answer_taker *taker = client->question;
    if (fault) {
        struct phrase why = fault == ERR_TOO_LONG
                                ? phrase_of(_("A line may have at most %d bytes."), LINE_SIZE - 1)
                                : phrase_of("%s", _(err_sentence(fault)));
        client->model.board.question = 0;
        client->show.presenter->answer(&client->show, NULL, err_name(fault), why.text);
    } else if (taker) {
        client_drop_question(client);
        taker(client, text);
    } else {
        dispatch_line(client, text);
    }
    ticker_check(client->ticker);
}

static void on_end_of_input(struct client *client)
{
    if (client->model.confirming && client->purpose != FOR_LEAVING)
        client_drop_question(client);
    if (client->question)
        client_exit(client, client->model.welcomed ? EXIT_SUCCESS : EXIT_FAILURE);
    else
        request_leaving(client);
}

/* Ctrl-C gives up getting into a server, or what is being typed. False if it must end the run. */
static bool interrupt(struct client *client)
{
    if (client_can_go_back(client) && !client->model.welcomed) {
        input_discard(client->input);
        client_travel(client, FRONT_DOOR);
        return true;
    }
    /* Any question but a confirmation stands between the client and its link. */
    bool shut_out = !client->model.welcomed || (client->question && !client->model.confirming);
    if (!client->interactive || shut_out)
        return false;
    client_drop_question(client);
    input_discard(client->input);
    client_remark(client, _("To leave, type `quit` or press Ctrl-D."));
    return true;
}

static void on_signal(int number, UNUSED short what, void *data)
{
    struct client *client = data;
    if (number == SIGINT && interrupt(client))
        return;
    client->signal = number;
    client_exit(client, EXIT_FAILURE);
}

/* From the session */

static void on_news(void *data, const struct message *message, const struct model *before)
{
    struct client *client = data;
    /* A yes was meant for the game as it stood. */
    if (client->model.confirming && model_live_game(&client->model) != model_live_game(before))
        client_drop_question(client);
    if (!request_keeps(client, message))
        client->show.presenter->message(&client->show, message, before);
}

static void on_entered(void *data, bool first)
{
    struct client *client = data;
    const struct options *options = &client->options;
    entry_succeeded(client);
    if (!first || session_open_request(client->session))
        return;
    if (options->game) {
        struct request solo = solo_request(client, options->game, options->level);
        request_send_for(client, FOR_COMMAND_LINE, &solo);
    } else if (!model_live_game(&client->model)) {
        client->show.presenter->lobby(&client->show);
    }
}

static void on_answer(void *client, const struct request *request, const struct refusal *refusal)
{
    request_finish(client, request, refusal);
}

static void on_remark(void *client, const char *text)
{
    client_remark(client, "%s", text);
}

static void on_link(void *data, bool up)
{
    struct client *client = data;
    client->show.presenter->link(&client->show, up);
}

static void on_failed(void *client, const struct failure *failure)
{
    entry_failed(client, failure);
}

static void on_settled(void *data)
{
    const struct client *client = data;
    input_pump(client->input);
    ticker_check(client->ticker);
}

static void open_session(struct client *client)
{
    static const struct session_calls calls = {on_news, on_entered, on_answer, on_remark,
                                               on_link, on_failed,  on_settled};
    client->session = session_new(&(struct session_setup){
        client->base, client->tls, client->folder, &client->destination, &client->model,
        .for_person = client->interactive, .calls = &calls, .owner = client});
    client->model.at_terminal = client->interactive;
    if (client->interactive && client->options.action != ACTION_GUEST)
        client->model.door = &client->door;
}

/* The run */

static void draw_scene(const void *model, struct canvas *canvas)
{
    scene_draw(model, canvas);
}

static void open_screen(struct client *client)
{
    const struct options *options = &client->options;
    struct screen_wishes wishes = {options->plain, options->ascii, .mouse = !options->no_mouse,
                                   client->door.marks};
    if (!options->json)
        client->show.screen =
            screen_new(client->base, (struct picture){draw_scene, &client->model}, wishes);
    input_listen(client->input);
}

static void on_new_screen(UNUSED int fd, UNUSED short what, void *data)
{
    struct client *client = data;
    struct show *show = &client->show;
    screen_free(show->screen);
    open_screen(client);
    client_remark(client,
                  client->options.plain
                      ? _("Plain sentences from now on. `plain off` brings the pictures back.")
                      : _("The pictures are back."));
    if (client->model.board.mode == BOARD_NONE)
        show->presenter->lobby(show);
    else
        show->presenter->board(show);
    on_settled(client);
}

static void on_new_session(UNUSED int fd, UNUSED short what, void *data)
{
    struct client *client = data;
    struct phrase last_words = {0}, why = {0};
    if (!session_free(client->session, &last_words))
        client_remark(client, "%s", last_words.text);
    ticker_free(client->ticker);
    client->ticker = ticker_new(client);
    open_session(client);
    travel_mind_browsing(client);
    screen_refresh(client->show.screen);
    if (entry_prepare(client, &why))
        entry_start(client);
    else
        client_fail(client, ERR_UNREACHABLE, "%s", why.text);
}

static void converse(struct client *client)
{
    static const struct input_calls calls = {on_line, on_end_of_input, complete};
    struct event *signals[COUNT(SIGNALS)];
    for (int i = 0; i < COUNT(SIGNALS); i++) {
        signals[i] = allocated(evsignal_new(client->base, SIGNALS[i], on_signal, client));
        struct sigaction found;
        sigaction(SIGNALS[i], NULL, &found);
        if (SIGNALS[i] != SIGHUP || found.sa_handler != SIG_IGN) /* as under nohup */
            event_add(signals[i], NULL);
    }
    client->new_session = timer_new(client->base, on_new_session, client);
    client->new_screen = timer_new(client->base, on_new_screen, client);
    client->input = input_new(client, &calls);
    client->ticker = ticker_new(client);
    client->show.model = &client->model;
    client->show.presenter = client->options.json ? &json_presenter : &prose_presenter;
    settings_apply(client);
    open_screen(client);
    travel_mind_browsing(client);
    entry_start(client);
    if (!client->exiting)
        event_base_dispatch(client->base);

    browser_free(client->browser);
    screen_free(client->show.screen);
    input_free(client->input);
    ticker_free(client->ticker);
    timer_free(client->new_session);
    timer_free(client->new_screen);
    for (int i = 0; i < COUNT(SIGNALS); i++)
        event_free(signals[i]);
}

static struct destination first_destination(const struct options *options)
{
    return (struct destination){
        .kind = options->action == ACTION_SOLO   ? PRIVATE_SERVER
                : options->action == ACTION_HOST ? HOSTED_SERVER
                                                 : REMOTE_SERVER,
        .target = options->target,
        .demanded = options->fingerprint,
        .server_arguments = options->server_arguments,
    };
}

int client_run(struct client *client)
{
    client->base = platform_base_for_any_input();
    client->rng.state = random_seed();
    client->interactive = !client->options.json && isatty(STDIN_FILENO);
    client->has_door = client->interactive && client->options.bare;
    client->destination = first_destination(&client->options);
    open_session(client);

    /* This may block, so Ctrl-C is left to end it. */
    if (entry_prepare(client, &client->last_words))
        converse(client);
    else
        client->status = EXIT_FAILURE;

    if (!session_free(client->session, &client->last_words))
        client->status = EXIT_FAILURE;
    guest_free(client->guest);
    event_base_free(client->base);
    if (client->last_words.length > 0)
        complain(client->last_words.text);
    if (client->signal)
        raise(client->signal);
    return client->status;
}
