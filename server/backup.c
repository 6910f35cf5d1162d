#include "server/backup.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/sys/files.h"
#include "common/sys/language.h"
#include "server/base/log.h"
#include "server/state.h"
#include "server/store/store.h"

static bool is_same_folder(const char *one, const char *other)
{
    struct stat first, second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Empty if the file is missing or holds no key. */
static struct fingerprint key_in(const char *path)
{
    SSL_CTX *tls = access(path, R_OK) == 0 ? tls_new(TLS_SERVER, path) : NULL;
    struct fingerprint key = tls ? tls_own_fingerprint(tls) : (struct fingerprint){""};
    SSL_CTX_free(tls);
    return key;
}

static bool cannot_write(const char *folder)
{
    return log_failure("cannot write a backup in %s (%s); check its permissions and the free space",
                       folder, strerror(errno));
}

static bool copy_key(const struct state_files *from, const struct state_files *to)
{
    struct fingerprint ours = key_in(from->key), theirs = key_in(to->key);
    if (!*ours.text)
        return state_key_is_unusable(from->key);
    if (*theirs.text && !fingerprint_equal(&ours, &theirs))
        return log_failure("%s holds another key, which would be lost; choose another folder",
                           to->folder);

    char *pem = file_read_text(from->key, KEY_FILE_MOST);
    size_t size = pem ? strlen(pem) : 0;
    bool copied = pem && file_replace(to->key, (struct bytes){(uint8_t *)pem, size});
    OPENSSL_cleanse(pem, size);
    free(pem);
    return copied || cannot_write(to->folder);
}

static bool copy_files(const struct state_files *from, const struct state_files *to)
{
    if (access(from->key, R_OK) != 0 || access(from->database, R_OK) != 0)
        return log_failure("cannot read a server's files in %s (%s); run this as their owner, or "
                           "name their folder with --state",
                           from->folder, strerror(errno));
    if (is_same_folder(from->folder, to->folder))
        return log_failure("%s is the state folder itself; choose another folder", to->folder);
    if (!folder_make(to->folder))
        return cannot_write(to->folder);

    /* Where there are no locks, no navald can be serving either. */
    int lock = folder_lock(to->folder, false);
    if (lock < 0 && errno == EWOULDBLOCK)
        return log_failure("another navald is using %s; choose another folder", to->folder);
    bool copied = copy_key(from, to) && store_copy(from->database, to->database);
    if (lock >= 0) {
        fsync(lock);
        close(lock);
    }
    return copied;
}

bool backup_make(const char *state, const char *folder)
{
    struct state_files from = state_files_in(state), to = state_files_in(folder);
    bool made = copy_files(&from, &to);
    if (made)
        printf(_("The key and the database of %s are copied to %s\n"), state, folder);
    state_files_free(&from);
    state_files_free(&to);
    return made;
}
