#include "common/sys/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/sys/language.h"
#include "common/sys/platform.h"
#include "common/sys/system.h"
#include "common/text.h"

char *state_folder(const char *program)
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && *state == '/')
        return xformat("%s/%s", state, program);

    if (!home || !*home) {
        const struct passwd *account = getpwuid(getuid());
        home = account ? account->pw_dir : "";
    }
    return xformat("%s/.local/state/%s", home, program);
}

char *beside_program(const char *const *paths)
{
    char *program = platform_program(), *found = NULL;
    const char *folder = program ? dirname(program) : NULL;
    for (; folder && !found && *paths; paths++) {
        char *path = xformat("%s/%s", folder, *paths);
        if (access(path, X_OK) == 0)
            found = path;
        else
            free(path);
    }
    free(program);
    return found;
}

bool folder_make(const char *path)
{
    char *partial = xformat("%s/", path);
    bool made = true;
    for (char *slash = partial; made && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        made = mkdir(partial, 0700) == 0 || errno == EEXIST;
        *slash = '/';
    }
    /* With its final slash, a file in the folder's place gives ENOTDIR. */
    made = made && access(partial, W_OK | X_OK) == 0;
    free(partial);
    return made;
}

static int take_lock(int fd, bool wait)
{
    if (fd < 0 || flock(fd, LOCK_EX | (wait ? 0 : LOCK_NB)) == 0)
        return fd;
    close(fd);
    return -1;
}

int folder_lock(const char *path, bool wait)
{
    return take_lock(open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC), wait);
}

int file_lock(const char *path)
{
    return take_lock(open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600), false);
}

char *file_read_text(const char *path, size_t most)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    char *text = xalloc(most + 2);
    size_t size = fread(text, 1, most + 1, file), mark = strlen(BYTE_ORDER_MARK);
    int cause = ferror(file) ? errno : size > most ? EFBIG : text_is_utf8(text, size) ? 0 : EILSEQ;
    fclose(file);
    if (cause) {
        free(text);
        errno = cause;
        return NULL;
    }
    for (char *end = text; (end = strchr(end, '\r')); end++)
        *end = end[1] == '\n' ? '\r' : '\n';
    if (strncmp(text, BYTE_ORDER_MARK, mark) == 0)
        memmove(text, text + mark, size - mark + 1);
    return text;
}

const char *file_failure(void)
{
    return errno == EILSEQ ? _("it is not saved as UTF-8 text") : strerror(errno);
}

static bool write_whole(int fd, struct bytes content)
{
    for (size_t at = 0; at < content.size;) {
        ssize_t written = write(fd, content.data + at, content.size - at);
        if (written < 0)
            return false;
        at += written;
    }
    return fsync(fd) == 0;
}

/* Writes a file beside `path`, then has `install` give it that name. */
static bool write_then(int (*install)(const char *, const char *), const char *path,
                       struct bytes content)
{
    char *temporary = xformat("%s.XXXXXX", path);
    int fd = mkostemp(temporary, O_CLOEXEC);
    bool done = fd >= 0 && write_whole(fd, content) && install(temporary, path) == 0;
    int cause = errno;
    if (fd >= 0) {
        close(fd);
        unlink(temporary);
    }
    free(temporary);
    errno = cause;
    return done;
}

/* Unlike realpath, this also reaches a file that is yet to be made. */
static char *follow_links(const char *path)
{
    enum { LINKS_MOST = 16 };
    char *name = xformat("%s", path), target[PATH_MAX];
    ssize_t size;
    for (int i = 0; i < LINKS_MOST && (size = readlink(name, target, sizeof target)) > 0; i++) {
        char *next = *target == '/' ? xformat("%.*s", (int)size, target)
                                    : xformat("%s/%.*s", dirname(name), (int)size, target);
        free(name);
        name = next;
    }
    return name;
}

bool file_replace(const char *path, struct bytes content)
{
    char *name = follow_links(path);
    bool replaced = write_then(rename, name, content);
    int cause = errno;
    free(name);
    errno = cause;
    return replaced;
}

/* Only a link is sure to replace nothing, but FAT and many shared folders have none. */
static int name_if_free(const char *from, const char *to)
{
    if (link(from, to) == 0)
        return 0;
    if (access(to, F_OK) != 0)
        return rename(from, to);
    errno = EEXIST;
    return -1;
}

bool file_create(const char *path, struct bytes content)
{
    return write_then(name_if_free, path, content) || errno == EEXIST;
}
