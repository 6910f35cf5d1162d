/* The state folder: a server's key and its database, which one navald holds at a time. */
#pragma once

#include "common/sys/tls.h"

struct state_files {
    const char *folder; /* borrowed */
    char *key, *database;
};

struct state_files state_files_in(const char *folder);
void state_files_free(struct state_files *files);

/* Says that a key file is damaged, and what to do. Returns false, as log_failure does. */
bool state_key_is_unusable(const char *path);

struct state {
    SSL_CTX *tls;
    struct store *store;
    int lock_count; /* 0 when nothing is saved */
    int locks[2];
};

/* `chosen` if it is not NULL, else the default. The caller frees it. */
char *state_path(const char *chosen);

/* Says why if it fails. With `or_unsaved`, a folder that cannot be held gives a state in memory. */
bool state_open(struct state *state, const char *folder, bool or_unsaved);

/* Also after state_open has failed. False, having said why, if the database is not left whole. */
bool state_close(struct state *state);
