/* The latest messages, kept so that the screen can be painted again at any size. */
#pragma once

#include "client/text/canvas.h"

enum { BACKLOG_LINES = 400 };

/* A zeroed backlog is empty. */
struct backlog {
    char *lines[BACKLOG_LINES];
    int next, count;
};

void backlog_add(struct backlog *backlog, const char *line);
void backlog_clear(struct backlog *backlog);

/* Age 1 is the newest. */
const char *backlog_line(const struct backlog *backlog, int age);

/* The rows that the newest `lines` take at this width. */
int backlog_rows(const struct backlog *backlog, int lines, int width);

/* Fills a box from the bottom, ending `back` rows before the last, or as far back as there are any.
 * Returns how far back that was. */
int backlog_draw(const struct backlog *backlog, struct canvas *canvas, struct box box, int back);
