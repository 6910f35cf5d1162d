#include "client/command/settings.h"

#include "client/command/actions.h"
#include "client/command/travel.h"
#include "client/term/screen.h"

void settings_apply(struct client *client)
{
    const struct profile *profile = &client->profile;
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

static enum err confirm(struct call *call, const char *key, const char *text)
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
    return confirm(call, "language", _("Now in English."));
}

enum err act_level(struct call *call)
{
    enum level level = level_read(call->rest);
    if (!level)
        return ERR_UNKNOWN_LEVEL;
    if (!remember(call, "level", json_string(level_name(level))))
        return ERR_STORAGE;
    call->client->door.level = level;
    return confirm(
        call, "level",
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
        return confirm(
            call, "look",
            phrase_of(_("Simple marks from now on. `look art` brings the art back.")).text);
    return confirm(call, "look",
                   screen_look(client->show.screen) == LOOK_ART
                       ? _("The art is on.")
                       : _("The art will show where there are 256 colors and UTF-8."));
}

enum err act_plain(struct call *call)
{
    struct client *client = call->client;
    bool on = true;
    if (*call->rest && !switch_read(call->rest, &on))
        return refuse_usage(call);
    if (!remember(call, "plain", json_boolean(on)))
        return ERR_STORAGE;
    client->options.plain = on;
    event_active(client->new_screen, EV_TIMEOUT, 0);
    return ERR_NONE;
}

enum err act_browse(struct call *call)
{
    bool on;
    if (!switch_read(call->rest, &on))
        return refuse_usage(call);
    if (!remember(call, "browse", json_boolean(on)))
        return ERR_STORAGE;
    call->client->options.no_browse = !on;
    travel_mind_browsing(call->client);
    return confirm(call, "browse",
                   on ? _("The front door lists this network's servers.")
                      : _("The front door no longer searches the network."));
}

enum err act_bell(struct call *call)
{
    bool on;
    if (!switch_read(call->rest, &on))
        return refuse_usage(call);
    if (!remember(call, "bell", json_boolean(on)))
        return ERR_STORAGE;
    call->client->show.bell = on && call->client->interactive;
    return confirm(call, "bell", on ? _("The bell is on.") : _("The bell is off."));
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
