/* Brings an ANSI terminal up to date with a canvas, sending only what has changed. */
#pragma once

#include "client/term/term.h"
#include "client/text/canvas.h"

/* `shown` is what the terminal has; its rows from `known` on may have been written over. The cursor
 * stays where it is. */
void paint_changes(const struct term *term, const struct canvas *canvas, const struct canvas *shown,
                   int known);
