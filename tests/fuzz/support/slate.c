#include "tests/fuzz/support/slate.h"

#include <stdlib.h>

#include "common/sys/system.h"
#include "server/store/db.h"
#include "tests/fuzz/support/fuzz.h"

static struct store *store;
static sqlite3_stmt *wipes[32];
static int wipe_count;

static int prepare_wipe(UNUSED void *data, UNUSED int columns, char **sql, UNUSED char **names)
{
    REQUIRE(wipe_count < COUNT(wipes));
    return sqlite3_prepare_v2(store->sqlite, *sql, -1, &wipes[wipe_count++], NULL);
}

struct store *slate_clean(void)
{
    if (!store) {
        store = allocated(store_open(NULL));
        REQUIRE(
            sqlite3_exec(store->sqlite,
                         "SELECT 'DELETE FROM ' || name FROM sqlite_schema WHERE type = 'table'",
                         prepare_wipe, NULL, NULL) == SQLITE_OK);
    }
    for (int i = 0; i < wipe_count; i++)
        REQUIRE(sqlite3_step(wipes[i]) == SQLITE_DONE && sqlite3_reset(wipes[i]) == SQLITE_OK);
    return store;
}
