/* Capitals and digits that are read from across a room. They go on art.h's dots. */
#pragma once

#include "client/text/art.h"

enum face {
    FACE_SMALL, /* narrow enough for a class's names, with the accents of Spanish */
    FACE_LARGE,
    FACE_HEADING, /* the same in bold, and with a shadow where there is room */
};

struct font {
    enum face face;
    int scale;
};

/* In dots. The width is 0 if the face lacks one of the characters; an accent is only dropped. */
int lettering_height(struct font font);
int lettering_width(struct font font, const char *text);

/* The rows of characters that a line takes, with the gap under it. */
static inline int lettering_rows(struct font font)
{
    return (lettering_height(font) + font.scale) / 2;
}

/* As much of the text as fits in `room` dots, and then a full stop. */
struct phrase lettering_clipped(struct font font, const char *text, int room);

void lettering_draw(struct canvas *canvas, int y, int x, struct font font, tint color,
                    const char *text);
