#include "server/store/disk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/sys/system.h"
#include "server/base/log.h"
#include "server/store/keeper.h"
#include "server/store/place.h"

enum {
    SYNC_DELAY = SECOND / 2, /* what a power cut may lose, besides the disk's own time */
    PLACE_CHECKED_EVERY = 10 * MILLISECOND,
    REWIND_PAGES = 8000,
    OVERGROWN_PAGES = 4 * REWIND_PAGES,

    /* Another program's lock. After waiting in vain the loop has a rest, and refuses at once. */
    LOCK_POLL = 250,
    LOCK_PATIENCE = SECOND / 4,
    LOCK_REST = 2 * SECOND,
    LOCK_PATIENCE_AT_CLOSE_MS = 2000,
};

struct disk {
    sqlite3 *sqlite;
    struct keeper *keeper;
    struct place place;
    sqlite3_stmt *lock_holder;
    struct event *chores; /* pending from a write until it has been sent to the disk */
    bool chores_due, overgrown;
    int64_t place_checked, waiting_since, rest_ends;
    enum err trouble;
};

static void plan_chores(struct disk *disk)
{
    if (disk->chores && !disk->chores_due)
        timer_start(disk->chores, SYNC_DELAY);
    disk->chores_due = true;
}

static const char *remedy(enum err cause)
{
    switch (cause) {
    case ERR_STORAGE_BUSY:
        return "another program is writing to it; play goes on when that has finished";
    case ERR_STORAGE_FULL:
        return "the disk is full; play goes on when there is room";
    case ERR_STORAGE_GONE:
        return "put it back, or restart navald to serve what is there now";
    default:
        return "check the disk, and the state folder's permissions";
    }
}

static void set_trouble(struct disk *disk, enum err cause, const char *detail)
{
    if (cause == disk->trouble)
        return;
    if (cause)
        log_trouble("the database failed (%s): %s", detail, remedy(cause));
    else
        log_trouble("the database is saving again");
    disk->trouble = cause;
}

void disk_refused(struct disk *disk, enum err cause, const char *detail)
{
    if (disk)
        set_trouble(disk, cause, detail);
    else
        log_trouble("the database failed (%s)", detail);
}

static bool check_place(struct disk *disk)
{
    if (!place_is_same(&disk->place, disk->sqlite)) {
        set_trouble(disk, ERR_STORAGE_GONE, "it has been moved, deleted or replaced");
        return false;
    }
    disk->place_checked = clock_now();
    return true;
}

/*
 * SQLite takes and drops a read lock around each write, in four system calls. A query that is left
 * on its first row keeps that lock from one move to the next. Each still commits by itself.
 */
enum err disk_prepare(struct disk *disk)
{
    if (!disk)
        return ERR_NONE;
    if ((disk->trouble || clock_now() - disk->place_checked > PLACE_CHECKED_EVERY) &&
        !check_place(disk))
        return ERR_STORAGE_GONE;

    plan_chores(disk);
    if (!sqlite3_stmt_busy(disk->lock_holder) && !keeper_owes_rewind(disk->keeper))
        sqlite3_step(disk->lock_holder);
    return ERR_NONE;
}

bool disk_unlock(struct disk *disk)
{
    bool held = disk && sqlite3_stmt_busy(disk->lock_holder);
    if (held)
        sqlite3_reset(disk->lock_holder);
    return held;
}

static int on_commit(void *data, UNUSED sqlite3 *sqlite, UNUSED const char *name, int log_pages)
{
    struct disk *disk = data;
    set_trouble(disk, ERR_NONE, NULL);
    if (log_pages >= REWIND_PAGES && !keeper_owes_rewind(disk->keeper)) {
        disk_unlock(disk);
        keeper_rewind(disk->keeper, false);
    }
    if (log_pages >= OVERGROWN_PAGES && !disk->overgrown)
        log_trouble("the database's log keeps growing: another program has been reading for long, "
                    "or the disk is slow or nearly full");
    disk->overgrown = log_pages >= OVERGROWN_PAGES;
    return SQLITE_OK;
}

static int on_busy(void *data, int tries)
{
    struct disk *disk = data;
    int64_t now = clock_now();
    bool ours = keeper_has_lock(disk->keeper);
    if (tries == 0 || ours)
        disk->waiting_since = now;
    if (now - disk->waiting_since > LOCK_PATIENCE)
        disk->rest_ends = now + LOCK_REST;
    if (!ours && now < disk->rest_ends)
        return false;
    usleep(LOCK_POLL);
    return true;
}

static void try_writing(struct disk *disk)
{
    disk_unlock(disk);
    plan_chores(disk);
    if (check_place(disk) && !sql_run(disk->sqlite, SQL_TOUCH))
        set_trouble(disk, sql_cause(disk->sqlite), sqlite3_errmsg(disk->sqlite));
}

static void on_chores(UNUSED int fd, UNUSED short what, void *data)
{
    struct disk *disk = data;
    disk->chores_due = false;
    disk_unlock(disk);
    /* Nothing may be copied into a file that someone has replaced. */
    if (check_place(disk))
        keeper_sync(disk->keeper);
    if (keeper_owes_rewind(disk->keeper))
        plan_chores(disk);
}

bool disk_can_save(struct disk *disk)
{
    if (disk && disk->trouble)
        try_writing(disk);
    return !disk || !disk->trouble;
}

enum err disk_check(struct disk *disk)
{
    if (!disk)
        return ERR_NONE;
    if (check_place(disk) && (disk->trouble || !disk->chores_due))
        try_writing(disk);
    return !disk->trouble && keeper_is_failing(disk->keeper) ? ERR_STORAGE : disk->trouble;
}

void disk_wipe_log(struct disk *disk)
{
    disk_unlock(disk);
    if (disk)
        keeper_rewind(disk->keeper, true);
}

struct disk *disk_new(sqlite3 *sqlite)
{
    /* The first write to a log waits for the disk. If it fails, so will the first move. */
    sql_run(sqlite, SQL_TOUCH);
    struct keeper *keeper = keeper_new(sqlite3_db_filename(sqlite, "main"));
    if (!keeper) {
        log_failure("cannot start a thread (%s); raise the limit on processes or memory",
                    strerror(errno));
        return NULL;
    }

    struct disk *disk = xalloc(sizeof *disk);
    *disk = (struct disk){.sqlite = sqlite, .keeper = keeper};
    place_note(&disk->place, sqlite);
    sqlite3_prepare_v2(sqlite, "SELECT 1 FROM sqlite_schema", -1, &disk->lock_holder, NULL);
    sqlite3_wal_hook(sqlite, on_commit, disk);
    sqlite3_busy_handler(sqlite, on_busy, disk);
    return disk;
}

void disk_join_loop(struct disk *disk, struct event_base *base)
{
    if (!disk)
        return;
    disk->chores = timer_new(base, on_chores, disk);
    timer_start(disk->chores, SYNC_DELAY);
}

/* By descriptor, so a folder that has been moved is left whole as well. */
static bool empty_log(sqlite3 *sqlite)
{
    sqlite3_busy_timeout(sqlite, LOCK_PATIENCE_AT_CLOSE_MS);
    bool room = sql_make_room(sqlite);
    if (room && sqlite3_wal_checkpoint_v2(sqlite, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL) ==
                    SQLITE_OK)
        return true;

    const char *cause = room ? sqlite3_errmsg(sqlite) : strerror(ENOSPC);
    sql_sync_log(sqlite);
    return log_failure("the latest games are only in %s (%s); keep that file beside the database, "
                       "and the next start will take them in",
                       place_log(sqlite), cause);
}

bool disk_close(struct disk *disk)
{
    if (!disk)
        return true;
    sqlite3 *sqlite = disk->sqlite;
    sqlite3_finalize(disk->lock_holder);
    timer_free(disk->chores);
    keeper_free(disk->keeper);
    sqlite3_wal_hook(sqlite, NULL, NULL);
    sqlite3_busy_handler(sqlite, NULL, NULL);
    free(disk);

    bool restored = place_holds_backup(sqlite), emptied = !restored && empty_log(sqlite);
    sqlite3_db_config(sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !emptied, NULL);
    return restored || emptied;
}
