#include "client/match/match.h"

#include <err.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "client/match/tally.h"
#include "client/show/present.h"
#include "common/sys/files.h"
#include "common/sys/platform.h"
#include "common/sys/system.h"

enum { REFEREES_MOST = 256, PROGRESS_INTERVAL = SECOND / 10 };

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

/* The referees stop when this is closed, as it is even if this process is killed. */
static volatile sig_atomic_t lifeline = -1, caught;

static void stop_referees(int number)
{
    int fd = lifeline;
    lifeline = -1;
    if (fd >= 0)
        close(fd);
    caught = number ? number : caught;
}

static void open_pipe(int ends[2])
{
    if (pipe(ends) != 0)
        err(EXIT_FAILURE, "pipe");
    evutil_make_socket_closeonexec(ends[0]);
    evutil_make_socket_closeonexec(ends[1]);
}

static _Noreturn void work(const struct match_plan *plan, atomic_int *next, int verdicts, int line)
{
    struct referee *referee = referee_new(plan, verdicts, line);
    for (int number; (number = atomic_fetch_add(next, 1)) < plan_batches(plan);) {
        struct batch batch = plan_batch(plan, number);
        if (!referee_play(referee, &batch))
            break;
    }
    referee_free(referee);
    exit(EXIT_SUCCESS);
}

struct crew {
    int count, verdicts;
    pid_t referees[REFEREES_MOST];
};

/* Signals stay blocked in a referee, which must live to clear up after its bots. */
static void start_crew(struct crew *crew, const struct match_plan *plan)
{
    atomic_int *next =
        mmap(NULL, sizeof *next, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    allocated(next == MAP_FAILED ? NULL : next);
    int verdicts[2], line[2];
    open_pipe(verdicts);
    open_pipe(line);

    sigset_t blocked, before;
    sigemptyset(&blocked);
    for (int i = 0; i < COUNT(SIGNALS); i++)
        sigaddset(&blocked, SIGNALS[i]);
    sigprocmask(SIG_BLOCK, &blocked, &before);
    signal(SIGCHLD, SIG_DFL);

    int wanted = MIN(MIN(platform_cores(), REFEREES_MOST), plan_batches(plan));
    for (pid_t pid; crew->count < wanted && (pid = fork()) >= 0;
         crew->referees[crew->count++] = pid) {
        if (pid == 0) {
            close(verdicts[0]);
            close(line[1]);
            work(plan, next, verdicts[1], line[0]);
        }
    }
    if (crew->count == 0)
        err(EXIT_FAILURE, "fork");
    close(verdicts[1]);
    close(line[0]);
    munmap(next, sizeof *next);
    crew->verdicts = verdicts[0];
    lifeline = line[1];

    for (int i = 0; i < COUNT(SIGNALS); i++)
        if (signal(SIGNALS[i], stop_referees) == SIG_IGN && SIGNALS[i] == SIGHUP)
            signal(SIGHUP, SIG_IGN); /* under nohup */
    sigprocmask(SIG_SETMASK, &before, NULL);
}

/* Over the line before, whose width it takes and returns. */
static int show_progress(const char *text, int covered)
{
    fprintf(stderr, "\r%*s\r%s", covered, "", text);
    return phrase_width(text);
}

static void collect(const struct crew *crew, const struct options *options, struct tally *tally,
                    struct phrase *failure)
{
    bool watched = isatty(STDERR_FILENO) && !options->json && !options->plain;
    int width = 0;
    struct verdict verdict;
    for (int64_t due = 0;;) {
        if (watched && clock_now() >= due) {
            due = tally->played ? clock_now() + PROGRESS_INTERVAL : 0;
            width = show_progress(phrase_of(_("%d of %d games played. Ctrl-C stops."),
                                            tally->played, plan_games(&options->match))
                                      .text,
                                  width);
        }
        if (read(crew->verdicts, &verdict, sizeof verdict) != sizeof verdict)
            break;
        if (verdict.fault != FAULT_FATAL) {
            tally_add(tally, &verdict);
        } else if (!failure->length) {
            phrase_add(failure, "%s", verdict.why);
            stop_referees(0);
        }
    }
    if (watched)
        show_progress("", width + (int)strlen("^C"));
}

static int fail(const struct options *options, const char *why)
{
    if (options->json)
        json_presenter.farewell(&(struct show){0}, ERR_CANNOT_START, why);
    complain(why);
    return EXIT_FAILURE;
}

int match_run(const struct options *options)
{
    const struct match_plan *plan = &options->match;
    if (plan->log && !folder_make(plan->log))
        return fail(
            options,
            phrase_of(_("Cannot write the log in %s (%s)."), plan->log, strerror(errno)).text);

    static struct tally tally;
    struct crew crew = {0};
    struct phrase failure = {0};
    start_crew(&crew, plan);
    collect(&crew, options, &tally, &failure);
    for (int i = 0; i < crew.count; i++)
        waitpid(crew.referees[i], NULL, 0);
    if (failure.length)
        return fail(options, failure.text);

    tally_print(&tally, options);
    if (fflush(stdout) == EOF)
        err(EXIT_FAILURE, "standard output");
    if (caught) {
        signal(caught, SIG_DFL);
        raise(caught);
    }
    if (tally.played == plan_games(plan))
        return EXIT_SUCCESS;
    complain(_("Some games were not played, because a process of the match was killed."));
    return EXIT_FAILURE;
}
