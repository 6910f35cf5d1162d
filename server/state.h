/* The state folder: a server's key and its database, which one navald holds at a time. */
#pragma once

#include "common/sys/tls.h"

#define KEY_FILE "key.pem"
#define DATABASE_FILE "navald.db"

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
