/* Opening the database: checking that it is ours and whole, and bringing it up to date. */
#include <stdlib.h>

#include "common/sys/system.h"
#include "server/base/log.h"
#include "server/store/db.h"
#include "server/store/schema.h"

enum {
    APPLICATION_ID = 0x6E61766C, /* "navl" */
    /* A larger file is checked only where it is read, so that starting takes no longer. */
    CHECKED_WHOLE_UP_TO = 2 << 20,
};

static bool run(sqlite3 *sqlite, const char *sql)
{
    return sqlite3_exec(sqlite, sql, NULL, NULL, NULL) == SQLITE_OK;
}

static int take_number(void *number, UNUSED int columns, char **values, UNUSED char **names)
{
    *(int64_t *)number = values[0] ? strtoll(values[0], NULL, 10) : 0;
    return 0;
}

static bool ask(sqlite3 *sqlite, const char *sql, int64_t *number)
{
    *number = 0;
    return sqlite3_exec(sqlite, sql, take_number, number, NULL) == SQLITE_OK;
}

static bool refuse_damaged(const char *path, const char *cause)
{
    return log_failure("the database %s is damaged (%s); restore it from a backup, or move it "
                       "away to start afresh",
                       path, cause);
}

static bool refuse(sqlite3 *sqlite, const char *path)
{
    int code = sqlite3_errcode(sqlite);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
        return refuse_damaged(path, sqlite3_errmsg(sqlite));
    return log_failure("cannot use the database %s (%s); check its permissions and the free space",
                       path, sqlite3_errmsg(sqlite));
}

/* Only reads, so that a file which is refused stays as it was. */
static bool inspect(sqlite3 *sqlite, const char *path, int64_t *version)
{
    int64_t application, tables, size, faults = 0;
    if (!ask(sqlite, "PRAGMA application_id", &application) ||
        !ask(sqlite, "PRAGMA user_version", version) ||
        !ask(sqlite, "SELECT count(*) FROM sqlite_schema", &tables) ||
        !ask(sqlite, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
             &size))
        return refuse(sqlite, path);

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
        !ask(sqlite, "SELECT count(*) FROM pragma_quick_check WHERE quick_check != 'ok'", &faults))
        return refuse(sqlite, path);
    return faults == 0 || refuse_damaged(path, "its pages do not fit together");
}

static bool migrate(sqlite3 *sqlite, int version)
{
    bool done = true;
    for (; done && version < SCHEMA_VERSION; version++) {
        char *sql =
            xformat("BEGIN; %s PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                    schema_steps[version], APPLICATION_ID, version + 1);
        done = run(sqlite, sql);
        free(sql);
    }
    return done;
}

static bool prepare(sqlite3 *sqlite, const char *path)
{
    int64_t version = 0;
    sqlite3_db_config(sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (!inspect(sqlite, path, &version))
        return false;
    sqlite3_db_config(sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);

    /* Each move logs a whole page, so a new database gets small ones. With the rest, a commit
     * waits for no disk, and still outlives the process. */
    if (!run(sqlite,
             "PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL") ||
        !migrate(sqlite, (int)version))
        return refuse(sqlite, path);
    return true;
}

struct store *store_open(const char *path)
{
    /* Counting its memory would cost SQLite a lock for every allocation. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, false);

    struct store *store = xalloc(sizeof *store);
    path = path ? path : ":memory:";
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    bool opened = sqlite3_open_v2(path, &store->sqlite, flags, NULL) == SQLITE_OK;

    if (!opened)
        refuse(store->sqlite, path);
    else if (sqlite3_db_readonly(store->sqlite, "main"))
        log_failure("cannot write the database %s; check its owner and permissions", path);
    else if (prepare(store->sqlite, path))
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store)
{
    if (!store)
        return;
    db_release(store);
    sqlite3_close(store->sqlite);
    free(store);
}
