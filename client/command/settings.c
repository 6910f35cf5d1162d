#include "client/command/settings.h"

#include "client/command/arguments.h"
#include "client/command/travel.h"
#include "client/term/screen.h"

void settings_apply(struct client *client)
{
    const struct profile *profile = &client->profile;
    client->show.bell =
        client->interactive && !client->options.no_bell && (client->guest || profile->bell);
    if (!client->interactive || client->guest)
        return;
    if (profile->language && !client->options.has_language)
        language_choose(profile->language);
    client->options.plain |= profile->plain;
    client->options.no_browse |= !profile->browse;
    client->door.level = profile->level;
    client->door.marks = profile->marks;
}

/* Takes `value`. */
static bool remember(struct call *call, const char *key, json_t *value)
{
    if (!call->client->guest)
        return profile_save_setting(call->client->folder, key, value, &call->why);
    json_decref(value);
    return true;
}

static enum err remember_switch(struct call *call, const char *key, bool *on)
{
    if (!switch_read(call->rest, on))
        return refuse_usage(call);
    return remember(call, key, json_boolean(*on)) ? ERR_NONE : ERR_STORAGE;
}

static enum err tell(struct call *call, const char *key, const char *text)
{
    call->client->show.presenter->text(&call->client->show, key, text);
    return ERR_NONE;
}

enum err act_language(struct call *call)
{
    const char *code = language_read(call->rest);
    if (!code)
        return refuse_usage(call);
    if (!remember(call, "language", json_string(code)))
        return ERR_STORAGE;
    language_choose(code);
    return tell(call, "language", _("Now in English."));
}

enum err act_level(struct call *call)
{
    enum level level = level_read(call->rest);
    if (!level)
        return ERR_UNKNOWN_LEVEL;
    if (!remember(call, "level", json_string(level_name(level))))
        return ERR_STORAGE;
    call->client->door.level = level;
    return tell(call, "level",
                phrase_of(_("New games against the computer will be %s."), level_word(level)).text);
}

#define MARKS_NAMES "marks marcas"
#define ART_NAMES "art arte dibujo dibujos"

enum err act_look(struct call *call)
{
    struct client *client = call->client;
    bool marks = word_among(call->rest, MARKS_NAMES);
    if (!marks && !word_among(call->rest, ART_NAMES))
        return refuse_usage(call);
    if (!remember(call, "look", json_string(marks ? "marks" : "art")))
        return ERR_STORAGE;
    client->door.marks = marks;
    screen_prefer_marks(client->show.screen, marks);
    if (marks)
        return tell(call, "look",
                    phrase_of(_("Simple marks from now on. `look art` brings the art back.")).text);
    return tell(call, "look",
                screen_look(client->show.screen) == LOOK_ART
                    ? _("The art is on.")
                    : _("The art will show where there are 256 colors and UTF-8."));
}

enum err act_plain(struct call *call)
{
    struct client *client = call->client;
    bool on;
    if (!*call->rest)
        call->rest = "on";
    enum err err = remember_switch(call, "plain", &on);
    if (err)
        return err;
    client->options.plain = on;
    event_active(client->new_screen, EV_TIMEOUT, 0);
    return ERR_NONE;
}

enum err act_browse(struct call *call)
{
    bool on;
    enum err err = remember_switch(call, "browse", &on);
    if (err)
        return err;
    call->client->options.no_browse = !on;
    travel_mind_browsing(call->client);
    return tell(call, "browse",
                on ? _("The front door lists this network's servers.")
                   : _("The front door no longer searches the network."));
}

enum err act_bell(struct call *call)
{
    bool on;
    enum err err = remember_switch(call, "bell", &on);
    if (err)
        return err;
    call->client->show.bell = on && call->client->interactive;
    return tell(call, "bell", on ? _("The bell is on.") : _("The bell is off."));
}

enum err act_name(struct call *call)
{
    struct client *client = call->client;
    char name[NAME_SIZE];
    if (skip_separators(call->rest) != call->rest || word_among(call->rest, QUIT_NAMES))
        return refuse_usage(call); /* "name?" was meant for chat */
    enum err err = read_name(call, call->rest, name);
    if (err)
        return err;
    if (!profile_rename(client->folder, client->destination.target.label, name, &call->why))
        return ERR_STORAGE;
    return tell(call, "name",
                phrase_of(_("From the next start you are %s. Your games so far stay with %s."),
                          name, client->model.welcome.name)
                    .text);
}

enum err act_bare_setting(struct call *call)
{
    if (!call->client->interactive)
        return ERR_UNKNOWN_COMMAND;
    const char *wish = skip_word(call->rest, "use usar"); /* as the front door words it */
    call->rest = wish ? wish : call->rest;
    if (wish && word_among(wish, MARKS_NAMES " " ART_NAMES))
        return act_look(call);
    if (wish && word_among(wish, "text texto")) {
        call->rest = "on";
        return act_plain(call);
    }
    return language_read(call->rest) ? act_language(call)
           : level_read(call->rest)  ? act_level(call)
                                     : ERR_UNKNOWN_COMMAND;
}
