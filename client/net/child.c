#include "client/net/child.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/sys/files.h"
#include "common/sys/platform.h"
#include "common/sys/system.h"
#include "common/text.h"

enum { CHILD_SOCKET = 3, CHILD_TETHER = 4, OWN_WORDS = 5 };

static int spawn(struct child *child, const char *program, const char *const *arguments, int socket,
                 int tether)
{
    const char *argv[OWN_WORDS + CHILD_ARGUMENTS_MOST + 1] = {"navald", "--attach", "3", "--tether",
                                                              "4"};
    for (int i = 0; i < CHILD_ARGUMENTS_MOST && arguments[i]; i++)
        argv[OWN_WORDS + i] = arguments[i];

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, child->log, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&files, socket, CHILD_SOCKET);
    posix_spawn_file_actions_adddup2(&files, tether, CHILD_TETHER);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    /* In a session of its own, Ctrl-C and Ctrl-Z do not reach it. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    int error = posix_spawn(&child->pid, program, &files, &attributes, (char **)argv, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

/* A file with no name, since nobody would read a pipe until the child had ended. */
static int open_log(void)
{
    FILE *file = tmpfile();
    if (!file)
        return open("/dev/null", O_RDWR | O_CLOEXEC);
    int log = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
    fclose(file);
    return log;
}

int child_start(struct child *child, const char *const *arguments, struct phrase *why)
{
    char *program =
        beside_program((const char *[]){"navald", "../sbin/navald", "../bin/navald", NULL});
    if (!program) {
        phrase_add(
            why,
            _("Cannot find navald: it must be beside naval, or in ../sbin or ../bin from there."));
        return -1;
    }

    int pair[2] = {-1, -1}, tether[2] = {-1, -1}, error;
    child->log = open_log();
    if (child->log < 0 || !socket_pair(pair) || !socket_pair(tether))
        error = errno;
    else
        error = spawn(child, program, arguments, pair[1], tether[1]);
    close(pair[1]);
    close(tether[1]);
    child->tether = tether[0];
    if (error) {
        phrase_add(why, _("Cannot start %s: %s."), program, strerror(error));
        close(pair[0]);
        close(tether[0]);
        close(child->log);
        child->pid = 0;
    }
    free(program);
    return error ? -1 : pair[0];
}

int child_rejoin(const struct child *child)
{
    int pair[2];
    if (!child->pid || !socket_pair(pair))
        return -1;
    bool passed = socket_pass(child->tether, pair[1]);
    close(pair[1]);
    if (!passed)
        close(pair[0]);
    return passed ? pair[0] : -1;
}

static void add_last_line(int log, struct phrase *why)
{
    char tail[1024] = "";
    off_t size = lseek(log, 0, SEEK_END);
    ssize_t length = pread(log, tail, sizeof tail - 1, MAX(0, size - (off_t)sizeof tail + 1));
    while (length > 0 && tail[length - 1] == '\n')
        tail[--length] = '\0';
    char *newline = strrchr(tail, '\n'), *line = newline ? newline + 1 : tail;
    text_scrub(line);
    phrase_add(why, "%s", line);
}

bool child_finish(struct child *child, struct phrase *why)
{
    if (!child->pid)
        return true;
    close(child->tether);
    int status = 0;
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    bool failed = WIFEXITED(status) && WEXITSTATUS(status) != 0;
    if (failed)
        add_last_line(child->log, why);
    close(child->log);
    child->pid = 0;
    return !failed;
}
