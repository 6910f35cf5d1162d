/* The cursor on the picture. Pointing is only another way to type a command. */
#pragma once

#include "client/term/keys.h"
#include "client/text/canvas.h"

struct pointer {
    int stage; /* of the picture that it was last on */
    int focus;
    bool aiming;
};

/* Fits the cursor to a new picture. True if that moved it, so the picture must be drawn again. */
bool pointer_settle(struct pointer *pointer, const struct canvas *canvas);

/*
 * False leaves the key to the line editor. `idle` is whether the line is empty. `command` gets
 * what the key types, or is left alone.
 */
bool pointer_take(struct pointer *pointer, const struct canvas *canvas, struct key key, bool idle,
                  const char **command);
