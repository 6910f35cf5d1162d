/* The thread that waits for the disk, so that the loop need not. It has its own connection. */
#pragma once

#include "common/base.h"

/* NULL, with errno set, if the thread cannot start. */
struct keeper *keeper_new(const char *path);
void keeper_free(struct keeper *keeper);

/* Asks that the disk be given all that has been committed, and tries again whatever is owed. */
void keeper_sync(struct keeper *keeper);

/* Asks that the log be copied into the database and begun afresh. `wipe` also cuts its file. */
void keeper_rewind(struct keeper *keeper, bool wipe);

/* Whether a rewind is still to be done. It cannot be while a connection keeps a read lock. */
bool keeper_owes_rewind(const struct keeper *keeper);

/* Whether the write lock is the keeper's, which is for a moment at the end of each rewind. */
bool keeper_has_lock(const struct keeper *keeper);

/* Whether the disk has failed to take what was committed. */
bool keeper_is_failing(const struct keeper *keeper);
