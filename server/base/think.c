#include "server/base/think.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/sys/platform.h"
#include "common/sys/system.h"

enum { WORKER_STACK = 2 << 20 };

struct think {
    int bell[2]; /* a worker writes to the second to wake the loop */
    struct event *wake;
    pthread_t workers[THINK_WORKERS_MOST];
    int worker_count;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t changed;
    struct queue soon, later, done;
    int started;
    bool stopping;
};

/* Called with the lock held. NULL when it is time to stop. */
static struct job *await_job(struct think *think, bool takes_later)
{
    while (!think->stopping) {
        if (think->soon.count > 0)
            return queue_pop(&think->soon);
        if (takes_later && think->later.count > 0)
            return queue_pop(&think->later);
        pthread_cond_wait(&think->changed, &think->lock);
    }
    return NULL;
}

static void *run_worker(void *data)
{
    struct think *think = data;
    platform_lower_thread(); /* on a busy machine, people's moves come first */

    pthread_mutex_lock(&think->lock);
    bool takes_later = ++think->started != 2; /* one is kept for moves, unless it is the only one */
    for (struct job *job; (job = await_job(think, takes_later));) {
        pthread_mutex_unlock(&think->lock);
        job->work(job);
        pthread_mutex_lock(&think->lock);
        queue_push(&think->done, &job->link);
        bool first = think->done.count == 1;
        pthread_mutex_unlock(&think->lock);
        /*
         * The loop may take this processor the moment it is woken. Were a lock held then, as it is
         * inside event_active, everyone would wait for this worker's next turn.
         */
        if (first)
            send(think->bell[1], "", 1, 0);
        pthread_mutex_lock(&think->lock);
    }
    pthread_mutex_unlock(&think->lock);
    return NULL;
}

static void on_wake(int bell, UNUSED short what, void *data)
{
    struct think *think = data;
    recv(bell, &(char){0}, 1, 0);
    pthread_mutex_lock(&think->lock);
    struct queue done = think->done;
    think->done = (struct queue){0};
    pthread_mutex_unlock(&think->lock);

    for (struct job *job; (job = queue_pop(&done)); free(job))
        job->finish(job);
}

struct think *think_new(struct event_base *base)
{
    int bell[2];
    if (!socket_pair(bell))
        return NULL;

    struct think *think = xalloc(sizeof *think);
    think->bell[0] = bell[0];
    think->bell[1] = bell[1];
    think->wake = allocated(event_new(base, bell[0], EV_READ | EV_PERSIST, on_wake, think));
    event_add(think->wake, NULL);
    pthread_mutex_init(&think->lock, NULL);
    pthread_cond_init(&think->changed, NULL);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK);
    /* Two at least, so that one can be kept for moves. */
    int cores = platform_cores(), wanted = MIN(MAX(cores, 2), THINK_WORKERS_MOST);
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

static void drop_jobs(struct queue *queue)
{
    while (queue->count > 0)
        free(queue_pop(queue));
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

    drop_jobs(&think->soon);
    drop_jobs(&think->later);
    drop_jobs(&think->done);
    event_free(think->wake);
    close(think->bell[0]);
    close(think->bell[1]);
    pthread_cond_destroy(&think->changed);
    pthread_mutex_destroy(&think->lock);
    free(think);
}

void think_soon(struct think *think, struct job *job)
{
    pthread_mutex_lock(&think->lock);
    struct queue_link *before = NULL;
    for (struct queue_link *each = think->soon.first;
         each && ((struct job *)each)->player != job->player; each = each->next)
        before = each;
    struct job *stale = queue_take_after(&think->soon, before);
    queue_push(&think->soon, &job->link);
    pthread_cond_signal(&think->changed);
    pthread_mutex_unlock(&think->lock);
    free(stale);
}

bool think_later(struct think *think, struct job *job)
{
    pthread_mutex_lock(&think->lock);
    bool room = think->later.count < THINK_QUEUE_MOST;
    if (room) {
        queue_push(&think->later, &job->link);
        pthread_cond_broadcast(&think->changed);
    }
    pthread_mutex_unlock(&think->lock);
    if (!room)
        free(job);
    return room;
}
