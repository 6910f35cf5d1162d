/* UTF-8 as people type it: what is safe to show, what counts as the same, and how wide it is. */
#pragma once

#include "common/base.h"
#include "common/err.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum {
    WORD_SIZE = 32, /* with its terminator */
    NAME_CHARACTERS = 24,
    NAME_SIZE = 4 * NAME_CHARACTERS + 1,
    FOLDED_SIZE = 2 * NAME_SIZE, /* folding can lengthen: ß becomes ss */
};

/* The name of a player or a lobby. */
struct name {
    char shown[NAME_SIZE];    /* composed, trimmed and singly spaced */
    char folded[FOLDED_SIZE]; /* equal for names that differ only in case or normal form */
};

enum err name_parse(struct name *name, const char *typed);

/* Valid UTF-8, with no zero byte. */
bool text_is_utf8(const char *text, size_t size);

/* The same, with nothing that moves a terminal's cursor or reorders its line. */
bool text_is_clean(const char *text, size_t size);

/* Replaces each byte of whatever text_is_clean would refuse with a question mark. */
void text_scrub(char *text);

/* Lower case without accents, for matching commands. False if it is not UTF-8 or does not fit. */
bool text_simplify(char *simple, size_t size, const char *text);

/* Composed, without outer spaces or a byte order mark. False if it is not clean or does not fit. */
bool text_tidy(char *tidy, size_t size, const char *text);

/* Copies as many whole characters as fit. */
void text_copy(char *to, size_t size, const char *from);
#define TEXT_COPY(array, from) text_copy(array, sizeof(array), from)

/* The size in bytes of the first character of a string that is not empty, and its columns. */
size_t text_step(const char *text, int *columns);

/* For a terminal that gives two columns to the letters that East Asian character sets have too. */
void text_widen_ambiguous(void);

/* What follows the spaces, of any kind, at the start. */
const char *text_skip_spaces(const char *text);

/* A whole decimal number within bounds, and nothing else. */
bool text_to_int(const char *text, int least, int most, int *number);
