#include "client/show/present.h"

#include <stdio.h>
#include <string.h>

#include "client/term/screen.h"

void show_ring(const struct show *show)
{
    if (show->bell)
        screen_ring(show->screen);
}

/* Row by row, since a page of long names is more than one phrase holds. */
void show_grid(const struct show *show, const struct grid *grid)
{
    for (int row = 0; row < grid->count; row++)
        screen_say(show->screen, grid_line(grid, row, screen_grid_width(show->screen)).text);
}

struct phrase more_words(const struct show *show, int total, const char *command)
{
    struct phrase words = phrase_of(_("%d in all."), total);
    phrase_join(&words, " ", command, show->page + 1);
    return words;
}

struct phrase unsaved_words(void)
{
    return phrase_of(_("This `naval solo` is not saving its games: another is running on this "
                       "account, or its state folder cannot be locked."));
}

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
