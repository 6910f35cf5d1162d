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

/* Turns off every mode that was turned on. */
void term_restore(const struct term *term);

/* The line discipline that readline starts from, or that lines are read in without it. */
void term_set_modes(bool echo);

/* Output waits in the buffer until this, so that the screen changes in one piece. */
void term_flush(void);

/* Writes a line of a phrase, broken to `width`. */
void term_write_line(const struct term *term, const char *line, int width);

/* The rest are for an ANSI terminal. Rows count from 0. */

/* Hides the cursor until term_flush, so that a slow terminal does not show it darting about. */
void term_start_drawing(void);

/* Changes to the second screen, until term_restore. */
void term_take_screen(const struct term *term);

/*
 * Prints a mark that some terminals make two columns wide, and asks where that left the cursor.
 * term_take_answer tells the answer from F3, which sends the like. term_await_answer is for before
 * leaving: an answer that came later would be typed into the shell.
 */
void term_ask_width(void);
bool term_take_answer(void);
void term_await_answer(void);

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
