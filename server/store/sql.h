/* What every connection to the database needs, whichever thread or program holds it. */
#pragma once

#include <sqlite3.h>

#include "common/err.h"

#define APPLICATION_ID 0x6E61766C /* "navl" */

/* The smallest write that there is. It changes nothing in a database of ours. */
#define SQL_TOUCH "PRAGMA application_id = 0x6E61766C"

bool sql_run(sqlite3 *sqlite, const char *sql);

/* The first column of a query's last row, or 0. */
bool sql_number(sqlite3 *sqlite, const char *sql, int64_t *number);

/* Which of the ERR_STORAGE causes has just made a call fail. Reads errno. */
enum err sql_cause(sqlite3 *sqlite);

/* Both connections of a server: a commit waits for no disk, and still outlives the process. */
bool sql_configure(sqlite3 *sqlite);

/* Waits until the disk has the database file, or its log. */
bool sql_sync_database(sqlite3 *sqlite);
bool sql_sync_log(sqlite3 *sqlite);

/* Grows the database file to hold all that its log adds. A checkpoint that ran out of space half
 * way would leave a file that is of no use without the log. */
bool sql_make_room(sqlite3 *sqlite);
