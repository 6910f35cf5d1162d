/*
 * SQLite, for the rest of `store/`. As on the wire, failure is sticky: after one query fails the
 * next do nothing, and db_done reports it once.
 */
#pragma once

#include <sqlite3.h>

#include "server/base/map.h"
#include "server/store/store.h"

enum { STATEMENTS_MOST = 251 };

struct store {
    sqlite3 *sqlite;
    struct statement {
        const char *sql;
        sqlite3_stmt *prepared;
    } statements[STATEMENTS_MOST]; /* hashed by the literal's address */
    sqlite3_stmt *current;
    enum err failure;
    struct disk *disk;      /* NULL in memory */
    int ranked[GAME_COUNT]; /* how many have a rating; 0 until counted, and when that may change */
};

struct value {
    int type;
    int64_t integer;
    double real;
    struct bytes bytes;
};

#define INT(number) ((struct value){SQLITE_INTEGER, .integer = (number)})
#define ID(id) ((struct value){(id) ? SQLITE_INTEGER : SQLITE_NULL, .integer = (id)})
#define REAL(number) ((struct value){SQLITE_FLOAT, .real = (number)})
#define TEXT(text) ((struct value){SQLITE_TEXT, .bytes = text_key(text)})
#define BLOB(blob) ((struct value){SQLITE_BLOB, .bytes = (blob)})

/* `sql` is a literal, and the values fill its question marks. Take every row of a query. */
#define VALUES(...) ((const struct value[]){{0}, __VA_ARGS__})
#define DB_QUERY(store, sql, ...) \
    db_query(store, "" sql, VALUES(__VA_ARGS__) + 1, COUNT(VALUES(__VA_ARGS__)) - 1)
#define DB_RUN(store, sql, ...) (DB_QUERY(store, sql, __VA_ARGS__), (void)db_row(store))

void db_query(struct store *store, const char *sql, const struct value *values, int count);
bool db_row(struct store *store);

/* Ends a query for one number, which is 0 if it finds no row. */
int db_answer(struct store *store);

/* Columns of the current row. NULL gives 0, or empty text. */
int db_int(struct store *store, int column);
int64_t db_int64(struct store *store, int column);
double db_real(struct store *store, int column);
void db_text(struct store *store, int column, char *text, size_t size);
struct bytes db_blob(struct store *store, int column);
#define DB_TEXT(store, column, array) db_text(store, column, array, sizeof(array))

/* A number from 0 to `most`. Anything else means damage, and fails. */
int db_bounded(struct store *store, int column, int most);

/* The same for microseconds, up to where sums of them cannot overflow. */
int64_t db_time(struct store *store, int column);

/* For a stored value that makes no sense. */
void db_fail(struct store *store, const char *damage);

void db_begin(struct store *store);

/* Commits what db_begin began, or undoes it, and forgets the failure. */
enum err db_done(struct store *store);

/* Frees all that must go before SQLite can close. */
void db_release(struct store *store);
