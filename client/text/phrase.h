/*
 * Text with styles in it. The styles are control characters, which no name or chat can hold, so a
 * player's text can never become markup.
 */
#pragma once

#include <stdarg.h>

#include "common/err.h"
#include "common/sys/language.h"

enum style {
    STYLE_PLAIN,
    STYLE_DIM,
    STYLE_BOLD,
    STYLE_REVERSE,
    STYLE_TYPED, /* something that the player can type */
    STYLE_CHAT,
    STYLE_ADVICE,
    STYLE_HIT,
    /* The colors of the cards: as ink, and then as a ground under black. */
    STYLE_GREEN,
    STYLE_BLUE,
    STYLE_YELLOW,
    STYLE_RED,
    STYLE_ON_GREEN,
    STYLE_ON_BLUE,
    STYLE_ON_YELLOW,
    STYLE_ON_RED,
    STYLE_COUNT
};

enum {
    MARK_STYLE = 1, /* followed by 'A' plus the style */
    MARK_TYPED,
    MARK_TYPED_END,
    MARK_NOUN, /* before words that stand for a name, and get a capital if they begin a sentence */
};

#define SEPARATOR " · " /* between the parts of a label */

enum { PHRASE_SIZE = 6144, WRAP_INDENT = 2 };

/* A zeroed phrase is empty. What does not fit is dropped. It may hold several lines. */
struct phrase {
    size_t length;
    char text[PHRASE_SIZE];
};

/* In a format, though not in its arguments, `this` is something to type. */
void phrase_add(struct phrase *phrase, const char *format, ...) PRINTF(2, 3);
void phrase_vadd(struct phrase *phrase, const char *format, va_list arguments) PRINTF(2, 0);
void phrase_styled(struct phrase *phrase, enum style style, const char *format, ...) PRINTF(3, 4);
struct phrase phrase_of(const char *format, ...) PRINTF(1, 2);

/* Adds one character or mark as it is, at far less cost than a format. */
void phrase_put(struct phrase *phrase, const char *letter, size_t size);

/* The same marks in a sentence of our own that is no format. */
struct phrase phrase_marked(const char *sentence);

/* Adds the separator, unless the phrase is empty, and then the rest. */
void phrase_join(struct phrase *phrase, const char *separator, const char *format, ...)
    PRINTF(3, 4);
#define phrase_line(phrase, ...) phrase_join(phrase, "\n", __VA_ARGS__)

/* Says why, and returns `err`. */
enum err refuse(struct phrase *why, enum err err, const char *format, ...) PRINTF(3, 4);

/* Without styles, and with quotation marks round what is to be typed. */
struct phrase phrase_flatten(const char *text);

/* The style in force while text is read. A zeroed pen is plain. */
struct pen {
    enum style style;
    bool typed;
    bool in_sentence, capital;
};

/* One character of text, or one mark, which has no size and no columns. */
struct letter {
    const char *text;
    size_t size;
    int columns;
};

/* Reads from text that is not at its end. */
struct letter pen_read(struct pen *pen, const char **text);
enum style pen_style(const struct pen *pen);

int phrase_width(const char *text);

/* How many bytes of one line go in a row of `width`, breaking at a space where there is one. */
size_t phrase_fit(const char *text, int width);

/* With plain signs in place of our own marks. Letters stay as they are. */
struct phrase in_ascii(const char *text);

/* A name in at most `room` columns. */
struct phrase clipped(const char *name, int room);

/* A label as it reads in a sentence. */
struct phrase with_commas(const char *label);
