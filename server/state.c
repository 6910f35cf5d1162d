#include "server/state.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/sys/files.h"
#include "common/sys/system.h"
#include "server/base/log.h"
#include "server/store/store.h"

char *state_path(const char *chosen)
{
    const char *path = chosen ? chosen : getenv("STATE_DIRECTORY");
    return path && *path ? xformat("%s", path) : state_folder("navald");
}

struct state_files state_files_in(const char *folder)
{
    return (struct state_files){folder, xformat("%s/key.pem", folder),
                                xformat("%s/navald.db", folder)};
}

void state_files_free(struct state_files *files)
{
    free(files->key);
    free(files->database);
}

bool state_key_is_unusable(const char *path)
{
    return log_failure("%s holds no usable key; restore it from a backup, or move it away to "
                       "make a new one, which every player will be warned of",
                       path);
}

static void unlock(struct state *state)
{
    while (state->lock_count > 0)
        close(state->locks[--state->lock_count]);
}

/* Only a file's lock holds between machines that share a home. Release 1.0 locks the folder. */
static int lock(struct state *state, const char *folder)
{
    char *path = xformat("%s/lock", folder);
    int on_file = file_lock(path), error = on_file < 0 ? errno : 0;
    free(path);
    if (error)
        return error;

    state->locks[state->lock_count++] = on_file;
    int on_folder = folder_lock(folder, false);
    if (on_folder >= 0) {
        state->locks[state->lock_count++] = on_folder;
    } else if (errno == EWOULDBLOCK) {
        unlock(state);
        return EWOULDBLOCK;
    }
    return 0;
}

static bool load(struct state *state, const char *key, const char *database)
{
    state->tls = tls_new(TLS_SERVER, key);
    if (!state->tls && errno == EBADMSG)
        return state_key_is_unusable(key);
    if (!state->tls)
        return log_failure("cannot use the key %s (%s); check its permissions and the free space",
                           key, strerror(errno));
    state->store = store_open(database);
    return state->store != NULL;
}

static bool load_folder(struct state *state, const char *folder)
{
    struct state_files files = state_files_in(folder);
    bool had_key = access(files.key, F_OK) == 0, had_database = access(files.database, F_OK) == 0;
    bool loaded = load(state, files.key, files.database);
    if (loaded && !had_key && had_database)
        log_trouble("%s was missing; players will be warned of the new one", files.key);
    if (loaded && !had_database)
        log_event("a new database begins in %s", folder);
    state_files_free(&files);
    return loaded;
}

bool state_open(struct state *state, const char *folder, bool or_unsaved)
{
    if (!folder_make(folder))
        return log_failure("cannot use the state folder %s (%s); make it writable, or choose "
                           "another with --state",
                           folder, strerror(errno));
    int error = lock(state, folder);
    if (!error)
        return load_folder(state, folder);
    if (or_unsaved)
        return load(state, NULL, NULL);
    if (error == EWOULDBLOCK)
        return log_failure("another navald is using %s; stop it, or choose another folder with "
                           "--state",
                           folder);
    return log_failure("cannot lock the state folder %s (%s); choose one on a local disk with "
                       "--state",
                       folder, strerror(error));
}

bool state_close(struct state *state)
{
    bool whole = store_close(state->store);
    SSL_CTX_free(state->tls);
    unlock(state);
    return whole;
}
