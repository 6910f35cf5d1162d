#include "client/session/login.h"

#include <errno.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>

#include "client/command/entry.h"
#include "client/command/input.h"
#include "client/session/trust.h"
#include "common/sys/system.h"

enum { REDIAL_SOONEST = 200 * MILLISECOND, REDIAL_SPREAD = 600 * MILLISECOND };

static void start_own_server(struct client *client)
{
    const struct options *options = &client->options;
    struct phrase why = {0}, solo = phrase_of("%s/solo", client->folder);
    struct fingerprint key = tls_own_fingerprint(client->tls);
    const char *alone[] = {"--alone", "--state", solo.text, NULL};
    const char *hosting[SERVER_ARGUMENTS_MOST + 3] = {"--operator", key.text};
    memcpy(&hosting[2], options->server_arguments, sizeof options->server_arguments);

    int fd =
        child_start(&client->login.child, options->action == ACTION_HOST ? hosting : alone, &why);
    if (fd < 0)
        client_fail(client, ERR_CANNOT_START, "%s", why.text);
    else
        link_attach(client->link, fd);
}

void login_dial(struct client *client)
{
    client->login.refusal = (struct refusal){0};
    if (client->options.action == ACTION_CONNECT)
        link_dial(client->link);
    else
        start_own_server(client);
}

static void on_redial(UNUSED int fd, UNUSED short what, void *client)
{
    login_dial(client);
}

void login_ready(void *data, const struct fingerprint *peer)
{
    struct client *client = data;
    const struct login *login = &client->login;
    const struct model *model = &client->model;
    if (!trust_check(client, peer)) {
        link_close(client->link);
        return;
    }

    struct request hello = {
        .type = REQ_HELLO,
        .force = !model->welcomed && (login->force || !client->interactive),
        .run = login->run,
        .resume = model->welcomed || !client->options.game,
        .id = model_live_game(model),
        .abilities = OUR_ABILITIES,
    };
    TEXT_COPY(hello.name, login->name);
    TEXT_COPY(hello.text, login->password);
    TEXT_COPY(hello.lobby, model->lobby.name);
    TEXT_COPY(hello.game, model->awaited);
    session_greet(client, &hello);
}

static void fail_refused(struct client *client, enum err err)
{
    struct phrase why = refusal_words(&client->login.refusal);
    if (err == ERR_NAME_TAKEN)
        phrase_join(&why, " ", _("Or choose another with --name."));
    if (err == ERR_PASSWORD_NEEDED || err == ERR_WRONG_PASSWORD)
        phrase_join(&why, " ", _("Put it in NAVAL_PASSWORD."));
    client_fail(client, err, "%s", why.text);
}

static void fail_unreached(struct client *client, enum channel_end how, int error)
{
    const struct target *target = &client->options.target;
    if (client->options.action != ACTION_CONNECT)
        client_fail(client, ERR_CANNOT_START,
                    _("navald stopped before it was ready; run it by itself to see why."));
    else if (error == ECONNREFUSED)
        client_fail(
            client, ERR_UNREACHABLE,
            _("Nothing listens on port %d of %s; start navald or `naval host` there, or check the address and the port."),
            target->port, target->host);
    else if (error)
        client_fail(
            client, ERR_UNREACHABLE,
            _("Cannot reach port %d of %s (%s); check the address, the network and that machine's firewall."),
            target->port, target->host, strerror(error));
    else if (how == CHANNEL_STRANGER)
        client_fail(
            client, ERR_UNREACHABLE,
            _("What answers on port %d of %s is not a navald that this naval can speak to; check the port, or upgrade."),
            target->port, target->host);
    else
        client_fail(
            client, ERR_UNREACHABLE,
            _("Port %d of %s hung up without a word; it may be full, or not navald, so check the port and try again."),
            target->port, target->host);
}

static bool may_pass(enum err err)
{
    return !err || err == ERR_SHUTDOWN || err == ERR_SERVER_FULL || err == ERR_ADDRESS_FULL ||
           err == ERR_TOO_SLOW || err == ERR_STORAGE;
}

static void try_again(struct client *client, bool was_linked, enum err why)
{
    struct login *login = &client->login;
    if (was_linked) {
        login->lost_at = clock_now();
        client->model.reconnecting = true;
        client->model.server_stopped = why == ERR_SHUTDOWN;
        client->show.presenter->link(&client->show, false);
    }
    if (!client->interactive &&
        clock_now() - login->lost_at > (int64_t)SCRIPT_PATIENCE_MINUTES * 60 * SECOND)
        client_fail(client, ERR_UNREACHABLE,
                    _("The server has not come back; connect again once it has."));
    /* Spread out, so that a roomful do not all knock in the same instant. */
    timer_start(login->redial, REDIAL_SOONEST + rng_below(&client->rng, REDIAL_SPREAD));
    input_pump(client->input);
}

void login_down(void *data, enum channel_end how, int error)
{
    struct client *client = data;
    struct login *login = &client->login;
    enum err err = *login->refusal.code ? err_find(login->refusal.code) : ERR_NONE;
    bool was_linked = client->model.linked, returning = client->model.welcomed;
    struct phrase why = {0};
    client->model.linked = false;

    if (!child_finish(&login->child, &why))
        client_fail(client, ERR_CANNOT_START, "%s", why.text);
    else if (login->key_changed)
        trust_ask(client);
    else if (returning && may_pass(err))
        try_again(client, was_linked, err);
    else if (!err)
        fail_unreached(client, how, error);
    else if (returning && err == ERR_NAME_IN_USE)
        client_fail(client, ERR_REPLACED, "%s", _(err_sentence(ERR_REPLACED)));
    else if (returning || !client->interactive || !identity_ask_about(client, err))
        fail_refused(client, err);
}

static bool resolve(struct client *client, struct phrase *why)
{
    const struct target *target = &client->options.target;
    int error = client->options.action == ACTION_CONNECT ? link_resolve(client->link, target) : 0;
    if (error)
        phrase_add(
            why,
            _("Cannot find %s (%s); check its spelling, or use the address that navald shows."),
            target->host, gai_strerror(error));
    return !error && profile_load(&client->profile, client->folder, target->label, why);
}

static void take_choice(struct client *client, const char *line)
{
    struct found *found = &client->login.found;
    struct phrase why = {0};
    int number;
    if (!text_to_int(line, 1, found->count, &number)) {
        client_ask(client, take_choice,
                   phrase_of(_("Type a number from 1 to %d."), found->count).text);
        return;
    }
    client->options.target = found->servers[number - 1].target;
    found->count = 0;
    if (resolve(client, &why))
        login_start(client);
    else
        client_fail(client, ERR_CANNOT_START, "%s", why.text);
}

static void offer_servers(struct client *client)
{
    struct phrase list = found_words(&client->login.found);
    if (client->interactive)
        client_ask(client, take_choice,
                   phrase_of(_("%s\nWhich server? Type its number."), list.text).text);
    else
        client_fail(client, ERR_UNREACHABLE, _("There are several servers; name one:\n%s"),
                    list.text);
}

void login_start(struct client *client)
{
    if (client->login.found.count > 1)
        offer_servers(client);
    else
        identity_choose(client);
}

bool login_prepare(struct client *client, struct phrase *why)
{
    struct login *login = &client->login;
    const char *password = getenv("NAVAL_PASSWORD");
    login->redial = timer_new(client->base, on_redial, client);
    login->run = 1 + rng_below(&client->rng, INT32_MAX);
    if (password && !text_tidy(login->password, sizeof login->password, password)) {
        phrase_add(why, _("NAVAL_PASSWORD must be one line of UTF-8, of at most %d bytes."),
                   TEXT_SIZE - 1);
        return false;
    }
    if (client->options.action != ACTION_CONNECT || *client->options.target.host)
        return resolve(client, why);

    if (!discover(&login->found, why))
        return false;
    if (login->found.count == 0)
        phrase_add(why, "%s", found_words(&login->found).text);
    if (login->found.count != 1)
        return login->found.count > 1 && profile_load(&client->profile, client->folder, "", why);
    client->options.target = login->found.servers[0].target;
    return resolve(client, why);
}

bool login_release(struct client *client, struct phrase *why)
{
    timer_free(client->login.redial);
    return child_finish(&client->login.child, why);
}
