/* Whoever takes what is typed at the prompt. */
#pragma once

#include "common/text.h"

enum { COMPLETIONS_MOST = 128 };

struct completions {
    int count;
    char words[COMPLETIONS_MOST][NAME_SIZE];
};

struct typist {
    /* NULL for the end of input. A paste may hold several lines, and anything else. */
    void (*line)(void *owner, const char *text);
    void (*key)(void *owner, bool first); /* any key or click, and whether it begins a command */
    void (*complete)(void *owner, const char *line, struct completions *completions);
};
