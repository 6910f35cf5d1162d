/* The terminal itself: what it can do, every escape sequence, and leaving it as it was found. */
#pragma once

#include "client/text/phrase.h"

struct term {
    bool present; /* standard output is one */
    bool ansi;    /* it has styles, a cursor that can be moved and a scroll region */
    bool color;
    int rows, columns;
};

enum mouse { MOUSE_OFF, MOUSE_CLICKS, MOUSE_MOTION };

/* Also sees to it that a crash or an exit restores the terminal. */
struct term term_open(void);
void term_measure(struct term *term);

/* Turns off every mode that was turned on. Readline restores the line discipline itself. */
void term_restore(const struct term *term);

void term_echo(bool on);

/* Output waits in the buffer until this, so that the screen changes in one piece. */
void term_flush(void);

/*
 * Writes rows `from` up to `to` of a line broken to `width`, each with its newline, and returns how
 * many rows the line has.
 */
int term_write_line(const struct term *term, const char *line, int width, int from, int to);

/* The rest are for an ANSI terminal. Rows count from 0. */

/* Hides the cursor until term_flush, so that a slow terminal does not show it darting about. */
void term_start_drawing(void);

/* Pushes what the shell left on the screen into the scrollback. */
void term_make_room(const struct term *term);
void term_home(void);
void term_erase_below(void);

/* Keeps the rows above `first` from scrolling; 0 lets all scroll. The cursor stays. */
void term_scroll_from(const struct term *term, int first);

/* Replaces one row, and puts the cursor back. */
void term_replace_row(const struct term *term, int row, const char *line);
void term_mouse(enum mouse mouse);
