#include "common/sys/platform.h"

#include <limits.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <pthread/qos.h>
#include <sys/sysctl.h>
#else
#include <sched.h>
#include <sys/prctl.h>
#endif

#include "common/sys/system.h"

char *platform_program(void)
{
#ifdef __APPLE__
    char path[PATH_MAX];
    return _NSGetExecutablePath(path, &(uint32_t){sizeof path}) == 0 ? realpath(path, NULL) : NULL;
#else
    return realpath("/proc/self/exe", NULL);
#endif
}

struct uptime platform_uptime(void)
{
    static struct uptime uptime; /* no process sees two boots */
    struct timespec now = {0};
#ifdef __APPLE__
    sysctlbyname("kern.bootsessionuuid", uptime.boot, &(size_t){sizeof uptime.boot - 1}, NULL, 0);
    clock_gettime(CLOCK_MONOTONIC, &now);
#else
    FILE *file = *uptime.boot ? NULL : fopen("/proc/sys/kernel/random/boot_id", "re");
    if (file) {
        if (fscanf(file, "%39s", uptime.boot) != 1)
            *uptime.boot = '\0';
        fclose(file);
    }
    clock_gettime(CLOCK_BOOTTIME, &now);
#endif
    uptime.seconds = now.tv_sec;
    return uptime;
}

void platform_lower_thread(void)
{
#ifdef __APPLE__
    pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0);
#else
    /* Linux keeps a priority for each thread. */
    enum { NICER = 10 };
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICER);
#endif
}

int platform_cores(void)
{
#ifndef __APPLE__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

void platform_adopt_orphans(void)
{
#ifndef __APPLE__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

void platform_kill_children(void)
{
#ifndef __APPLE__
    for (bool killed = true; killed;) {
        FILE *children = fopen("/proc/thread-self/children", "re");
        if (!children)
            return;
        killed = false;
        for (char word[16]; fscanf(children, "%15s", word) == 1;) {
            pid_t child = (pid_t)strtol(word, NULL, 10);
            killed |= kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child;
        }
        fclose(children);
    }
#endif
}

/* The limit is needed too, since keepalive alone waits while anything is unacknowledged. */
void platform_watch_link(int fd, int idle_seconds, int probe_seconds, int limit_seconds)
{
    socket_set(fd, SOL_SOCKET, SO_KEEPALIVE, 1);
    socket_set(fd, IPPROTO_TCP, TCP_KEEPINTVL, probe_seconds);
#ifdef __APPLE__
    socket_set(fd, IPPROTO_TCP, TCP_KEEPALIVE, idle_seconds);
    socket_set(fd, IPPROTO_TCP, TCP_KEEPCNT, (limit_seconds - idle_seconds) / probe_seconds);
    socket_set(fd, IPPROTO_TCP, TCP_RXT_CONNDROPTIME, limit_seconds);
#else
    socket_set(fd, IPPROTO_TCP, TCP_KEEPIDLE, idle_seconds);
    socket_set(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, limit_seconds * (SECOND / MILLISECOND));
#endif
}

struct event_base *platform_base_for_any_input(void)
{
    struct event_config *config = allocated(event_config_new());
    event_config_require_features(config, EV_FEATURE_FDS);
#ifdef __APPLE__
    /* Neither works there on a device, which leaves select. */
    event_config_avoid_method(config, "kqueue");
    event_config_avoid_method(config, "poll");
#endif
    struct event_base *base = allocated(event_base_new_with_config(config));
    event_config_free(config);
    return base;
}

#if defined __APPLE__
struct diversion {
    stream_writer *writer;
    void *owner;
};

static int write_diverted(void *data, const char *bytes, int size)
{
    const struct diversion *diversion = data;
    return (int)diversion->writer(diversion->owner, bytes, size);
}

void platform_divert(FILE *stream, stream_writer *writer, void *owner)
{
    struct diversion *diversion = xalloc(sizeof *diversion);
    *diversion = (struct diversion){writer, owner};
    *(stream == stdout ? &stdout : &stderr) = allocated(fwopen(diversion, write_diverted));
}
#elif defined __GLIBC__
void platform_divert(FILE *stream, stream_writer *writer, void *owner)
{
    *(stream == stdout ? &stdout : &stderr) =
        allocated(fopencookie(owner, "w", (cookie_io_functions_t){.write = writer}));
}
#else
/* musl's streams cannot be replaced, and need not be: all of its locales are UTF-8 or ASCII. */
void platform_divert(UNUSED FILE *stream, UNUSED stream_writer *writer, UNUSED void *owner)
{
}
#endif
