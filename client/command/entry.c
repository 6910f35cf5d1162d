#include "client/command/entry.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/command/command.h"
#include "client/command/input.h"
#include "client/term/screen.h"

static void save_name(struct client *client, const char *label)
{
    struct phrase why = {0};
    if (!profile_save_name(client->folder, label, client->login.name, &why))
        client_remark(client, "%s", why.text);
}

void identity_accepted(struct client *client)
{
    if (client->login.renamed && !*client->options.name)
        save_name(client, client->options.target.label);
    client->login.renamed = false;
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

static bool take_name(struct client *client, answer_taker *again, const char *line)
{
    struct name name;
    if (command_is_quit(line)) {
        client_exit(client, EXIT_SUCCESS);
    } else if (word_among(line, HELP_NAMES " ?")) {
        client_ask(client, again,
                   _("First type the name that others will see. The commands come after."));
    } else if (name_parse(&name, line)) {
        client_ask(client, again, _(err_sentence(ERR_BAD_NAME)));
    } else {
        TEXT_COPY(client->login.name, name.shown);
        return true;
    }
    return false;
}

static void take_first_name(struct client *client, const char *line)
{
    if (take_name(client, take_first_name, *line ? line : account_name().shown)) {
        save_name(client, "");
        login_dial(client);
    }
}

static void take_other_name(struct client *client, const char *line)
{
    if (take_name(client, take_other_name, line))
        login_dial(client);
}

static void take_name_or_yes(struct client *client, const char *line)
{
    client->login.force = word_is_yes(line);
    if (!*line || word_is_no(line))
        client_ask(client, take_other_name, _("Then type another name."));
    else if (client->login.force || take_name(client, take_name_or_yes, line))
        login_dial(client);
}

static void take_password(struct client *client, const char *line)
{
    screen_hide_typing(client->show.screen, false);
    TEXT_COPY(client->login.password, line);
    login_dial(client);
}

bool identity_ask_about(struct client *client, enum err err)
{
    const char *name = client->login.name;
    if (err == ERR_NAME_IN_USE) {
        client_ask(client, take_name_or_yes,
                   phrase_of(_("%s is connected from another terminal. Type another name, or `yes` "
                               "to take over from it."),
                             name)
                       .text);
    } else if (err == ERR_NAME_TAKEN) {
        client->login.renamed = true;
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

void identity_choose(struct client *client)
{
    struct login *login = &client->login;
    if (!*login->name)
        TEXT_COPY(login->name, *client->options.name ? client->options.name : client->profile.name);
    if (!*login->name && client->interactive) {
        client_ask(
            client, take_first_name,
            phrase_of(_("Welcome to naval! What is your name? Type it, or press Enter for %s."),
                      account_name().shown)
                .text);
        return;
    }
    if (!*login->name)
        TEXT_COPY(login->name, account_name().shown);
    login_dial(client);
}
