#include "server/store/db.h"

#include <assert.h>

#include "common/sys/system.h"
#include "server/base/log.h"

/* A checkpoint waits for the disk twice. At SQLite's usual 1,000, moves cost a twentieth more. */
enum { CHECKPOINT_PAGES = 4000 };

/*
 * SQLite takes and drops its read lock around each statement, in up to four system calls. A query
 * that is left on its first row keeps the lock for all the statements of one turn of the loop.
 * Each still commits by itself, and no lock is held while the server sleeps.
 */
static void hold_lock(struct store *store)
{
    if (!store->lock_holder || sqlite3_stmt_busy(store->lock_holder))
        return;
    sqlite3_step(store->lock_holder);
    event_active(store->turn_end, 0, 0);
}

/* SQLite's own checkpoints come right after a commit, when that lock would stop them. */
static void on_turn_end(UNUSED int fd, UNUSED short what, void *data)
{
    struct store *store = data;
    sqlite3_reset(store->lock_holder);
    if (store->log_pages >= CHECKPOINT_PAGES)
        sqlite3_wal_checkpoint(store->sqlite, NULL);
    store->log_pages = 0;
}

static int on_commit(void *data, UNUSED sqlite3 *sqlite, UNUSED const char *name, int log_pages)
{
    struct store *store = data;
    store->log_pages = log_pages;
    return SQLITE_OK;
}

void store_join_loop(struct store *store, struct event_base *base)
{
    if (sqlite3_prepare_v2(store->sqlite, "SELECT 1 FROM sqlite_schema", -1, &store->lock_holder,
                           NULL) != SQLITE_OK)
        return;
    store->turn_end = timer_new(base, on_turn_end, store);
    sqlite3_wal_hook(store->sqlite, on_commit, store);
}

void db_fail(struct store *store, const char *cause)
{
    if (!store->failed)
        log_trouble("the database failed: %s", cause);
    store->failed = true;
}

static sqlite3_stmt *prepare(struct store *store, const char *sql)
{
    sqlite3_stmt *statement = map_find(&store->statements, text_key(sql));
    if (statement)
        return statement;

    sqlite3_prepare_v3(store->sqlite, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL);
    if (statement)
        map_add(&store->statements, text_key(sqlite3_sql(statement)), statement);
    return statement;
}

static int bind_value(sqlite3_stmt *statement, int place, const struct value *value)
{
    const void *data = value->bytes.data;
    int size = (int)value->bytes.size;
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, place, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, place, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, place, data, size, SQLITE_STATIC);
    case SQLITE_BLOB:
        return sqlite3_bind_blob(statement, place, data, size, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, place);
    }
}

void db_query(struct store *store, const char *sql, const struct value *values, int count)
{
    store->current = NULL;
    if (store->failed)
        return;

    hold_lock(store);
    sqlite3_stmt *statement = prepare(store, sql);
    bool bound = statement != NULL;
    assert(!bound || count == sqlite3_bind_parameter_count(statement));
    for (int i = 0; bound && i < count; i++)
        bound = bind_value(statement, i + 1, &values[i]) == SQLITE_OK;
    if (bound)
        store->current = statement;
    else
        db_fail(store, sqlite3_errmsg(store->sqlite));
}

bool db_row(struct store *store)
{
    if (!store->current)
        return false;
    int result = sqlite3_step(store->current);
    if (result == SQLITE_ROW)
        return true;

    if (result != SQLITE_DONE)
        db_fail(store, sqlite3_errmsg(store->sqlite));
    sqlite3_reset(store->current);
    store->current = NULL;
    return false;
}

int db_int(struct store *store, int column)
{
    return db_bounded(store, column, INT32_MAX);
}

int db_bounded(struct store *store, int column, int most)
{
    int64_t value = db_int64(store, column);
    if (value >= 0 && value <= most)
        return (int)value;
    db_fail(store, "a number is out of range");
    return 0;
}

int64_t db_int64(struct store *store, int column)
{
    return sqlite3_column_int64(store->current, column);
}

double db_real(struct store *store, int column)
{
    return sqlite3_column_double(store->current, column);
}

void db_text(struct store *store, int column, char *text, size_t size)
{
    const char *stored = (const char *)sqlite3_column_text(store->current, column);
    text_copy(text, size, stored ? stored : "");
    text_scrub(text);
}

struct bytes db_blob(struct store *store, int column)
{
    const uint8_t *data = sqlite3_column_blob(store->current, column);
    return (struct bytes){data, sqlite3_column_bytes(store->current, column)};
}

void db_begin(struct store *store)
{
    DB_RUN(store, "BEGIN IMMEDIATE");
}

enum err db_done(struct store *store)
{
    if (!sqlite3_get_autocommit(store->sqlite))
        DB_RUN(store, "COMMIT");
    if (!store->failed)
        return ERR_NONE;

    sqlite3_reset(store->lock_holder);
    /* SQLite has rolled back by itself after some failures, and not after others. */
    if (!sqlite3_get_autocommit(store->sqlite))
        sqlite3_exec(store->sqlite, "ROLLBACK", NULL, NULL, NULL);
    store->failed = false;
    return ERR_STORAGE;
}

void db_release(struct store *store)
{
    sqlite3_finalize(store->lock_holder);
    timer_free(store->turn_end);
    while (store->statements.count > 0) {
        sqlite3_stmt *statement = map_at(&store->statements, 0);
        map_remove(&store->statements, text_key(sqlite3_sql(statement)));
        sqlite3_finalize(statement);
    }
}
