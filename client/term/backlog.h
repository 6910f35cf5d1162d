/* The latest messages, kept so that the screen can be painted again at any size. */
#pragma once

#include "client/term/term.h"

enum { BACKLOG_LINES = 400 };

/* A zeroed backlog is empty. */
struct backlog {
    char *lines[BACKLOG_LINES];
    int next, count;
};

void backlog_add(struct backlog *backlog, const char *line);
void backlog_clear(struct backlog *backlog);

/* Writes at most `rows` rows, ending `back` rows before the last, or as far back as there are any.
 * Returns how far back that was. */
int backlog_write(const struct backlog *backlog, const struct term *term, int width, int rows,
                  int back);
