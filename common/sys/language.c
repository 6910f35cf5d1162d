#include "common/sys/language.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/sys/files.h"

#define DOMAIN "naval"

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

void language_choose(const char *code)
{
    setenv("LANGUAGE", code, 1);
    /* gettext ignores LANGUAGE under the plain C locale. */
    if (strcmp(setlocale(LC_MESSAGES, NULL), "C") == 0)
        setlocale(LC_MESSAGES, "C.UTF-8");
}

/* Beside the program in a build; under ../share once installed, wherever that is. The
 * slashes pass over /usr/bin/locale, which is a program. */
static void find_catalog(void)
{
    char *folder = beside_program((const char *[]){"locale/", "../share/locale/", NULL}, F_OK);
    if (folder)
        bindtextdomain(DOMAIN, folder);
    free(folder);
    bind_textdomain_codeset(DOMAIN, "UTF-8");
    textdomain(DOMAIN);
}

bool language_start(void)
{
    bool generated = setlocale(LC_ALL, "") != NULL;
    bool utf8 = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    const char *chosen = getenv("LANGUAGE");
    if (!generated) {
        const char *characters = locale_wanted("LC_CTYPE");
        utf8 = strcasestr(characters, "UTF-8") || strcasestr(characters, "UTF8");
    }
    /* Whatever the terminal can draw, what is typed and sent is UTF-8. */
    if (!generated || !utf8)
        setlocale(LC_CTYPE, "C.UTF-8");
    if (chosen && *chosen)
        language_choose(chosen);
    else if (!generated)
        language_choose(locale_wanted("LC_MESSAGES"));
    find_catalog();
    return utf8;
}
