#include "tests/bench/rig.h"

#include <assert.h>
#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/sys/system.h"

/* Both ends are the same program, so a function's address means the same to each. */
struct order {
    probe *measure; /* NULL to stop */
    int64_t size;
};

static struct stage own_stage;

struct crowd *stage_admit(struct stage *stage, struct plan plan)
{
    assert(stage->crowd_count < CROWDS_MOST);
    return stage->crowds[stage->crowd_count++] = crowd_new(stage->base, &stage->daemon, plan);
}

void stage_dismiss(struct stage *stage)
{
    crowd_free(stage->crowds[--stage->crowd_count]);
}

static void raise_flag(UNUSED int fd, UNUSED short what, void *flag)
{
    *(bool *)flag = true;
}

static void await_event(struct stage *stage, int fd, short what, const struct timeval *timeout)
{
    bool happened = false;
    event_base_once(stage->base, fd, what, raise_flag, &happened, timeout);
    while (!happened) /* NOLINT(bugprone-infinite-loop) */
        event_base_loop(stage->base, EVLOOP_ONCE);
}

void stage_rest(struct stage *stage, int64_t time)
{
    await_event(stage, -1, EV_TIMEOUT, &(struct timeval){time / SECOND, time % SECOND});
}

static void clear_stage(void)
{
    daemon_discard(&own_stage.daemon);
}

_Noreturn static void serve(struct stage *stage, int socket, struct plan plan)
{
    /* After an interrupt, it is the socket's closing that makes this process clear up and go. */
    signal(SIGINT, SIG_IGN);
    atexit(clear_stage);
    stage->base = allocated(event_base_new());
    if (stage->daemon.kind != VISITED)
        daemon_start(&stage->daemon);
    stage_admit(stage, plan);

    for (double figure = 0; write(socket, &figure, sizeof figure) == sizeof figure;) {
        struct order order;
        await_event(stage, socket, EV_READ, NULL);
        if (read(socket, &order, sizeof order) != sizeof order || !order.measure)
            break;
        figure = order.measure(stage, (int)order.size);
    }
    while (stage->crowd_count > 0)
        stage_dismiss(stage);
    daemon_stop(&stage->daemon);
    exit(EXIT_SUCCESS);
}

/* A rig that fails has said why. */
double rig_result(const struct rig *rig)
{
    double figure;
    if (read(rig->socket, &figure, sizeof figure) != sizeof figure)
        errx(EXIT_FAILURE, "a measurement failed");
    return figure;
}

static void send_order(const struct rig *rig, struct order order)
{
    if (write(rig->socket, &order, sizeof order) != sizeof order)
        errx(EXIT_FAILURE, "a measurement failed");
}

static struct rig start(struct daemon daemon, struct plan plan)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        err(EXIT_FAILURE, "socketpair");
    fflush(stdout);
    struct rig rig = {fork(), ends[0]};
    if (rig.pid < 0)
        err(EXIT_FAILURE, "fork");
    if (rig.pid == 0) {
        close(ends[0]);
        own_stage.daemon = daemon;
        serve(&own_stage, ends[1], plan);
    }
    close(ends[1]);
    rig_result(&rig);
    return rig;
}

struct rig rig_start(enum daemon_kind kind, struct plan plan)
{
    return start((struct daemon){.kind = kind}, plan);
}

static double port_of(struct stage *stage, UNUSED int size)
{
    return stage->daemon.port;
}

struct rig rig_visit(const struct rig *host, struct plan plan)
{
    return start((struct daemon){VISITED, .port = (int)rig_run(host, port_of, 0)}, plan);
}

void rig_begin(const struct rig *rig, probe *measure, int size)
{
    send_order(rig, (struct order){measure, size});
}

double rig_run(const struct rig *rig, probe *measure, int size)
{
    rig_begin(rig, measure, size);
    return rig_result(rig);
}

void rig_stop(const struct rig *rig)
{
    int status;
    send_order(rig, (struct order){0});
    close(rig->socket);
    if (waitpid(rig->pid, &status, 0) < 0 || status != 0)
        errx(EXIT_FAILURE, "a measurement failed as it ended");
}
