#include "tests/bench/daemon.h"

#include <arpa/inet.h>
#include <err.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "common/sys/files.h"
#include "common/sys/system.h"

/* Neighbors hold different keys, so their games are rated, and no key runs out of names. */
enum { KEYS = 128 };

enum { FOLDERS_OPEN = 4 };

static SSL_CTX *key_for(int player)
{
    static SSL_CTX *keys[KEYS];
    SSL_CTX **tls = &keys[player % KEYS];
    if (!*tls) {
        *tls = allocated(tls_new(TLS_CLIENT, NULL));
        if (!SSL_CTX_set1_groups_list(*tls, "X25519"))
            errx(EXIT_FAILURE, "OpenSSL has no X25519");
    }
    return *tls;
}

/* The number after a label, in the first line that has it. The file is left open. */
static long number_after(const char *label, FILE *file)
{
    char line[256];
    while (file && fgets(line, sizeof line, file)) {
        const char *found = strstr(line, label);
        if (found)
            return strtol(found + strlen(label), NULL, 10);
    }
    errx(EXIT_FAILURE, "the server has gone, or did not start: nothing says '%s'", label);
}

static char *make_folder(void)
{
    /* Not /tmp, which is often in memory. */
    const char *parent = getenv("TMPDIR");
    char *folder = xformat("%s/naval-bench.XXXXXX", parent && *parent ? parent : "/var/tmp");
    if (!mkdtemp(folder))
        err(EXIT_FAILURE, "cannot make %s", folder);
    return folder;
}

_Noreturn static void become(const struct daemon *daemon)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (daemon->kind == RELAY) {
        execl("/proc/self/exe", "bench", "relay", NULL);
    } else {
        const char *navald = beside_program((const char *[]){"navald", NULL});
        if (navald && freopen(xformat("%s/log", daemon->folder), "a", stderr))
            execl(navald, "navald", "--listen", "127.0.0.1", "--port", "0", "--no-announce",
                  "--state", daemon->folder, "--rate", "0", "--max-per-address", "0", "--operator",
                  tls_own_fingerprint(key_for(0)).text, NULL);
    }
    warn("cannot start the server");
    _exit(EXIT_FAILURE);
}

void daemon_start(struct daemon *daemon)
{
    if (!daemon->folder)
        daemon->folder = make_folder();
    key_for(0); /* now, so that the child names the same one */
    int output[2];
    if (pipe2(output, O_CLOEXEC) != 0)
        err(EXIT_FAILURE, "pipe");
    pid_t pid = fork();
    if (pid < 0)
        err(EXIT_FAILURE, "fork");
    if (pid == 0) {
        dup2(output[1], STDOUT_FILENO);
        become(daemon);
    }

    daemon->pid = pid;
    close(output[1]);
    FILE *banner = allocated(fdopen(output[0], "r"));
    daemon->port = (int)number_after("listening on port", banner);
    fclose(banner);
}

struct channel *daemon_connect(const struct daemon *daemon, struct event_base *base, int player,
                               const struct channel_calls *calls, void *owner)
{
    struct sockaddr_in address = {AF_INET, htons((uint16_t)daemon->port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof address) != 0)
        err(EXIT_FAILURE, "player %d cannot connect", player);
    return channel_new(base, fd, key_for(player), TLS_CLIENT, calls, owner);
}

static int end_with(struct daemon *daemon, int signal)
{
    int status = 0;
    if (daemon->pid > 0 && kill(daemon->pid, signal) == 0)
        waitpid(daemon->pid, &status, 0);
    daemon->pid = 0;
    return status;
}

void daemon_stop(struct daemon *daemon)
{
    if (end_with(daemon, SIGTERM) != 0 && daemon->kind == NAVALD)
        errx(EXIT_FAILURE, "navald did not stop cleanly");
}

static int remove_entry(const char *path, UNUSED const struct stat *status, UNUSED int kind,
                        UNUSED struct FTW *place)
{
    return remove(path);
}

void daemon_discard(struct daemon *daemon)
{
    end_with(daemon, SIGKILL);
    if (!daemon->folder)
        return;

    nftw(daemon->folder, remove_entry, FOLDERS_OPEN, FTW_DEPTH | FTW_PHYS);
    free(daemon->folder);
    daemon->folder = NULL;
}

double daemon_cpu_microseconds(const struct daemon *daemon)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(daemon->pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        errx(EXIT_FAILURE, "the server has gone");
    return (double)used.tv_sec * SECOND + (double)used.tv_nsec / 1000;
}

/* Adds up one figure from the process's files in /proc that match a pattern. */
static double total(const struct daemon *daemon, const char *files, const char *label)
{
    glob_t found;
    char *pattern = xformat("/proc/%d/%s", (int)daemon->pid, files);
    if (glob(pattern, 0, NULL, &found) != 0)
        errx(EXIT_FAILURE, "cannot read %s", pattern);

    long sum = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *file = fopen(found.gl_pathv[i], "re");
        sum += number_after(label, file);
        fclose(file);
    }
    globfree(&found);
    free(pattern);
    return (double)sum;
}

double daemon_resident_kib(const struct daemon *daemon)
{
    return total(daemon, "smaps_rollup", "Rss:");
}

double daemon_wakeups(const struct daemon *daemon)
{
    return total(daemon, "task/*/status", "voluntary_ctxt_switches:");
}
