/* Opening the database: checking that it is ours and whole, and bringing it up to date. */
#include "server/store/open.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/looks.h"
#include "common/sys/system.h"
#include "server/base/log.h"
#include "server/store/db.h"
#include "server/store/disk.h"
#include "server/store/place.h"
#include "server/store/schema.h"

enum {
    /* A larger file is checked only where it is read, so that starting takes no longer. */
    CHECKED_WHOLE_UP_TO = 2 << 20,
    LOCK_PATIENCE_MS = 5000,
};

bool open_refuse_damaged(const char *path, const char *cause)
{
    return log_failure("the database %s is damaged (%s); restore it from a backup, or move it "
                       "away to start afresh",
                       path, cause);
}

bool open_refuse(sqlite3 *sqlite, const char *path)
{
    enum err cause = sql_cause(sqlite);
    if (cause == ERR_STORAGE_DAMAGED)
        return open_refuse_damaged(path, sqlite3_errmsg(sqlite));
    if (cause == ERR_STORAGE_BUSY)
        return log_failure("another program has locked the database %s; close it, and try again",
                           path);
    return log_failure("cannot use the database %s (%s); check its permissions and the free space",
                       path, sqlite3_errmsg(sqlite));
}

/* Only reads, so that a file which is refused stays as it was. */
bool open_inspect(sqlite3 *sqlite, const char *path, int64_t *version)
{
    int64_t application, tables, size, faults = 0;
    if (!sql_number(sqlite, "PRAGMA application_id", &application) ||
        !sql_number(sqlite, "PRAGMA user_version", version) ||
        !sql_number(sqlite, "SELECT count(*) FROM sqlite_schema", &tables) ||
        !sql_number(sqlite,
                    "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
                    &size))
        return open_refuse(sqlite, path);

    if (tables == 0 && *version == 0)
        return true;
    if (application != APPLICATION_ID || *version < 1)
        return log_failure("%s is not a database of navald's; move it away, or use another --state",
                           path);
    if (*version > SCHEMA_VERSION)
        return log_failure("the database %s is from a newer navald (format %d, not %d); upgrade, "
                           "or use another --state",
                           path, (int)*version, SCHEMA_VERSION);

    if (size <= CHECKED_WHOLE_UP_TO &&
        !sql_number(sqlite, "SELECT count(*) FROM pragma_quick_check WHERE quick_check != 'ok'",
                    &faults))
        return open_refuse(sqlite, path);
    return faults == 0 || open_refuse_damaged(path, "its pages do not fit together");
}

static void sql_looks(sqlite3_context *context, UNUSED int count, sqlite3_value **values)
{
    char looks[LOOKS_SIZE];
    const char *name = (const char *)sqlite3_value_text(values[0]);
    looks_roughly(name ? name : "", looks);
    sqlite3_result_text(context, looks, -1, SQLITE_TRANSIENT);
}

static bool migrate(sqlite3 *sqlite, int version)
{
    bool done = sqlite3_create_function(sqlite, "looks", 1, SQLITE_UTF8, NULL, sql_looks, NULL,
                                        NULL) == SQLITE_OK;
    for (; done && version < SCHEMA_VERSION; version++) {
        char *sql =
            xformat("BEGIN; %s PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                    schema_steps[version], APPLICATION_ID, version + 1);
        done = sql_run(sqlite, sql);
        free(sql);
    }
    return done;
}

/* What a crash left behind, before an older copy of the database was put back. */
static bool set_aside_foreign_log(sqlite3 *sqlite)
{
    if (!place_holds_backup(sqlite))
        return true;
    const char *log = place_log(sqlite);
    char *aside = xformat("%s.old", log);
    bool moved = rename(log, aside) == 0, clear = moved || errno == ENOENT;
    if (moved)
        log_trouble("the database is a backup; the log of the one before it is now %s", aside);
    free(aside);
    return clear || log_failure("cannot move %s away (%s); check the folder's permissions", log,
                                strerror(errno));
}

static bool prepare(sqlite3 *sqlite, const char *path)
{
    int64_t version = 0;
    sqlite3_busy_timeout(sqlite, LOCK_PATIENCE_MS);
    sqlite3_db_config(sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    /* Or a query on a column that a partial index names would be planned anew at every run. */
    sqlite3_db_config(sqlite, SQLITE_DBCONFIG_ENABLE_QPSG, 1, NULL);
    if (!set_aside_foreign_log(sqlite) || !open_inspect(sqlite, path, &version))
        return false;

    /* Each move logs a whole page, so a new database gets small ones. */
    if (!sql_run(sqlite, "PRAGMA page_size = 1024; PRAGMA journal_mode = WAL") ||
        !sql_configure(sqlite) || !migrate(sqlite, (int)version))
        return open_refuse(sqlite, path);
    return true;
}

static bool open_file(struct store *store, const char *path)
{
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(path, &store->sqlite, flags, NULL) != SQLITE_OK)
        return open_refuse(store->sqlite, path);
    if (sqlite3_db_readonly(store->sqlite, "main"))
        return log_failure("cannot write the database %s; check its owner and permissions", path);
    return prepare(store->sqlite, path);
}

struct store *store_open(const char *path)
{
    /* Counting its memory would cost SQLite a lock for every allocation. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, false);

    struct store *store = xalloc(sizeof *store);
    bool opened = open_file(store, path ? path : ":memory:");
    if (opened && path)
        store->disk = disk_new(store->sqlite);
    if (opened && (store->disk || !path))
        return store;
    store_close(store);
    return NULL;
}

bool store_close(struct store *store)
{
    if (!store)
        return true;
    db_release(store);
    bool whole = disk_close(store->disk);
    sqlite3_close(store->sqlite);
    free(store);
    return whole;
}

void store_join_loop(struct store *store, struct event_base *base)
{
    disk_join_loop(store->disk, base);
}

bool store_can_save(struct store *store)
{
    return disk_can_save(store->disk);
}

enum err store_check(struct store *store)
{
    return disk_check(store->disk);
}
