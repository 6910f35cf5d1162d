#include "common/sys/language.h"

#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/sys/catalog.h"

static const struct catalog *spoken; /* NULL for English */
static char charset[32];

static const char *locale_wanted(const char *category)
{
    const char *const variables[] = {"LC_ALL", category, "LANG"};
    for (int i = 0; i < COUNT(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value && *value)
            return value;
    }
    return "C";
}

static bool locale_speaks(const char *locale, const char *code)
{
    size_t length = strcspn(locale, "_.@:");
    return length == strlen(code) && strncmp(locale, code, length) == 0;
}

/* For the first language that we speak in a list such as "ca:es_ES.UTF-8:en". */
static const struct catalog *catalog_for(const char *locales)
{
    for (const char *locale = locales; *locale; locale += strspn(locale, ":")) {
        if (locale_speaks(locale, "en") || locale_speaks(locale, "C"))
            return NULL;
        for (const struct catalog *catalog = catalogs; catalog->code; catalog++)
            if (locale_speaks(locale, catalog->code))
                return catalog;
        locale += strcspn(locale, ":");
    }
    return NULL;
}

/* Whatever the terminal takes, text is UTF-8 inside the programs. */
static void use_utf8_characters(void)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        setlocale(LC_CTYPE, "UTF-8"); /* its name on macOS */
}

/* From a name such as es_ES.ISO-8859-15@euro, or the bare UTF-8 that a Mac's ssh sends.
 * No other bare name counts: to iconv, "es" is a set of seven bits. */
static void take_charset(const char *locale)
{
    const char *dot = strchr(locale, '.');
    const char *name = dot ? dot + 1 : strcasecmp(locale, "UTF-8") == 0 ? locale : "";
    snprintf(charset, sizeof charset, "%.*s", (int)strcspn(name, "@"), name);
}

static bool charset_is_utf8(void)
{
    return strcasestr(charset, "UTF-8") || strcasestr(charset, "UTF8");
}

/* What is said to take ASCII is most often a UTF-8 terminal that nobody has been told of. */
const char *language_charset(void)
{
    bool ascii = strstr(charset, "ASCII") || strstr(charset, "ANSI_X3.4");
    return ascii || charset_is_utf8() ? "" : charset;
}

bool language_start(void)
{
    setlocale(LC_ALL, "");
    bool generated = setlocale(LC_CTYPE, "") != NULL;
    if (generated)
        snprintf(charset, sizeof charset, "%s", nl_langinfo(CODESET));
    else
        take_charset(locale_wanted("LC_CTYPE"));
    if (!generated || !charset_is_utf8())
        use_utf8_characters();

    const char *preferred = getenv("LANGUAGE");
    spoken = catalog_for(preferred && *preferred ? preferred : locale_wanted("LC_MESSAGES"));
    return charset_is_utf8();
}

void language_choose(const char *code)
{
    spoken = catalog_for(code);
    setenv("LANGUAGE", language_code(), 1);
}

void language_settle(void)
{
    language_choose(language_code());
    setenv("LC_ALL", setlocale(LC_CTYPE, NULL), 1);
}

const char *language_code(void)
{
    return spoken ? spoken->code : "en";
}

const char *language_translate(const char *sentence)
{
    const char *found = spoken ? catalog_find(spoken, sentence, 0) : NULL;
    return found ? found : sentence;
}

const char *language_translate_count(const char *one, const char *many, unsigned long count)
{
    const char *found = spoken ? catalog_find(spoken, one, spoken->plural_form(count)) : NULL;
    if (found)
        return found;
    return count == 1 ? one : many;
}
