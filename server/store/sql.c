#include "server/store/sql.h"

#include <errno.h>
#include <stdlib.h>

bool sql_run(sqlite3 *sqlite, const char *sql)
{
    errno = 0;
    return sqlite3_exec(sqlite, sql, NULL, NULL, NULL) == SQLITE_OK;
}

static int take_number(void *number, UNUSED int columns, char **values, UNUSED char **names)
{
    *(int64_t *)number = values[0] ? strtoll(values[0], NULL, 10) : 0;
    return 0;
}

bool sql_number(sqlite3 *sqlite, const char *sql, int64_t *number)
{
    *number = 0;
    return sqlite3_exec(sqlite, sql, take_number, number, NULL) == SQLITE_OK;
}

enum err sql_cause(sqlite3 *sqlite)
{
    /* SQLite counts a quota, and a limit on a file's size, as faults of the device. */
    bool no_room = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    switch (sqlite3_errcode(sqlite)) {
    case SQLITE_BUSY:
        return ERR_STORAGE_BUSY;
    case SQLITE_FULL:
        return ERR_STORAGE_FULL;
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return no_room ? ERR_STORAGE_FULL : ERR_STORAGE;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_CONSTRAINT: /* an index that disagrees with its table */
    case SQLITE_ERROR:      /* a table or a column that is missing */
        return ERR_STORAGE_DAMAGED;
    default:
        return ERR_STORAGE;
    }
}

bool sql_configure(sqlite3 *sqlite)
{
    /* The limit is half as much again as the log's usual length, so only a long reader meets it. */
    return sql_run(sqlite, "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 12582912;"
                           "PRAGMA wal_autocheckpoint = 0; PRAGMA secure_delete = ON");
}

static bool sync_file(sqlite3 *sqlite, int which)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(sqlite, "main", which, (void *)&file);
    return file && file->pMethods && file->pMethods->xSync(file, SQLITE_SYNC_NORMAL) == SQLITE_OK;
}

bool sql_sync_database(sqlite3 *sqlite)
{
    return sync_file(sqlite, SQLITE_FCNTL_FILE_POINTER);
}

bool sql_sync_log(sqlite3 *sqlite)
{
    return sync_file(sqlite, SQLITE_FCNTL_JOURNAL_POINTER);
}

bool sql_make_room(sqlite3 *sqlite)
{
    int64_t pages, page_size;
    if (!sql_number(sqlite, "PRAGMA page_count", &pages) ||
        !sql_number(sqlite, "PRAGMA page_size", &page_size))
        return false;
    sqlite3_file_control(sqlite, "main", SQLITE_FCNTL_CHUNK_SIZE, &(int){(int)page_size});
    return sqlite3_file_control(sqlite, "main", SQLITE_FCNTL_SIZE_HINT,
                                &(sqlite3_int64){pages * page_size}) == SQLITE_OK;
}
