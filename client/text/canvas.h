/* A picture made of characters, and the command that each part of it types when it is picked. */
#pragma once

#include "client/text/phrase.h"

enum {
    CANVAS_ROWS = 32,
    CANVAS_WIDE = 76, /* the columns that two boards need side by side */
    CANVAS_SPOTS = 128,
    COMMAND_SIZE = 48,
    NO_SPOT = -1,
};

#define SEPARATOR " · "

struct glyph {
    char text[14]; /* a character and its accents; empty for a blank */
    uint8_t style;
    bool covered; /* by the wide character to its left */
};

struct spot {
    int key; /* the same from one drawing to the next */
    int row, column, height, width;
    char command[COMMAND_SIZE];
};

/* What a drawing is told. */
struct canvas_setting {
    int width;
    bool ascii;
    bool pinned; /* so its spots can be picked */
    bool mouse;  /* by clicking, too */
    int focus;   /* the key of the spot that the cursor is or was on, or NO_SPOT */
    bool aiming; /* the cursor shows */
    int frame;   /* of an animation, from 1; otherwise 0 */
};

struct canvas {
    struct canvas_setting setting;
    int height;
    struct glyph glyphs[CANVAS_ROWS][CANVAS_WIDE];
    int spot_count;
    struct spot spots[CANVAS_SPOTS];

    /* What a drawing tells in return. */
    int stage;         /* a new one puts the cursor back as these three say */
    int home;          /* the key where it starts, or NO_SPOT for the first spot */
    bool aims_at_once; /* it shows from the start, and follows the mouse */
    bool keeps_aim;    /* it shows if it did before */
    const char *on_space, *on_left, *on_right; /* commands, or NULL */
};

void canvas_start(struct canvas *canvas, struct canvas_setting setting);

static inline bool canvas_is_wide(const struct canvas *canvas)
{
    return canvas->setting.width >= CANVAS_WIDE;
}

/*
 * Draws a phrase in at most `room` columns, and returns the column after it. Whatever it says to
 * type becomes a spot. Art is written in Unicode, and turned into ASCII here when it must be.
 */
int canvas_fit(struct canvas *canvas, int row, int column, int room, enum style style,
               const char *text);
int canvas_put(struct canvas *canvas, int row, int column, enum style style, const char *text);
void canvas_repeat(struct canvas *canvas, int row, int column, int count, enum style style,
                   const char *character);

/* A last row with two labels. The right one is dropped first, unless it is urgent. */
void canvas_rule(struct canvas *canvas, const char *left, const char *right, bool urgent);

/* Returns the spot, whose command may be changed; NULL if there is no room. */
struct spot *canvas_spot(struct canvas *canvas, struct spot spot, const char *command);

/* Each of these returns NULL for none. */
const struct spot *canvas_find(const struct canvas *canvas, int key);
const struct spot *canvas_spot_at(const struct canvas *canvas, int row, int column);
const struct spot *canvas_neighbor(const struct canvas *canvas, const struct spot *from, int down,
                                   int right);

/* Puts brackets round the spot in focus, if the cursor shows. */
void canvas_draw_cursor(struct canvas *canvas);

struct phrase canvas_row(const struct canvas *canvas, int row);

struct phrase in_ascii(const char *text);

/* A name in at most `room` columns. */
struct phrase clipped(const char *name, int room);

/* A label as it reads in a sentence. */
struct phrase with_commas(const char *label);
