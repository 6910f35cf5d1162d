#include "common/sys/system.h"

#include <err.h>
#include <openssl/rand.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>

void *allocated(void *memory)
{
    if (!memory)
        errx(EXIT_FAILURE, "out of memory");
    return memory;
}

void *xalloc(size_t size)
{
    return allocated(calloc(1, size));
}

char *xformat(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return allocated(length < 0 ? NULL : text);
}

int64_t clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * SECOND + now.tv_nsec / 1000;
}

struct event *timer_new(struct event_base *base, event_callback_fn call, void *owner)
{
    return allocated(evtimer_new(base, call, owner));
}

void timer_start(struct event *timer, int64_t delay)
{
    delay = MAX(delay, 0);
    /* Or it would count from before whatever slow work this callback has done, such as scrypt. */
    event_base_update_cache_time(event_get_base(timer));
    event_add(timer, &(struct timeval){delay / SECOND, delay % SECOND});
}

void timer_free(struct event *timer)
{
    if (timer)
        event_free(timer);
}

int socket_open(int family)
{
    int fd = socket(family, SOCK_STREAM, 0);
    if (fd >= 0)
        evutil_make_socket_closeonexec(fd);
    return fd;
}

bool socket_pair(int pair[2])
{
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, pair) != 0)
        return false;
    evutil_make_socket_closeonexec(pair[0]);
    evutil_make_socket_closeonexec(pair[1]);
    return true;
}

void socket_set(int fd, int level, int option, int value)
{
    setsockopt(fd, level, option, &value, sizeof value);
}

/* A descriptor travels beside one byte. */
struct parcel {
    char byte;
    struct iovec data;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
};

static struct msghdr wrap(struct parcel *parcel)
{
    *parcel = (struct parcel){.data = {&parcel->byte, 1}};
    return (struct msghdr){.msg_iov = &parcel->data,
                           .msg_iovlen = 1,
                           .msg_control = parcel->control,
                           .msg_controllen = sizeof parcel->control};
}

bool socket_pass(int over, int fd)
{
    struct parcel parcel;
    struct msghdr message = wrap(&parcel);
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof fd), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &fd, sizeof fd);
    return sendmsg(over, &message, 0) == 1;
}

bool socket_receive(int over, int *fd)
{
    struct parcel parcel;
    struct msghdr message = wrap(&parcel);
    *fd = -1;
    if (recvmsg(over, &message, 0) != 1)
        return false;
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (header && header->cmsg_type == SCM_RIGHTS && header->cmsg_len == CMSG_LEN(sizeof *fd))
        memcpy(fd, CMSG_DATA(header), sizeof *fd);
    return true;
}

void random_fill(void *data, size_t size)
{
    if (RAND_bytes(data, (int)size) != 1)
        errx(EXIT_FAILURE, "the system gives no random numbers");
}

uint64_t random_seed(void)
{
    uint64_t seed;
    random_fill(&seed, sizeof seed);
    return seed;
}
