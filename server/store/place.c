#include "server/store/place.h"

/* A byte of SQLite's header. A backup has no log, and a database that is served always has. */
enum { JOURNAL_KIND_AT = 18, KIND_WITHOUT_LOG = 1 };

const char *place_log(sqlite3 *sqlite)
{
    return sqlite3_filename_wal(sqlite3_db_filename(sqlite, "main"));
}

void place_note(struct place *place, sqlite3 *sqlite)
{
    stat(sqlite3_db_filename(sqlite, "main"), &place->database);
    stat(place_log(sqlite), &place->log);
}

static bool is_same_file(const struct stat *then, const struct stat *now)
{
    return then->st_dev == now->st_dev && then->st_ino == now->st_ino;
}

bool place_is_same(const struct place *place, sqlite3 *sqlite)
{
    struct place now = {0};
    place_note(&now, sqlite);
    return is_same_file(&place->database, &now.database) && is_same_file(&place->log, &now.log) &&
           now.database.st_size > 0 && !place_holds_backup(sqlite);
}

/* Through SQLite's own descriptor, since closing another would drop its locks. */
bool place_holds_backup(sqlite3 *sqlite)
{
    sqlite3_file *file = NULL;
    uint8_t kind = 0;
    sqlite3_file_control(sqlite, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    if (file && file->pMethods)
        file->pMethods->xRead(file, &kind, 1, JOURNAL_KIND_AT);
    return kind == KIND_WITHOUT_LOG;
}
