#include "client/command/guest.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "client/command/input.h"
#include "client/net/gate.h"
#include "client/term/screen.h"
#include "common/sys/system.h"

enum { ENTRY_TIME = 3 * 60 * SECOND, WARNING_TIME = 60 * SECOND, TRIES_MOST = 3 };

struct guest {
    struct gate gate;
    struct name name;
    int wrong_passwords;
    bool ignored_words; /* of the ssh command */
    struct event *turn; /* to try a password */
    struct event *idle;
};

static bool take_language(const char *word)
{
    const char *code = language_read(word);
    if (code)
        language_choose(code);
    return code;
}

/* A stranger wrote this, so it can only choose among these few. False if it holds anything else. */
static bool take_wishes(struct options *options, const char *command)
{
    char *copy = xformat("%s", command);
    bool known = true;
    for (char *rest = copy, *word; (word = strsep(&rest, " ="));) {
        word += strspn(word, "-");
        options->plain |= word_among(word, "plain") && !options->json;
        options->ascii |= word_among(word, "ascii");
        options->no_mouse |= word_among(word, "no-mouse");
        options->no_bell |= word_among(word, "no-bell");
        known &=
            !*word || take_language(word) || word_among(word, "plain ascii no-mouse no-bell lang");
    }
    free(copy);
    return known;
}

static int64_t patience(const struct client *client)
{
    int64_t idle = (int64_t)client->options.idle_seconds * SECOND;
    return client->model.welcomed ? idle : MIN(idle, ENTRY_TIME);
}

/* Keys do not move the timer: it wakes when it was due, and sees how long it has really been. */
static void on_idle(UNUSED int fd, UNUSED short what, void *data)
{
    struct client *client = data;
    int64_t left = client->last_input + patience(client) - clock_now();
    int64_t warning = MIN(WARNING_TIME, patience(client) / 2);
    if (!client->model.welcomed || left <= 0) {
        client_fail(client, ERR_TOO_SLOW, "%s",
                    client->model.welcomed
                        ? _("You were idle for too long, so your seat is free for another guest. "
                            "Log in again to go on.")
                        : _("Getting in took too long. Log in again."));
        return;
    }
    if (left <= warning)
        client_remark(client, _("Still there? Press a key, or you will soon be logged out."));
    timer_start(client->guest->idle, left > warning ? left - warning : left);
}

static void on_turn(int fd, short what, void *client);

bool guest_prepare(struct client *client, struct phrase *why)
{
    const char *command = getenv("SSH_ORIGINAL_COMMAND");
    struct guest guest = {.ignored_words = command && !take_wishes(&client->options, command)};
    /* There is no shell to stop for, and a core would put the password in a file. */
    signal(SIGTSTP, SIG_IGN);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    if (!tls_own_seed(client->tls, &guest.gate.secret)) {
        phrase_add(why, _("Guests need the account's key to be Ed25519, as naval makes it."));
        return false;
    }
    if (!gate_enter(&guest.gate, client->folder, client->options.guests_most)) {
        if (errno == EBUSY)
            phrase_add(why, _("Every guest's seat is taken. Try again in a few minutes."));
        else
            phrase_add(why, _("Cannot use %s (%s); check its permissions and the free space."),
                       GATE_FILE, strerror(errno));
        return false;
    }
    guest.turn = timer_new(client->base, on_turn, client);
    guest.idle = timer_new(client->base, on_idle, client);
    client->guest = xalloc(sizeof guest);
    *client->guest = guest;
    client->model.guest = true;
    return true;
}

void guest_free(struct guest *guest)
{
    if (!guest)
        return;
    gate_leave(&guest->gate);
    timer_free(guest->turn);
    timer_free(guest->idle);
    free(guest);
}

static void try_password(struct client *client, bool aloud)
{
    struct guest *guest = client->guest;
    int64_t wait = gate_try(&guest->gate, &guest->name, clock_now);
    int seconds = (int)((wait + SECOND - 1) / SECOND);
    if (wait < 0)
        client_fail(client, ERR_CANNOT_START,
                    _("Cannot use %s (%s); check its permissions and the free space."), GATE_FILE,
                    strerror(errno));
    else if (wait == 0)
        session_dial(client->session, &client->identity);
    else
        timer_start(guest->turn, wait);
    if (wait > 0 && aloud)
        client_remark(client,
                      ngettext("After a wrong password, the next is tried in %d second.",
                               "After a wrong password, the next is tried in %d seconds.", seconds),
                      seconds);
}

static void on_turn(UNUSED int fd, UNUSED short what, void *client)
{
    try_password(client, false);
}

static void hide_typing(const struct client *client, bool hidden)
{
    if (client->interactive)
        screen_hide_typing(client->show.screen, hidden);
}

static void take_name(struct client *client, const char *line);

static void ask_name(struct client *client)
{
    client_ask(client, take_name, _("What is your name? Other players will see it."));
}

static void take_password(struct client *client, const char *line)
{
    struct guest *guest = client->guest;
    struct tls_seed seed;
    hide_typing(client, false);
    if (!*line)
        ask_name(client);
    else if (gate_derive(&guest->gate, &guest->name, line, &seed) &&
             tls_use_seed(client->tls, &seed))
        try_password(client, true);
    else
        client_fail(client, ERR_CANNOT_START, _("Your key could not be made. Try again later."));
}

static void ask_password(struct client *client, const char *question)
{
    hide_typing(client, true);
    client_ask(client, take_password, question);
}

static void take_name(struct client *client, const char *line)
{
    struct name *name = &client->guest->name;
    if (!*line || take_language(line))
        ask_name(client);
    else if (client_take_name(client, take_name, line) && !name_parse(name, line))
        ask_password(client, phrase_of(_("Password for %s? The first time, make one up, and "
                                         "remember it. It will not show."),
                                       name->shown)
                                 .text);
}

void guest_start(struct client *client)
{
    /* Only the password's holder gets so far, and their old link may not have died yet. */
    client->identity.force = true;
    timer_start(client->guest->idle, patience(client));
    /* TRANSLATORS: the second sentence offers the other language, in that language. */
    client_remark(client, _("Welcome to naval! Para jugar en español, escribe \"es\"."));
    if (client->guest->ignored_words)
        client_remark(client, _("Nothing else runs here. After the ssh command you may add only "
                                "es, en, plain, ascii, no-mouse and no-bell."));
    if (!client->interactive && !client->options.json)
        client_remark(client, _("There is no terminal, so your password may show. Use ssh -t."));
    if (*client->options.name)
        take_name(client, client->options.name);
    else
        ask_name(client);
}

void guest_succeeded(struct client *client)
{
    gate_forgive(&client->guest->gate, &client->guest->name);
    timer_start(client->guest->idle, 0);
}

bool guest_failed(struct client *client, const struct failure *failure)
{
    struct guest *guest = client->guest;
    const char *name = guest->name.shown;
    if (failure->err == ERR_NAME_TAKEN) {
        struct phrase wrong = phrase_of(_("That is the wrong password for %s."), name);
        if (client->interactive)
            input_discard(client->input); /* what was typed ahead is no password */
        if (client->model.welcomed || !client->interactive ||
            ++guest->wrong_passwords == TRIES_MOST)
            client_fail(client, failure->err, "%s", wrong.text);
        else
            ask_password(client,
                         phrase_of(_("%s Type it again or, if someone else has that name, press "
                                     "Enter to choose another."),
                                   wrong.text)
                             .text);
    } else if (failure->err == ERR_REPLACED) {
        client_fail(client, failure->err, _("%s has logged in somewhere else."), name);
    } else if (failure->may_trust) {
        /* A guest's yes would hold for every other guest. */
        client_fail(client, failure->err,
                    _("The server's key has changed, so guests cannot come in. Tell its host."));
    } else {
        return false;
    }
    return true;
}
