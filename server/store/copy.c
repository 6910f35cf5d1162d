/* A backup of the database. It is one read, so a server that is running waits for nothing. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/sys/system.h"
#include "server/base/log.h"
#include "server/store/open.h"
#include "server/store/place.h"
#include "server/store/store.h"

enum { LOCK_PATIENCE_MS = 10000 };

static bool cannot_write(const char *path, const char *cause)
{
    return log_failure("cannot write a backup in %s (%s); check its permissions and the free space",
                       path, cause);
}

static bool write_copy(sqlite3 *sqlite, const char *from, const char *draft)
{
    int64_t version;
    sqlite3_busy_timeout(sqlite, LOCK_PATIENCE_MS);
    if (place_holds_backup(sqlite) && access(place_log(sqlite), F_OK) == 0)
        return log_failure("%s has just been restored; restart navald before copying it", from);
    if (!open_inspect(sqlite, from, &version))
        return false;
    if (version == 0)
        return open_refuse_damaged(from, strerror(ENODATA));

    char *sql = allocated(sqlite3_mprintf("VACUUM INTO %Q", draft));
    bool written = sql_run(sqlite, sql);
    sqlite3_free(sql);
    if (written)
        return true;
    return sql_cause(sqlite) == ERR_STORAGE_DAMAGED ? open_refuse(sqlite, from)
                                                    : cannot_write(draft, sqlite3_errmsg(sqlite));
}

/* Checked to the last index, since it is about to replace a copy that may be good. */
static bool check_and_sync(const char *from, const char *draft)
{
    sqlite3 *sqlite;
    int64_t faults = 0;
    bool read =
        sqlite3_open_v2(draft, &sqlite, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
        sql_number(sqlite,
                   "SELECT count(*) FROM pragma_integrity_check WHERE integrity_check != 'ok'",
                   &faults);
    bool sound = read && faults == 0, synced = sound && sql_sync_database(sqlite);
    if (!sound)
        open_refuse_damaged(from, "its pages do not fit together");
    else if (!synced)
        cannot_write(draft, strerror(errno));
    sqlite3_close(sqlite);
    return synced;
}

static void remove_with(const char *path, const char *suffix)
{
    char *name = xformat("%s%s", path, suffix);
    unlink(name);
    free(name);
}

bool store_copy(const char *from, const char *to)
{
    /* With its "./", SQLite cannot take a relative path for a URI. */
    char *draft = xformat("%s%s.new", *to == '/' ? "" : "./", to);
    unlink(draft);
    remove_with(draft, "-journal");

    sqlite3 *sqlite;
    bool copied = sqlite3_open_v2(from, &sqlite, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK
                      ? write_copy(sqlite, from, draft)
                      : open_refuse(sqlite, from);
    sqlite3_db_config(sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !copied, NULL);
    sqlite3_close(sqlite);

    copied = copied && check_and_sync(from, draft) &&
             (rename(draft, to) == 0 || cannot_write(to, strerror(errno)));
    if (copied) { /* the earlier copy may have been served */
        remove_with(to, "-wal");
        remove_with(to, "-shm");
    }
    unlink(draft);
    free(draft);
    return copied;
}
