#include "client/term/backlog.h"

#include <stdlib.h>
#include <string.h>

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
    for (int i = 0; i < backlog->count; i++)
        free(backlog->lines[i]);
    *backlog = (struct backlog){0};
}

const char *backlog_line(const struct backlog *backlog, int age)
{
    return backlog->lines[(backlog->next - age + BACKLOG_LINES) % BACKLOG_LINES];
}

/* Draws the rows of a line that fall in the box, if there is a canvas, and returns how many the
 * line has. Later rows are indented, so that a long chat cannot pass for a line of the program's.
 */
static int wrap(const char *line, struct canvas *canvas, struct box box, int first_row)
{
    struct pen pen = {0};
    int rows = 0;
    do {
        int indent = rows > 0 ? WRAP_INDENT : 0, row = first_row + rows++;
        size_t size = phrase_fit(line, box.width - indent);
        bool inside = row >= box.row && row < box.row + box.height;
        if (canvas)
            canvas_write(canvas, inside ? row : -1, box.column + indent, &pen, line, size);
        line += size + strspn(line + size, " ");
    } while (*line);
    return rows;
}

static int rows_of(const char *line, int width)
{
    return wrap(line, NULL, (struct box){.width = width}, 0);
}

int backlog_rows(const struct backlog *backlog, int lines, int width)
{
    int rows = 0;
    for (int age = 1; age <= MIN(lines, backlog->count); age++)
        rows += rows_of(backlog_line(backlog, age), width);
    return rows;
}

int backlog_draw(const struct backlog *backlog, struct canvas *canvas, struct box box, int back)
{
    int age = 0, total = 0;
    while (age < backlog->count && total < box.height + back)
        total += rows_of(backlog_line(backlog, ++age), box.width);
    back = MAX(0, MIN(back, total - box.height));

    for (int row = box.row + box.height + back - total; age > 0; age--)
        row += wrap(backlog_line(backlog, age), canvas, box, row);
    return back;
}
