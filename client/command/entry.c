#include "client/command/entry.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/command/guest.h"
#include "client/command/input.h"
#include "client/command/travel.h"
#include "client/session/trust.h"
#include "client/term/screen.h"

static void dial(struct client *client)
{
    session_dial(client->session, &client->identity);
}

static void save_name(struct client *client, const char *label)
{
    struct phrase why = {0};
    if (!profile_save_name(client->folder, label, client->identity.name, &why))
        client_remark(client, "%s", why.text);
}

void entry_succeeded(struct client *client)
{
    if (client->guest)
        guest_succeeded(client);
    if (client->renamed && !*client->options.name)
        save_name(client, client->destination.target.label);
    client->renamed = false;
}

static struct name account_name(void)
{
    const struct passwd *account = getpwuid(getuid());
    const char *const guesses[] = {getenv("LOGNAME"), getenv("USER"),
                                   account ? account->pw_name : NULL, "player"};
    struct name name;
    for (const char *const *guess = guesses; !*guess || name_parse(&name, *guess); guess++)
        continue;
    return name;
}

static void take_first_name(struct client *client, const char *line)
{
    if (client_take_name(client, take_first_name, *line ? line : account_name().shown)) {
        client_remark(client, _("Hello, %s."), client->identity.name);
        save_name(client, "");
        dial(client);
    }
}

static void take_other_name(struct client *client, const char *line)
{
    if (client_take_name(client, take_other_name, line))
        dial(client);
}

static void take_name_or_yes(struct client *client, const char *line)
{
    client->identity.force = word_is_yes(line);
    if (!*line || word_is_no(line))
        client_ask(client, take_other_name, _("Then type another name."));
    else if (client->identity.force || client_take_name(client, take_name_or_yes, line))
        dial(client);
}

static void take_password(struct client *client, const char *line)
{
    screen_hide_typing(client->show.screen, false);
    TEXT_COPY(client->identity.password, line);
    dial(client);
}

/* True if the person has been asked for what would get them in. */
static bool ask_about(struct client *client, enum err err)
{
    const char *name = client->identity.name;
    if (err == ERR_NAME_IN_USE) {
        client_ask(client, take_name_or_yes,
                   phrase_of(_("%s is connected from another terminal. Type another name, or `yes` "
                               "to take over from it."),
                             name)
                       .text);
    } else if (err == ERR_NAME_TAKEN) {
        client->renamed = true;
        client_ask(
            client, take_other_name,
            phrase_of(_("On this server, %s belongs to another key. If that is you on a new "
                        "machine, ask the operator to type `release %s`. Or type another name:"),
                      name, name)
                .text);
    } else if (err == ERR_PASSWORD_NEEDED || err == ERR_WRONG_PASSWORD) {
        input_discard(client->input); /* what was typed ahead is no password */
        screen_hide_typing(client->show.screen, true);
        client_ask(client, take_password,
                   phrase_of(_("%s Type it; it will not show."), _(err_sentence(err))).text);
    }
    return client->question != NULL;
}

static void choose_name(struct client *client)
{
    struct identity *identity = &client->identity;
    if (!*identity->name)
        TEXT_COPY(identity->name,
                  *client->options.name ? client->options.name : client->profile.name);
    if (!*identity->name && client->interactive) {
        client_ask(
            client, take_first_name,
            phrase_of(_("Welcome to naval! What is your name? Type it, or press Enter for %s."),
                      account_name().shown)
                .text);
        return;
    }
    if (!*identity->name)
        TEXT_COPY(identity->name, account_name().shown);
    dial(client);
}

static void take_verdict(struct client *client, const char *line)
{
    struct phrase why = {0};
    client->model.board.mode = BOARD_NONE; /* its number may be another game's there */
    if (!word_is_yes(line))
        client_fail(client, client->doubted.err, "%s", client->doubted.why.text);
    else if (trust_remember(client->folder, client->destination.target.label,
                            &client->model.server_key, &why))
        dial(client);
    else
        client_fail(client, ERR_CANNOT_START, "%s", why.text);
}

static void ask_to_trust(struct client *client, const struct failure *failure)
{
    client->doubted = *failure;
    input_discard(client->input); /* what was typed ahead is no answer to this */
    client_remark(client,
                  _("The key of %s has changed. Its server may have been set up afresh, or someone "
                    "may be posing as it. Ask its host whether navald shows this key:"),
                  client->destination.target.label);
    client_remark(client, "%s", client->model.server_key.text);
    client_ask(client, take_verdict,
               phrase_of(_("Trust the new key? Type `yes`, or press Enter to refuse it.")).text);
}

void entry_failed(struct client *client, const struct failure *failure)
{
    if (client->guest && guest_failed(client, failure))
        return;
    if (client->interactive && failure->may_trust)
        ask_to_trust(client, failure);
    else if (!client->interactive || client->model.welcomed || !ask_about(client, failure->err))
        client_fail(client, failure->err, "%s", failure->why.text);
}

static bool resolve(struct client *client, struct phrase *why)
{
    return session_resolve(client->session, why) &&
           profile_load(&client->profile, client->folder, client->destination.target.label, why);
}

static void take_choice(struct client *client, const char *line)
{
    const struct found *found = &client->door.found;
    const char *number = skip_word(line, CONNECT_NAMES);
    const struct target *chosen = travel_choice(found, number ? number : line);
    struct phrase why = {0};
    if (word_among(line, QUIT_NAMES)) {
        client_exit(client, EXIT_SUCCESS);
        return;
    }
    if (!chosen) {
        client_ask(client, take_choice,
                   phrase_of(_("Type a number from 1 to %d."), found->count).text);
        return;
    }
    client->destination.target = *chosen;
    if (resolve(client, &why))
        choose_name(client);
    else
        client_fail(client, ERR_CANNOT_START, "%s", why.text);
}

static bool lacks_server(const struct client *client)
{
    return client->destination.kind == REMOTE_SERVER && !*client->destination.target.host;
}

void entry_start(struct client *client)
{
    client->identity.force = !client->interactive;
    if (client->guest)
        guest_start(client);
    else if (!lacks_server(client))
        choose_name(client);
    else if (client->interactive)
        client_ask(client, take_choice, travel_choices(&client->door.found).text);
    else
        client_fail(client, ERR_UNREACHABLE, _("There are several servers; name one:\n%s"),
                    found_words(&client->door.found).text);
}

bool entry_prepare(struct client *client, struct phrase *why)
{
    struct identity *identity = &client->identity;
    struct found *found = &client->door.found;
    client->renamed = false;
    *identity = (struct identity){
        .resume = !client->options.game &&
                  !(client->has_door && client->destination.kind == PRIVATE_SERVER)};
    if (!password_from_environment(identity->password, why))
        return false;
    if (client->options.action == ACTION_GUEST)
        return guest_prepare(client, why) && session_resolve(client->session, why);
    if (!lacks_server(client))
        return resolve(client, why);

    if (!discover(found, why))
        return false;
    if (found->count == 0)
        phrase_add(why, "%s", found_words(found).text);
    if (found->count != 1)
        return found->count > 1 && profile_load(&client->profile, client->folder, "", why);
    client->destination.target = found->servers[0].target;
    return resolve(client, why);
}
