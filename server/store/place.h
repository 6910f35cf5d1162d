/* Whether the database's files are still where they were opened, and still belong together. */
#pragma once

#include <sys/stat.h>

#include "server/store/sql.h"

struct place {
    struct stat database, log;
};

void place_note(struct place *place, sqlite3 *sqlite);

/* False once either file has been moved, deleted or replaced. */
bool place_is_same(const struct place *place, sqlite3 *sqlite);

/* Whether the file is a backup, put back since it was last served. A log beside it is another
 * database's, and SQLite would mix the two. Needs no query to have run. */
bool place_holds_backup(sqlite3 *sqlite);

const char *place_log(sqlite3 *sqlite);
