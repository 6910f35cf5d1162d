/* A picture made of characters, and the command that each part of it types when it is picked. */
#pragma once

#include "client/text/phrase.h"

enum {
    CANVAS_WIDE = 76, /* the columns that two boards need side by side */
    COMMAND_SIZE = 128,
    NO_SPOT = -1,
    MOVE_FRAMES = 8, /* in a move's animation; an ending goes on from there */
};

/* One of the terminal's 256 colors, from 16 on; 0 leaves it to the style and the theme. */
typedef uint8_t tint;

struct glyph {
    char text[12]; /* a character and its accents; empty for a blank */
    uint8_t style;
    bool covered; /* by the wide character to its left */
    tint ink, ground;
};

struct box {
    int row, column, height, width;
};

struct spot {
    int key; /* the same from one drawing to the next; NO_SPOT for one that only a click picks */
    struct box box;
    char command[COMMAND_SIZE];
};

enum look {
    LOOK_MARKS, /* characters in the theme's own colors */
    LOOK_ASCII,
    LOOK_ART, /* blocks in 256 colors */
};

/* What a drawing is told. */
struct canvas_setting {
    int width;
    int height; /* the most that it should take */
    enum look look;
    bool pinned; /* so its spots can be picked */
    bool mouse;  /* by clicking, too */
    int focus;   /* the key of the spot that the cursor is or was on, or NO_SPOT */
    bool aiming; /* the cursor shows */
    int frame;   /* of an animation, from 1; otherwise 0 */
};

/* It grows downward as it is drawn on. A zeroed canvas may be started, and must then be freed. */
struct canvas {
    struct canvas_setting setting;
    int columns, height;
    struct glyph *glyphs;
    int spot_count;
    struct spot *spots;
    size_t glyph_room, spot_room;

    /* What a drawing tells in return. */
    int stage;         /* a new one puts the cursor back as these three say */
    int home;          /* the key where it starts, or NO_SPOT for the first spot */
    bool aims_at_once; /* it shows from the start, and follows the mouse */
    bool keeps_aim;    /* it shows if it did before */
    int own_cursors;   /* the drawing itself shows the cursor on keys below this */
    const char *on_space, *on_left, *on_right; /* commands, or NULL */
    const char *on_enter; /* likewise, until the cursor shows; it does not at once */
};

/* `columns` may be more than the drawing's width, to leave room beside it. */
void canvas_start(struct canvas *canvas, int columns, struct canvas_setting setting);
void canvas_free(struct canvas *canvas);

/* NULL to the left, to the right or above. Good until the canvas next grows. */
struct glyph *canvas_at(struct canvas *canvas, int row, int column);

/* Before a place is written over: removes the other half of a wide character that is on it. */
void canvas_split(struct canvas *canvas, int row, int column);

static inline bool canvas_is_art(const struct canvas *canvas)
{
    return canvas->setting.look == LOOK_ART;
}

/* The frame of a move's animation, or 0. */
static inline int canvas_move_frame(const struct canvas *canvas)
{
    return canvas->setting.frame <= MOVE_FRAMES ? canvas->setting.frame : 0;
}

static inline bool canvas_is_wide(const struct canvas *canvas)
{
    return canvas->setting.width >= CANVAS_WIDE;
}

/*
 * Draws a phrase in at most `room` columns, and returns the column after it. Whatever it says to
 * type becomes a spot. It is written in Unicode, and turned into ASCII here when it must be. A
 * ground that is there already stays.
 */
int canvas_fit(struct canvas *canvas, int row, int column, int room, enum style style,
               const char *text);
int canvas_put(struct canvas *canvas, int row, int column, enum style style, const char *text);
void canvas_repeat(struct canvas *canvas, int row, int column, int count, enum style style,
                   const char *character);

/* The outermost rows and columns of a box. */
void canvas_frame(struct canvas *canvas, struct box box, enum style style, bool doubled);

/* Draws `size` bytes as they are, with a pen that goes on from one row to the next. */
void canvas_write(struct canvas *canvas, int row, int column, struct pen *pen, const char *text,
                  size_t size);

/* The columns that a phrase takes when it is drawn. */
int canvas_measure(const struct canvas *canvas, const char *text);
void canvas_center(struct canvas *canvas, struct box box, enum style style, const char *text);

/* A last row with two labels. The right one is dropped first, unless it is urgent. */
void canvas_rule(struct canvas *canvas, const char *left, const char *right, bool urgent);

/* The first part of `right`, and as many more as leave a rule room for the whole of `left`. */
struct phrase canvas_beside(const struct canvas *canvas, const char *left, const char *right);

void canvas_spot(struct canvas *canvas, int key, struct box box, const char *command);

/* A key for the spot that types `command`, wherever it is drawn. */
int canvas_key_of(const char *command);

/* Each of these returns NULL for none. */
const struct spot *canvas_find(const struct canvas *canvas, int key);
const struct spot *canvas_spot_at(const struct canvas *canvas, int row, int column);
const struct spot *canvas_neighbor(const struct canvas *canvas, const struct spot *from, int down,
                                   int right);

/* Puts brackets round the spot in focus, if the cursor shows. */
void canvas_draw_cursor(struct canvas *canvas);

struct phrase canvas_row(const struct canvas *canvas, int row);
