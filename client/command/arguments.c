#include "client/command/arguments.h"

#include <string.h>

#include "client/command/request.h"

enum { PAGES_MOST = 1000000 };

enum err refuse_usage(struct call *call)
{
    const struct verb *verb = &call->command->verb;
    return refuse(&call->why, ERR_USAGE, _("Type `%s`: %s."), _(verb->usage), _(verb->help));
}

enum err read_game(struct call *call, const char *typed, const struct game_ui **ui)
{
    struct word word;
    const char *rest = skip_separators(word_take(&word, skip_fillers(typed)));
    *ui = *rest ? NULL : game_ui_find(word.text);
    if (*ui)
        return ERR_NONE;

    struct phrase names = {0};
    for (int i = 0; i < GAME_COUNT; i++) {
        if (word_distance(word.text, game_uis[i]->names) <= 1 + (strlen(word.text) > 5) && !*rest)
            return refuse(&call->why, ERR_UNKNOWN_GAME,
                          _("There is no game \"%s\". Did you mean `%s`?"), word.text,
                          _(game_uis[i]->word));
        phrase_join(&names, ", ", "`%s`", _(game_uis[i]->word));
    }
    return refuse(&call->why, ERR_UNKNOWN_GAME,
                  _("Which game? Type `%s`, where GAME is one of %s."),
                  _(call->command->verb.usage), names.text);
}

enum err read_name(struct call *call, const char *typed, char name[NAME_SIZE])
{
    struct name parsed;
    if (!*typed)
        return refuse_usage(call);
    enum err err = name_parse(&parsed, typed);
    if (!err)
        text_copy(name, NAME_SIZE, parsed.shown);
    return err;
}

enum err read_number(struct call *call, int most, int *number)
{
    const char *text = skip_fillers(call->rest);
    return !*text || text_to_int(text, 1, most, number) ? ERR_NONE : refuse_usage(call);
}

enum err read_page(struct call *call, int rows, struct request *request)
{
    int page = 1;
    enum err err = read_number(call, PAGES_MOST, &page);
    call->client->show.page = page;
    request->rows = rows;
    request->number = (page - 1) * rows;
    return err;
}

enum err submit(struct call *call, struct request *request)
{
    request->type = call->command->request;
    request_send(call->client, request);
    return ERR_NONE;
}
