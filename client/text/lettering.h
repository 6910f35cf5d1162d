/* Capitals five dots high, for names that are read from across a room. They go on art.h's dots. */
#pragma once

#include "client/text/art.h"

enum { LETTERING_HEIGHT = 5 };

/* In dots. 0 if the text has a character with no such capital, accents aside. */
int lettering_width(int scale, const char *text);

/* From the top left of `room`, a box of dots; what does not fit is cut. Returns the width. */
int lettering_draw(struct canvas *canvas, struct box room, int scale, tint color, const char *text);
