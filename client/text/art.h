/*
 * Drawing in 256 colors. A dot is half a character, the upper or the lower, and so about square. In
 * a box of dots, `row` and `height` count dots.
 */
#pragma once

#include "client/text/canvas.h"

/* Text can be read on any of the first four. */
enum {
    TINT_NIGHT = 17,
    TINT_DUSK = 18,
    TINT_FELT = 22,
    TINT_SLATE = 236,

    TINT_SEA = 25,
    TINT_SWELL = 26,
    TINT_FOAM = 117,
    TINT_BLACK = 16,
    TINT_WHITE = 231,
    TINT_GOLD = 220,
    TINT_SILVER = 252,
    TINT_BRONZE = 173,
    TINT_YELLOW = 226,
    TINT_ORANGE = 208,
    TINT_RED = 196,
    TINT_GREEN = 48,
    TINT_PINK = 213,
};

/* Black or white, whichever can be read on that ground. */
tint art_contrast(tint ground);

/* Blanks a box of characters. */
void art_fill(struct canvas *canvas, struct box box, tint ground);

/* One character, of one column. A ground of 0 keeps the one that is there. */
void art_put(struct canvas *canvas, int row, int column, const char *character, tint ink,
             tint ground);

/* Colors the text that is already in a box of characters. */
void art_ink(struct canvas *canvas, struct box box, tint ink);

/* Dots go on characters that have a ground. */
void art_dot(struct canvas *canvas, int y, int x, tint color);
void art_dots(struct canvas *canvas, struct box dots, tint color);

void art_ring(struct canvas *canvas, int y, int x, int radius, tint color);

/* Rows of digits, each a place in `tints`; anything else is clear. The last row is NULL. */
void art_sprite(struct canvas *canvas, int y, int x, int scale, const char *const *rows,
                const tint *tints);
