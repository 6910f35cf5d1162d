#include "server/store/keeper.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "common/sys/system.h"
#include "server/base/log.h"
#include "server/store/sql.h"

enum { READERS_GET_MS = 50 };

struct keeper {
    sqlite3 *sqlite;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t bell;
    bool rung; /* under `lock`, which nobody holds for longer than to read or set this */
    atomic_bool unsynced, has_lock, failing, stopping;
    atomic_long asked, wipe_asked, done; /* rewinds, by their numbers */
};

/* Takes no lock that a writer needs. False unless it has copied `least` pages, or all of them. */
static bool copy_log(sqlite3 *sqlite, int least, int *pages)
{
    int copied = 0;
    return sql_make_room(sqlite) &&
           sqlite3_wal_checkpoint_v2(sqlite, "main", SQLITE_CHECKPOINT_PASSIVE, pages, &copied) ==
               SQLITE_OK &&
           copied >= MIN(least, *pages) && sql_sync_database(sqlite);
}

/*
 * Writers must stop while a log's last pages are copied, so nearly all are copied before, in two
 * passes. If the second does not reach where the first began, a reader is in the way.
 */
static bool rewind_log(struct keeper *keeper, bool wipe)
{
    sqlite3 *sqlite = keeper->sqlite;
    int pages = 0;
    if (!copy_log(sqlite, 0, &pages) || !copy_log(sqlite, pages, &pages))
        return false;

    keeper->has_lock = true;
    int mode = wipe ? SQLITE_CHECKPOINT_TRUNCATE : SQLITE_CHECKPOINT_RESTART;
    bool rewound = sqlite3_wal_checkpoint_v2(sqlite, "main", mode, NULL, NULL) == SQLITE_OK;
    /* The first write to a log waits for the disk. */
    if (rewound)
        sql_run(sqlite, SQL_TOUCH);
    keeper->has_lock = false;
    return rewound;
}

/* The system drops what it has failed to write, so only a rewind makes the disk whole again. */
static void sync_log(struct keeper *keeper)
{
    if (sql_sync_log(keeper->sqlite) || atomic_exchange(&keeper->failing, true))
        return;
    log_trouble("the disk did not take the latest moves (%s); a power cut would lose them",
                strerror(errno));
    keeper->asked++;
}

static void ring(struct keeper *keeper)
{
    pthread_mutex_lock(&keeper->lock);
    keeper->rung = true;
    pthread_mutex_unlock(&keeper->lock);
    pthread_cond_signal(&keeper->bell);
}

static void await_bell(struct keeper *keeper)
{
    pthread_mutex_lock(&keeper->lock);
    while (!keeper->rung)
        pthread_cond_wait(&keeper->bell, &keeper->lock);
    keeper->rung = false;
    pthread_mutex_unlock(&keeper->lock);
}

static void *run_keeper(void *data)
{
    struct keeper *keeper = data;
    while (!keeper->stopping) {
        if (atomic_exchange(&keeper->unsynced, false))
            sync_log(keeper);
        long asked = keeper->asked;
        if (asked > keeper->done && rewind_log(keeper, keeper->wipe_asked > keeper->done)) {
            keeper->failing = false;
            keeper->done = asked;
        }
        await_bell(keeper);
    }
    return NULL;
}

struct keeper *keeper_new(const char *path)
{
    struct keeper *keeper = xalloc(sizeof *keeper);
    pthread_mutex_init(&keeper->lock, NULL);
    pthread_cond_init(&keeper->bell, NULL);
    sqlite3_open_v2(path, &keeper->sqlite, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    sqlite3_db_config(allocated(keeper->sqlite), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_busy_timeout(keeper->sqlite, READERS_GET_MS);

    /* A read opens the log now, while its name is sure to be the right file's. */
    int error = sql_configure(keeper->sqlite) && sql_run(keeper->sqlite, "PRAGMA page_count")
                    ? pthread_create(&keeper->thread, NULL, run_keeper, keeper)
                    : EIO;
    if (!error)
        return keeper;
    sqlite3_close(keeper->sqlite);
    free(keeper);
    errno = error;
    return NULL;
}

void keeper_free(struct keeper *keeper)
{
    keeper->stopping = true;
    ring(keeper);
    pthread_join(keeper->thread, NULL);
    pthread_cond_destroy(&keeper->bell);
    pthread_mutex_destroy(&keeper->lock);
    sqlite3_close(keeper->sqlite);
    free(keeper);
}

void keeper_sync(struct keeper *keeper)
{
    keeper->unsynced = true;
    ring(keeper);
}

void keeper_rewind(struct keeper *keeper, bool wipe)
{
    if (wipe)
        keeper->wipe_asked = keeper->asked + 1;
    keeper->asked++;
    ring(keeper);
}

bool keeper_owes_rewind(const struct keeper *keeper)
{
    return keeper->asked > keeper->done;
}

bool keeper_has_lock(const struct keeper *keeper)
{
    return keeper->has_lock;
}

bool keeper_is_failing(const struct keeper *keeper)
{
    return keeper->failing;
}
