/* What the player has told the client to remember. naval(6) gives the file's format. */
#pragma once

#include <jansson.h>

#include "client/text/phrase.h"
#include "common/game.h"
#include "common/text.h"

struct profile {
    char name[NAME_SIZE]; /* empty until one has been asked for */
    const char *language; /* NULL to follow the environment */
    enum level level;
    bool bell, browse, plain, marks;
};

/* With the name that this server knows the player by, if that had to differ. `label` may be "". */
bool profile_load(struct profile *profile, const char *folder, const char *label,
                  struct phrase *why);

/* With an empty label, the name for every server that has none of its own. */
bool profile_save_name(const char *folder, const char *label, const char *name, struct phrase *why);

/* Replaces the usual name, and this server's own if it has one. */
bool profile_rename(const char *folder, const char *label, const char *name, struct phrase *why);

/* Takes `value`. */
bool profile_save_setting(const char *folder, const char *key, json_t *value, struct phrase *why);
