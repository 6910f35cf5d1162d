/* The terminal itself: what it can do, every escape sequence, and leaving it as it was found. */
#pragma once

#include "client/text/phrase.h"

struct term {
    bool present;            /* standard output is one */
    bool ansi;               /* it has styles, a cursor that can be moved and a scroll region */
    bool color, many_colors; /* 8 at least, and 256 */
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

/* Writes a line of a phrase, broken to `width`. */
void term_write_line(const struct term *term, const char *line, int width);

/* The rest are for an ANSI terminal. Rows count from 0. */

/* Hides the cursor until term_flush, so that a slow terminal does not show it darting about. */
void term_start_drawing(void);

/* Changes to the second screen, until term_restore. */
void term_take_screen(const struct term *term);

/* Keeps the rows above `first` from scrolling. The cursor may go anywhere. */
void term_scroll_from(const struct term *term, int first);

void term_move(int row, int column);
void term_save_cursor(void); /* starts drawing too */
void term_restore_cursor(void);
void term_erase_below(void);
void term_erase_rest_of_row(void);
void term_set_style(const struct term *term, enum style style);
void term_set_tints(int ink, int ground); /* 0 leaves one as it is */
void term_put(const char *text);
void term_mouse(enum mouse mouse);
