/* What opening a database shares with copying one. Each says why it returns false. */
#pragma once

#include "server/store/sql.h"

/* Whether it is ours, and not from a later release. Only reads. */
bool open_inspect(sqlite3 *sqlite, const char *path, int64_t *version);

/* For the connection's last failure. */
bool open_refuse(sqlite3 *sqlite, const char *path);
bool open_refuse_damaged(const char *path, const char *cause);
