/* The locale, and the translations. These are compiled in, so they need no locale and no file. */
#pragma once

#include "common/base.h"

/* The names that xgettext looks for. */
#define _(sentence) language_translate(sentence)
#define ngettext(one, many, count) language_translate_count(one, many, count)

/* Follows LANGUAGE, LC_ALL, LC_MESSAGES and LANG, even to a locale that is not generated. Returns
 * whether the terminal takes UTF-8. */
bool language_start(void);

/* The locale's character set, for iconv to try, or "" for UTF-8 and ASCII. */
const char *language_charset(void);

/* Overrides the environment, for children too, at any moment. An unknown code gives English. */
void language_choose(const char *code);

/* Puts the locale in use into the environment, since readline goes back to the one there. */
void language_settle(void);

/* "en", or the name of a catalog, such as "es". */
const char *language_code(void);

/* What these return stays valid after another language is chosen. */
const char *language_translate(const char *sentence) __attribute__((format_arg(1)));
const char *language_translate_count(const char *one, const char *many, unsigned long count)
    __attribute__((format_arg(1), format_arg(2)));
