#include "tests/arena/trial.h"

#include <err.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "common/sys/system.h"

enum { BUCKETS_PER_DOUBLING = 6 };

struct crew {
    const char *title; /* NULL for no progress line */
    int count;
    atomic_int next;
    trial_job *job;
    void *context;
};

struct figure {
    struct plan plan;
    trial_game *game;
    const void *context;
    struct stopwatch stopwatch;
    double *scores;
};

long long stopwatch_start(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

void stopwatch_stop(struct stopwatch *stopwatch, long long started)
{
    long long taken = stopwatch_start() - started;
    int bucket = (int)ceil(BUCKETS_PER_DOUBLING * log2((double)taken + 1));
    stopwatch->moves++;
    stopwatch->nanoseconds += taken;
    stopwatch->buckets[MIN(bucket, STOPWATCH_BUCKETS - 1)]++;
}

/* In milliseconds, rounded up to the end of a bucket. */
static double percentile(const struct stopwatch *stopwatch, int percent)
{
    int bucket = 0;
    for (long long seen = stopwatch->buckets[0]; 100 * seen < percent * stopwatch->moves;)
        seen += stopwatch->buckets[++bucket];
    return exp2((double)bucket / BUCKETS_PER_DOUBLING) / 1e6;
}

struct rng plan_rng(struct plan plan, int game)
{
    struct rng mixer = {plan.seed << 32 | (uint32_t)game};
    return (struct rng){rng_next(&mixer)};
}

static void *work(void *argument)
{
    struct crew *crew = argument;
    for (int number = crew->next++; number < crew->count; number = crew->next++) {
        if (crew->title && number % (crew->count / 100 + 1) == 0)
            fprintf(stderr, "\r%s: %d%%", crew->title, (int)(100LL * number / crew->count));
        crew->job(crew->context, number);
    }
    return NULL;
}

void plan_run(struct plan plan, const char *title, trial_job *job, void *context)
{
    struct crew crew = {isatty(STDERR_FILENO) ? title : NULL, plan.games, 0, job, context};
    pthread_t *threads = xalloc(plan.threads * sizeof *threads);
    for (int i = 0; i < plan.threads; i++)
        if (pthread_create(&threads[i], NULL, work, &crew))
            errx(1, "cannot start a thread");
    for (int i = 0; i < plan.threads; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    if (crew.title)
        fputs("\r\033[K", stderr);
}

static void play_one(void *context, int number)
{
    struct figure *figure = context;
    struct rng rng = plan_rng(figure->plan, number);
    figure->scores[number] = figure->game(figure->context, &rng, &figure->stopwatch);
}

void plan_report(struct plan plan, const char *title, trial_game *game, const void *context)
{
    struct figure figure = {.plan = plan, .game = game, .context = context};
    figure.scores = xalloc(plan.games * sizeof *figure.scores);
    plan_run(plan, title, play_one, &figure);

    double mean = 0, squares = 0;
    for (int i = 0; i < plan.games; i++)
        mean += figure.scores[i] / plan.games;
    for (int i = 0; i < plan.games; i++)
        squares += (figure.scores[i] - mean) * (figure.scores[i] - mean);
    free(figure.scores);

    printf("%-32s %6.2f ± %.2f   %.3f ms a move, 99%% within %.3f, all within %.3f\n", title, mean,
           sqrt(squares / MAX(plan.games - 1, 1) / plan.games),
           (double)figure.stopwatch.nanoseconds / 1e6 / (double)figure.stopwatch.moves,
           percentile(&figure.stopwatch, 99), percentile(&figure.stopwatch, 100));
    fflush(stdout);
}
