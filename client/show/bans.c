#include "client/show/bans.h"

#include "client/term/screen.h"

static const char *sanction_words(const struct sanction *row)
{
    if (row->banned && row->muted)
        return _("%s: banned and muted.");
    return row->banned ? _("%s: banned.") : _("%s: muted.");
}

void bans_tell(struct show *show, const struct sanctions *bans)
{
    for (const struct sanction *row = bans->rows; row < bans->rows + bans->count; row++)
        screen_say(show->screen, phrase_of(sanction_words(row), row->name).text);

    struct phrase after = {0};
    if (bans->count == 0) {
        phrase_add(&after,
                   bans->total > 0 ? _("There is no such page.") : _("Nobody is banned or muted."));
    } else if (bans->total - bans->count > bans->first) {
        after = more_words(show, bans->total, _("`bans %d` shows more."));
    }
    if (bans->quiet)
        phrase_line(&after, _("Only operators can chat, until you type `quiet off`."));
    if (bans->locked)
        phrase_line(&after, _("No newcomer can come in, until you type `unlock`."));
    screen_say(show->screen, after.text);
    screen_unfold(show->screen);
}

json_t *bans_json(const struct sanctions *bans)
{
    json_t *rows = json_array();
    for (const struct sanction *row = bans->rows; row < bans->rows + bans->count; row++)
        json_array_append_new(rows, json_pack("{ss sb sb}", "name", row->name, "banned",
                                              row->banned, "muted", row->muted));
    return json_pack("{si si so sb sb}", "first", bans->first, "total", bans->total, "players",
                     rows, "quiet", bans->quiet, "locked", bans->locked);
}
