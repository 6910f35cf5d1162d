/* GNU readline on the event loop. It has one line and one terminal, so there is one editor. */
#pragma once

#include <event2/event.h>

#include "client/term/keys.h"
#include "client/term/typist.h"

enum { HISTORY_LINES = 500 };

struct editor_calls {
    /* Sees each key first, and returns true to keep it. `idle` is whether the line is empty. */
    bool (*key)(void *owner, struct key key, bool idle);
    void (*line)(void *owner, const char *text); /* NULL for the end of input */
    void (*complete)(void *owner, const char *line, struct completions *completions);
    void (*say)(void *owner, const char *text);
};

/* With no history file the account is shared with strangers, and no key reaches any file of its. */
void editor_open(struct event_base *base, const char *prompt, const char *history,
                 const struct editor_calls *calls, void *owner);
void editor_close(void);

/* Nothing else may be written while the line shows. Each does nothing the second time. */
void editor_hide(void);
void editor_show(void);

/* The screen has been measured, and is about to be written over: the line no longer shows. */
void editor_forget_screen(int rows, int columns);

/* At least as many as the line takes on a screen this wide. */
int editor_rows(int columns);

/* Round a suspension. */
void editor_pause(void);
void editor_resume(void);

/* Puts text in the line, if that is empty. Unless it ends in a space, and so is to be finished,
 * any key but Enter drops it. */
void editor_offer(const char *text);

/* Drops what is typed, and any search. */
void editor_discard(void);

/* A secret neither shows nor enters the history. */
void editor_keep_secret(bool secret);
