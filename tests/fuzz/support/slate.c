#include "tests/fuzz/support/slate.h"

#include <string.h>

#include "common/sys/system.h"
#include "server/store/db.h"
#include "server/store/standings.h"
#include "tests/fuzz/support/fuzz.h"

static struct store *store;
static sqlite3_stmt *wipes[32];
static int wipe_count;

/*
 * SQLite is not on trial, and its many small blocks would cost a third of the time if the
 * sanitizer kept them. They are sorted by size, and never given back.
 */
struct block {
    struct block *next;
    size_t order;
};

static struct block *spare[32];

static void *take_block(int size)
{
    size_t order = 32 - __builtin_clz(MAX(size, 16) - 1);
    struct block *block = spare[order] ? spare[order] : xalloc(sizeof *block + (1U << order));
    spare[order] = block->next;
    block->order = order;
    return block + 1;
}

static int block_size(void *memory)
{
    return 1 << ((struct block *)memory - 1)->order;
}

static void leave_block(void *memory)
{
    struct block *block = (struct block *)memory - 1;
    block->next = spare[block->order];
    spare[block->order] = block;
}

static void *resize_block(void *memory, int size)
{
    void *larger = memcpy(take_block(size), memory, MIN(size, block_size(memory)));
    leave_block(memory);
    return larger;
}

static int as_asked(int size)
{
    return size;
}

static int start_blocks(UNUSED void *data)
{
    return SQLITE_OK;
}

static int prepare_wipe(UNUSED void *data, UNUSED int columns, char **sql, UNUSED char **names)
{
    REQUIRE(wipe_count < COUNT(wipes));
    return sqlite3_prepare_v2(store->sqlite, *sql, -1, &wipes[wipe_count++], NULL);
}

struct store *slate_clean(void)
{
    if (!store) {
        sqlite3_config(SQLITE_CONFIG_MALLOC,
                       &(sqlite3_mem_methods){take_block, leave_block, resize_block, block_size,
                                              as_asked, start_blocks});
        store = allocated(store_open(NULL));
        static const char wipe[] =
            "VALUES ('BEGIN') UNION ALL"
            " SELECT 'DELETE FROM ' || name FROM sqlite_schema WHERE type = 'table'"
            " UNION ALL VALUES ('COMMIT')";
        REQUIRE(sqlite3_exec(store->sqlite, wipe, prepare_wipe, NULL, NULL) == SQLITE_OK);
    }
    for (int i = 0; i < wipe_count; i++)
        REQUIRE(sqlite3_step(wipes[i]) == SQLITE_DONE && sqlite3_reset(wipes[i]) == SQLITE_OK);
    standings_recount(store);
    return store;
}
