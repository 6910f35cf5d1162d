#include "common/sys/language.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "common/sys/catalog.h"

static const struct catalog *spoken; /* NULL for English */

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

/* Whatever the terminal can draw, what is typed and sent is UTF-8. */
static void use_utf8_characters(void)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        setlocale(LC_CTYPE, "UTF-8"); /* its name on macOS */
}

bool language_start(void)
{
    bool generated = setlocale(LC_ALL, "") != NULL;
    const char *characters = generated ? nl_langinfo(CODESET) : locale_wanted("LC_CTYPE");
    bool utf8 = strcasestr(characters, "UTF-8") || strcasestr(characters, "UTF8");
    if (!generated || !utf8)
        use_utf8_characters();

    const char *preferred = getenv("LANGUAGE");
    spoken = catalog_for(preferred && *preferred ? preferred : locale_wanted("LC_MESSAGES"));
    return utf8;
}

void language_choose(const char *code)
{
    spoken = catalog_for(code);
    setenv("LANGUAGE", language_code(), 1);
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
