#include "client/command/profile.h"

#include <errno.h>
#include <string.h>

#include "client/text/words.h"
#include "common/sys/files.h"
#include "common/sys/system.h"

enum { PROFILE_VERSION = 1, PROFILE_SIZE_MOST = 1 << 20 };

static struct phrase path_in(const char *folder)
{
    return phrase_of("%s/profile.json", folder);
}

static bool check_name(const json_t *saved, struct phrase *fault)
{
    struct name name;
    const char *typed = json_string_value(saved);
    if (!saved || json_is_null(saved) || (typed && (!*typed || !name_parse(&name, typed))))
        return true;
    phrase_add(fault, _("a name in it must be 1 to %d visible characters, in quotation marks"),
               NAME_CHARACTERS);
    return false;
}

static bool check_switch(const json_t *profile, const char *key, struct phrase *fault)
{
    const json_t *saved = json_object_get(profile, key);
    if (!saved || json_is_null(saved) || json_is_boolean(saved))
        return true;
    phrase_add(fault, _("\"%s\" must be true or false, with no quotation marks"), key);
    return false;
}

/* `choices` are simplified, and the message shows them. */
static bool check_choice(const json_t *profile, const char *key, const char *choices,
                         struct phrase *fault)
{
    const json_t *saved = json_object_get(profile, key);
    if (!saved || json_is_null(saved) ||
        (json_is_string(saved) && word_among(json_string_value(saved), choices)))
        return true;
    phrase_add(fault, _("\"%s\" must be one of these, in quotation marks: %s"), key, choices);
    return false;
}

static const char *text_of(const json_t *profile, const char *key)
{
    const char *text = json_string_value(json_object_get(profile, key));
    return text ? text : "";
}

/* What a person has written there is obeyed or refused, and never passed over. */
static bool check_values(json_t *profile, struct phrase *fault)
{
    const char *label;
    const json_t *name;
    json_object_foreach(json_object_get(profile, "names"), label, name)
    {
        if (!check_name(name, fault))
            return false;
    }
    return check_name(json_object_get(profile, "name"), fault) &&
           check_switch(profile, "bell", fault) && check_switch(profile, "plain", fault) &&
           check_switch(profile, "browse", fault) &&
           check_choice(profile, "language", "en es", fault) &&
           check_choice(profile, "level", "easy normal hard", fault) &&
           check_choice(profile, "look", "art marks", fault);
}

static json_t *parse(const char *path, struct phrase *fault)
{
    char *text = file_read_text(path, PROFILE_SIZE_MOST);
    if (!text && errno == ENOENT)
        return json_pack("{si}", "version", PROFILE_VERSION);
    if (!text) {
        phrase_add(fault, "%s", file_failure());
        return NULL;
    }

    json_error_t error;
    json_t *profile = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    free(text);
    if (!profile) {
        text_scrub(error.text);
        phrase_add(fault, _("line %d: %s"), error.line, error.text);
    }
    return profile;
}

static json_t *load(const char *folder, struct phrase *why)
{
    struct phrase path = path_in(folder), fault = {0};
    json_t *profile = parse(path.text, &fault);
    json_int_t version = json_integer_value(json_object_get(profile, "version"));
    if (version == PROFILE_VERSION && check_values(profile, &fault))
        return profile;

    if (version > PROFILE_VERSION)
        phrase_add(why, _("%s is from a newer naval; upgrade, or move the file away."), path.text);
    else
        phrase_add(why, _("Cannot read %s (%s); mend it, or remove it."), path.text,
                   fault.length ? fault.text : _("its \"version\" must be the number 1"));
    json_decref(profile);
    return NULL;
}

bool profile_load(struct profile *profile, const char *folder, const char *label,
                  struct phrase *why)
{
    json_t *saved = load(folder, why);
    if (!saved)
        return false;

    const char *typed = json_string_value(json_object_get(json_object_get(saved, "names"), label));
    if (!typed)
        typed = json_string_value(json_object_get(saved, "name"));
    struct name name;
    TEXT_COPY(profile->name, typed && !name_parse(&name, typed) ? name.shown : "");
    profile->bell = !json_is_false(json_object_get(saved, "bell"));
    profile->browse = !json_is_false(json_object_get(saved, "browse"));
    profile->plain = json_is_true(json_object_get(saved, "plain"));
    profile->marks = word_among(text_of(saved, "look"), "marks");
    profile->level = level_read(text_of(saved, "level"));
    profile->language = language_read(text_of(saved, "language"));
    json_decref(saved);
    return true;
}

/* Takes `change`. The file is read again, since another terminal may have changed it. */
static bool save(const char *folder, json_t *change, struct phrase *why)
{
    json_t *profile = load(folder, why);
    bool saved = false;
    if (profile) {
        json_object_update_recursive(profile, change);
        char *json = allocated(json_dumps(profile, JSON_INDENT(2))), *text = xformat("%s\n", json);
        saved = file_replace(path_in(folder).text, (struct bytes){(uint8_t *)text, strlen(text)});
        if (!saved)
            phrase_add(why, _("Cannot write %s (%s); check its permissions and the free space."),
                       path_in(folder).text, strerror(errno));
        free(text);
        free(json);
    }
    json_decref(profile);
    json_decref(change);
    return saved;
}

bool profile_save_name(const char *folder, const char *label, const char *name, struct phrase *why)
{
    return save(
        folder,
        *label ? json_pack("{s{ss}}", "names", label, name) : json_pack("{ss}", "name", name), why);
}

bool profile_rename(const char *folder, const char *label, const char *name, struct phrase *why)
{
    json_t *change = json_pack("{ss}", "name", name);
    if (*label)
        json_object_set_new(change, "names", json_pack("{sn}", label));
    return save(folder, change, why);
}

bool profile_save_setting(const char *folder, const char *key, json_t *value, struct phrase *why)
{
    return save(folder, json_pack("{so}", key, value), why);
}
