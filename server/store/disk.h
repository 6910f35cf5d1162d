/*
 * What a database in a file needs around its statements: locks, syncs, and noticing that it cannot
 * be written. For one in memory, `disk` is NULL and each of these does nothing.
 */
#pragma once

#include <event2/event.h>

#include "server/store/sql.h"

/* Says why if it returns NULL. */
struct disk *disk_new(sqlite3 *sqlite);

/* Leaves all in the database's one file, or says why not. */
bool disk_close(struct disk *disk);

void disk_join_loop(struct disk *disk, struct event_base *base);

/* Before each transaction that writes. Returns ERR_STORAGE_GONE if it must not. */
enum err disk_prepare(struct disk *disk);

/* Drops the read lock that is kept between writes, and says whether it was held. */
bool disk_unlock(struct disk *disk);

/* After a write has failed. */
void disk_refused(struct disk *disk, enum err cause, const char *detail);

/* See store_can_save and store_check. */
bool disk_can_save(struct disk *disk);
enum err disk_check(struct disk *disk);

/* Soon leaves no trace, in the log either, of what has been deleted. */
void disk_wipe_log(struct disk *disk);
