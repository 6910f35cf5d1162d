/* What screen.c, which shows, and screen_keys.c, which listens, have in common. */
#pragma once

#include "client/term/screen.h"
#include "client/term/term.h"

struct screen {
    struct screen_wishes wishes;
    struct term term;
    bool takes_keys, secret;
    const struct typist *typist;
    void *owner;

    struct window window;
    int fresh_lines;     /* said since a line was last typed */
    struct canvas shown; /* what the terminal has */
    int rows_known;      /* of that, from the top; readline may have scrolled the rest */
    enum mouse mouse;
    int frame, frames;

    struct event *update, *next_frame, *resize, *suspend, *wake;
};

/* The terminal's second screen is ours, and the shell's is left as it was. */
static inline bool has_window(const struct screen *screen)
{
    return screen->takes_keys && screen->term.ansi;
}

/* Lays out the window's canvas, and writes nothing. */
void screen_draw(struct screen *screen);

/* Nothing that the terminal shows can be trusted any more; or just the prompt's rows. */
void screen_damage(struct screen *screen);
void screen_lose_prompt(struct screen *screen);

/* 0 ends an animation. */
void screen_show_frame(struct screen *screen, int frame);
