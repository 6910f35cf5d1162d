#include "client/term/backlog.h"

#include <stdlib.h>

#include "common/sys/system.h"

void backlog_add(struct backlog *backlog, const char *line)
{
    free(backlog->lines[backlog->next]);
    backlog->lines[backlog->next] = xformat("%s", line);
    backlog->next = (backlog->next + 1) % BACKLOG_LINES;
    backlog->count = MIN(backlog->count + 1, BACKLOG_LINES);
}

void backlog_clear(struct backlog *backlog)
{
    for (int i = 0; i < BACKLOG_LINES; i++)
        free(backlog->lines[i]);
    *backlog = (struct backlog){0};
}

/* Age 1 is the newest. */
static const char *line_aged(const struct backlog *backlog, int age)
{
    return backlog->lines[(backlog->next - age + BACKLOG_LINES) % BACKLOG_LINES];
}

int backlog_write(const struct backlog *backlog, const struct term *term, int width, int rows,
                  int back)
{
    int age = 0, total = 0;
    while (age < backlog->count && total < rows + back)
        total += term_write_line(term, line_aged(backlog, ++age), width, 0, 0);
    back = MAX(0, MIN(back, total - rows));

    for (int from = total - back - rows, to = total - back; age > 0; age--) {
        int height = term_write_line(term, line_aged(backlog, age), width, from, to);
        from -= height;
        to -= height;
    }
    return back;
}
