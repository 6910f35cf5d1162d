/* The words of a typed line, in either language and however they are spelled. */
#pragma once

#include "common/game.h"
#include "common/proto.h"

enum { LINE_SIZE = 2048 }; /* with its terminator */

/* Commands that are also looked for outside their table. */
#define RESIGN_NAMES "resign abandonar rendirse rindo surrender"
#define HELP_NAMES "help ayuda"

/* A command's names, and what `help` says of it. */
struct verb {
    const char *names; /* simplified, and parted by spaces: the English one, then the others */
    const char *usage; /* to translate; its first word is then the name in that language */
    const char *help;  /* likewise */
};

struct word {
    char text[WORD_SIZE];
};

/* The first word of a list parted by spaces. */
struct word word_first(const char *words);

/* Whether a word as typed is one of a list of simplified ones. */
bool word_among(const char *typed, const char *words);

/* The fewest slips of the finger that turn a word as typed into one of the list. Past
 * SLIPS_MOST they are not counted, and it is only some larger number. */
enum { SLIPS_MOST = 2 };
int word_distance(const char *typed, const char *words);

/* Takes the letters at the start of a line, and returns what follows them. */
const char *word_take(struct word *word, const char *line);

/* Skips whatever people put between words. */
const char *skip_separators(const char *text);

/* Skips one of a list of words, with the separators round it. NULL if none comes next. */
const char *skip_word(const char *text, const char *words);

/* Skips separators and the words that add nothing to a command, as in "fire at" and "jugar la". */
const char *skip_fillers(const char *text);

/* Whether a text holds words of a list, and nothing else but fillers: "the unfinished hits". */
bool words_are(const char *text, const char *words);

/* Takes a number, with the separators round it. A huge one is 999. */
enum { NO_NUMBER = -1 };
int number_take(const char **text);

/* To one decimal place, with the language's own point or comma. */
struct word decimal_word(double number);

bool word_is_yes(const char *typed);
bool word_is_no(const char *typed);

/* On or off, yes or no. */
bool switch_read(const char *typed, bool *on);

/* "en" or "es", or NULL if it names neither. */
const char *language_read(const char *typed);

/* LEVEL_NONE if it is not one. */
enum level level_read(const char *typed);
const char *level_word(enum level level);

/* The first lobby has a name in each language. */
const char *lobby_word(const char *name);
