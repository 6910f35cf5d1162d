#include "server/base/log.h"

#include <err.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "common/sys/language.h"
#include "common/text.h"
#include "server/base/budget.h"

enum { LINE_COST = SECOND / LOG_LINES_A_SECOND };

struct stream {
    struct budget budget;
    long dropped;
};

static bool would_block(void)
{
    return poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) == 0;
}

PRINTF(2, 0) static void write_line(struct stream *stream, const char *format, va_list arguments)
{
    if (budget_wait(&stream->budget, (int64_t)LOG_BURST * LINE_COST) || would_block()) {
        stream->dropped++;
        return;
    }
    budget_spend(&stream->budget, LINE_COST);

    char line[512], when[32];
    vsnprintf(line, sizeof line, format, arguments);
    text_scrub(line);
    strftime(when, sizeof when, "%F %T", localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    if (stream->dropped)
        fprintf(stderr, "%s %ld lines were left out\n", when, stream->dropped);
    fprintf(stderr, "%s %s\n", when, line);
    stream->dropped = 0;
}

void log_event(const char *format, ...)
{
    static struct stream events;
    va_list arguments;
    va_start(arguments, format);
    write_line(&events, format, arguments);
    va_end(arguments);
}

void log_trouble(const char *format, ...)
{
    static _Thread_local struct stream troubles;
    va_list arguments;
    va_start(arguments, format);
    write_line(&troubles, format, arguments);
    va_end(arguments);
}

bool log_failure(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vwarnx(_(format), arguments);
    va_end(arguments);
    return false;
}
