/* State folders, and files that are never seen half written. Failures leave errno set. */
#pragma once

#include "common/base.h"

/* $XDG_STATE_HOME/program, else ~/.local/state/program. The caller frees it. */
char *state_folder(const char *program);

/* The first of these paths, relative to the running program's folder, that can be run; or
 * NULL. The list ends with NULL, and the caller frees the result. */
char *beside_program(const char *const *paths);

/* Makes the folder and its parents for their owner alone, and checks that it can be written. */
bool folder_make(const char *path);

/* Locks a folder until the descriptor returned is closed or the process ends. Fails with
 * EWOULDBLOCK if another holds it and `wait` is false. */
int folder_lock(const char *path, bool wait);

/* The same for a file, which is made if missing, and never waited for. Only this holds between the
 * machines that share a network file system. */
int file_lock(const char *path);

/*
 * The whole of a file that a person may have edited, for the caller to free. It has no byte
 * order mark, and no line ends in CR alone. Fails with EFBIG past `most` bytes, and with EILSEQ if
 * it is not UTF-8.
 */
char *file_read_text(const char *path, size_t most);

/* Why file_read_text has failed: strerror(errno), but in a person's words for EILSEQ. */
const char *file_failure(void);

/* A symbolic link stays one, and the file that it names is replaced. */
bool file_replace(const char *path, struct bytes content);

/* Leaves a file that exists already as it is, and counts that as success. */
bool file_create(const char *path, struct bytes content);
