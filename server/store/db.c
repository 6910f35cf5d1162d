#include "server/store/db.h"

#include <assert.h>
#include <errno.h>

#include "server/base/log.h"
#include "server/store/disk.h"

void db_fail(struct store *store, const char *damage)
{
    if (store->failure)
        return;
    log_trouble("the database is damaged (%s); restore it from a backup", damage);
    store->failure = ERR_STORAGE_DAMAGED;
}

static void fail_as_sqlite_says(struct store *store)
{
    enum err cause = sql_cause(store->sqlite);
    if (cause == ERR_STORAGE_DAMAGED) {
        db_fail(store, sqlite3_errmsg(store->sqlite));
    } else if (!store->failure) {
        disk_refused(store->disk, cause, sqlite3_errmsg(store->sqlite));
        store->failure = cause;
    }
}

static sqlite3_stmt *prepare(struct store *store, const char *sql)
{
    size_t place = (uintptr_t)sql % STATEMENTS_MOST;
    for (int tries = 0; store->statements[place].sql && store->statements[place].sql != sql;
         tries++) {
        assert(tries < STATEMENTS_MOST);
        place = (place + 1) % STATEMENTS_MOST;
    }

    struct statement *statement = &store->statements[place];
    statement->sql = sql;
    if (!statement->prepared)
        sqlite3_prepare_v3(store->sqlite, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement->prepared,
                           NULL);
    return statement->prepared;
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
    if (store->failure)
        return;

    sqlite3_stmt *statement = prepare(store, sql);
    bool bound = statement != NULL;
    assert(!bound || count == sqlite3_bind_parameter_count(statement));
    for (int i = 0; bound && i < count; i++)
        bound = bind_value(statement, i + 1, &values[i]) == SQLITE_OK;

    bool begins = sqlite3_get_autocommit(store->sqlite);
    if (!bound)
        fail_as_sqlite_says(store);
    else if (begins && sqlite3_stmt_readonly(statement))
        disk_unlock(store->disk); /* so as to see what other programs have written */
    else if (begins)
        store->failure = disk_prepare(store->disk);
    if (!store->failure)
        store->current = statement;
}

static int step(struct store *store)
{
    errno = 0;
    int result = sqlite3_step(store->current);
    /* SQLite waits for another writer only on behalf of a connection that holds no lock. */
    if (result == SQLITE_BUSY && disk_unlock(store->disk)) {
        sqlite3_reset(store->current);
        result = sqlite3_step(store->current);
    }
    return result;
}

bool db_row(struct store *store)
{
    if (!store->current)
        return false;
    int result = step(store);
    if (result == SQLITE_ROW)
        return true;

    if (result != SQLITE_DONE)
        fail_as_sqlite_says(store);
    sqlite3_reset(store->current);
    store->current = NULL;
    return false;
}

int db_answer(struct store *store)
{
    int answer = 0;
    while (db_row(store))
        answer = db_int(store, 0);
    return answer;
}

int db_int(struct store *store, int column)
{
    return db_bounded(store, column, INT32_MAX);
}

static int64_t bounded(struct store *store, int column, int64_t most)
{
    int64_t value = db_int64(store, column);
    if (value >= 0 && value <= most)
        return value;
    db_fail(store, "a number is out of range");
    return 0;
}

int db_bounded(struct store *store, int column, int most)
{
    return (int)bounded(store, column, most);
}

int64_t db_time(struct store *store, int column)
{
    return bounded(store, column, INT64_MAX / 8);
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
    enum err failure = store->failure;
    if (!failure)
        return ERR_NONE;

    disk_unlock(store->disk);
    /* SQLite has rolled back by itself after some failures, and not after others. */
    if (!sqlite3_get_autocommit(store->sqlite))
        sql_run(store->sqlite, "ROLLBACK");
    store->failure = ERR_NONE;
    return failure;
}

void db_release(struct store *store)
{
    for (int i = 0; i < STATEMENTS_MOST; i++)
        sqlite3_finalize(store->statements[i].prepared);
}
