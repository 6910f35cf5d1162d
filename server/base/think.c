#include "server/base/think.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/sys/system.h"

enum { WORKER_NICENESS = 10, WORKER_STACK = 2 << 20 };

STAILQ_HEAD(queue, job);

struct think {
    int bell; /* an eventfd */
    struct event *wake;
    pthread_t workers[THINK_WORKERS_MOST];
    int worker_count;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t changed;
    struct queue soon, later, done;
    int later_count, running;
    bool stopping;
};

static struct job *pop(struct queue *queue)
{
    struct job *job = STAILQ_FIRST(queue);
    if (job)
        STAILQ_REMOVE_HEAD(queue, link);
    return job;
}

/* Called with the lock held. NULL when it is time to stop. */
static struct job *await_job(struct think *think, bool takes_later)
{
    while (!think->stopping) {
        if (!STAILQ_EMPTY(&think->soon))
            return pop(&think->soon);
        if (takes_later && think->later_count > 0) {
            think->later_count--;
            return pop(&think->later);
        }
        pthread_cond_wait(&think->changed, &think->lock);
    }
    return NULL;
}

static void *run_worker(void *data)
{
    struct think *think = data;
    /* Linux keeps a priority for each thread: on a busy machine, people's moves come first. */
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + WORKER_NICENESS);

    pthread_mutex_lock(&think->lock);
    bool takes_later = ++think->running != 2; /* one is kept for moves, unless it is the only one */
    for (struct job *job; (job = await_job(think, takes_later));) {
        pthread_mutex_unlock(&think->lock);
        job->work(job);
        pthread_mutex_lock(&think->lock);
        STAILQ_INSERT_TAIL(&think->done, job, link);
        pthread_mutex_unlock(&think->lock);
        /*
         * The loop may take this processor the moment it is woken. Were a lock held then, as it is
         * inside event_active, everyone would wait for this worker's next turn.
         */
        eventfd_write(think->bell, 1);
        pthread_mutex_lock(&think->lock);
    }
    pthread_mutex_unlock(&think->lock);
    return NULL;
}

static void on_wake(int bell, UNUSED short what, void *data)
{
    struct think *think = data;
    struct queue done = STAILQ_HEAD_INITIALIZER(done);
    eventfd_read(bell, &(eventfd_t){0});
    pthread_mutex_lock(&think->lock);
    STAILQ_CONCAT(&done, &think->done);
    pthread_mutex_unlock(&think->lock);

    for (struct job *job; (job = pop(&done)); free(job))
        job->finish(job);
}

struct think *think_new(struct event_base *base)
{
    int bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (bell < 0)
        return NULL;

    struct think *think = xalloc(sizeof *think);
    think->bell = bell;
    think->wake = allocated(event_new(base, bell, EV_READ | EV_PERSIST, on_wake, think));
    event_add(think->wake, NULL);
    pthread_mutex_init(&think->lock, NULL);
    pthread_cond_init(&think->changed, NULL);
    STAILQ_INIT(&think->soon);
    STAILQ_INIT(&think->later);
    STAILQ_INIT(&think->done);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK);
    /* Two at least, so that one can be kept for moves. */
    long cores = sysconf(_SC_NPROCESSORS_ONLN), wanted = MIN(MAX(cores, 2), THINK_WORKERS_MOST);
    int error = 0;
    while (!error && think->worker_count < wanted) {
        error =
            pthread_create(&think->workers[think->worker_count], &attributes, run_worker, think);
        think->worker_count += !error;
    }
    pthread_attr_destroy(&attributes);
    if (think->worker_count > 0)
        return think;

    think_free(think);
    errno = error;
    return NULL;
}

void think_free(struct think *think)
{
    if (!think)
        return;
    pthread_mutex_lock(&think->lock);
    think->stopping = true;
    pthread_cond_broadcast(&think->changed);
    pthread_mutex_unlock(&think->lock);
    for (int i = 0; i < think->worker_count; i++)
        pthread_join(think->workers[i], NULL);

    STAILQ_CONCAT(&think->done, &think->soon);
    STAILQ_CONCAT(&think->done, &think->later);
    for (struct job *job; (job = pop(&think->done));)
        free(job);
    event_free(think->wake);
    close(think->bell);
    pthread_cond_destroy(&think->changed);
    pthread_mutex_destroy(&think->lock);
    free(think);
}

void think_soon(struct think *think, struct job *job)
{
    pthread_mutex_lock(&think->lock);
    struct job *stale = STAILQ_FIRST(&think->soon);
    while (stale && stale->player != job->player)
        stale = STAILQ_NEXT(stale, link);
    if (stale)
        STAILQ_REMOVE(&think->soon, stale, job, link);
    STAILQ_INSERT_TAIL(&think->soon, job, link);
    pthread_cond_signal(&think->changed);
    pthread_mutex_unlock(&think->lock);
    free(stale);
}

bool think_later(struct think *think, struct job *job)
{
    pthread_mutex_lock(&think->lock);
    bool room = think->later_count < THINK_QUEUE_MOST;
    if (room) {
        STAILQ_INSERT_TAIL(&think->later, job, link);
        think->later_count++;
        pthread_cond_broadcast(&think->changed);
    }
    pthread_mutex_unlock(&think->lock);
    if (!room)
        free(job);
    return room;
}
