/* What the player has told the client to remember. naval(6) gives the file's format. */
#pragma once

#include "client/text/phrase.h"
#include "common/text.h"

struct profile {
    char name[NAME_SIZE]; /* empty until one has been asked for */
    bool bell;
};

/* With the name that this server knows the player by, if that had to differ. `label` may be "". */
bool profile_load(struct profile *profile, const char *folder, const char *label,
                  struct phrase *why);

/* With an empty label, the name for every server that has none of its own. */
bool profile_save_name(const char *folder, const char *label, const char *name, struct phrase *why);

/* Replaces the usual name, and this server's own if it has one. */
bool profile_rename(const char *folder, const char *label, const char *name, struct phrase *why);
bool profile_save_bell(const char *folder, bool bell, struct phrase *why);
