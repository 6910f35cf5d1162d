#include "client/show/present.h"

#include <stdio.h>
#include <string.h>

void complain(const char *text)
{
    struct phrase flat = phrase_flatten(text);
    char *lines = flat.text;
    /* It may quote a path or an argument, which could hold anything. */
    for (const char *prefix = "naval: "; lines; prefix = "") {
        char *line = strsep(&lines, "\n");
        text_scrub(line);
        fprintf(stderr, "%s%s\n", prefix, line);
    }
}

struct phrase found_words(const struct found *found)
{
    struct phrase list = {0};
    if (found->count == 0)
        phrase_add(
            &list,
            _("No server has announced itself on this network. Someone can start one "
              "with `naval host`; or, if you know its address, type `naval connect ADDRESS`."));
    for (int i = 0; i < found->count; i++) {
        struct target typed;
        const struct target *target = &found->servers[i].target;
        if (target_parse(&typed, target->host, target->port))
            phrase_line(&list, "%d. %s: `naval connect %s`", i + 1, found->servers[i].title,
                        typed.label);
    }
    if (found->count == FOUND_MOST)
        phrase_line(&list, _("No more than %d are listed. Any other can be joined by its address."),
                    FOUND_MOST);
    return list;
}
