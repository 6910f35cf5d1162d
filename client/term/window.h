/* The whole of a pinned screen above the prompt: the picture, and the messages under or beside it.
 */
#pragma once

#include "client/term/backlog.h"
#include "client/term/pointer.h"

enum { WINDOW_COLUMNS_LEAST = 36, WINDOW_ROWS_LEAST = 14 }; /* for a picture */

struct picture {
    void (*draw)(const void *subject, struct canvas *canvas);
    const void *subject;
};

struct window {
    struct picture picture;
    struct backlog backlog;
    struct pointer pointer;
    int unfolded;      /* the newest lines, which may cover the picture so as to show whole */
    int scrolled_back; /* in rows */

    struct canvas canvas;
    struct box messages;
};

static inline bool window_fits(int rows, int columns)
{
    return rows >= WINDOW_ROWS_LEAST && columns >= WINDOW_COLUMNS_LEAST;
}

/* The width that messages are broken to. */
int window_text_width(int rows, int columns);

/* The setting has the terminal's size. The canvas gets all its rows but the prompt's. */
void window_draw(struct window *window, struct canvas_setting setting, int prompt_rows);
