#include "client/command/complete.h"

#include <string.h>

#include "client/command/command.h"

/* `typed` may run over several words of a name; only the part from its last word on is offered. */
static void offer(struct completions *completions, const char *typed, const char *whole)
{
    char start[LINE_SIZE], simple[FOLDED_SIZE];
    if (!text_simplify(start, sizeof start, typed) ||
        !text_simplify(simple, sizeof simple, whole) ||
        strncmp(simple, start, strlen(start)) != 0 || completions->count == COMPLETIONS_MOST)
        return;
    for (const char *space = typed; (space = strchr(space, ' ')) && strchr(whole, ' '); space++)
        whole = strchr(whole, ' ') + 1;
    TEXT_COPY(completions->words[completions->count], whole);
    completions->count++;
}

/* Each of a list that is parted by spaces. */
static void offer_each(struct completions *completions, const char *typed, const char *words)
{
    for (; words; words = strchr(words + 1, ' '))
        offer(completions, typed, word_first(words + (*words == ' ')).text);
}

static void offer_commands(const struct model *model, const char *typed,
                           struct completions *completions)
{
    const struct command *command;
    const struct verb *verb;
    for (int i = 0; (verb = verb_offered(model, i, &command)); i++)
        offer(completions, typed, word_first(_(verb->usage)).text);
    if (completions->count > 0)
        return;

    /* Then the other language's, which work just as well. */
    for (int i = 0; (verb = verb_offered(model, i, &command)); i++)
        offer_each(completions, typed, verb->names);
}

static void offer_games(const char *typed, struct completions *completions)
{
    for (int i = 0; i < GAME_COUNT; i++)
        offer(completions, typed, _(game_uis[i]->word));
}

static void offer_names(const struct model *model, const char *typed,
                        struct completions *completions)
{
    for (int i = 0; i < NAMES_REMEMBERED; i++)
        if (*model->names[i] && strcmp(model->names[i], model->welcome.name) != 0)
            offer(completions, typed, model->names[i]);
}

static enum argument argument_of(const struct model *model, const char *word)
{
    const struct command *command;
    const struct verb *verb;
    for (int i = 0; (verb = verb_offered(model, i, &command)); i++)
        if (word_among(word, verb->names))
            return command ? command->argument : TAKES_NOTHING;
    return TAKES_NOTHING;
}

void complete(const struct model *model, const char *line, struct completions *completions)
{
    line += strspn(line, " ");
    const char *rest = strchr(line, ' ');
    if (!rest) {
        offer_commands(model, line, completions);
        return;
    }
    const char *last = strrchr(line, ' ') + 1;
    rest += strspn(rest, " ");

    switch (argument_of(model, word_first(line).text)) {
    case TAKES_NOTHING:
        break;
    case TAKES_OTHER:
        if (*last)
            offer_names(model, last, completions);
        break;
    case TAKES_GAME:
        offer_games(rest, completions);
        break;
    case TAKES_GAME_LEVEL:
        offer_games(rest, completions);
        for (enum level level = LEVEL_EASY; last != rest && level < LEVEL_COUNT; level++)
            offer(completions, last, level_word(level));
        break;
    case TAKES_GAME_OR_STOP:
        offer_games(rest, completions);
        offer(completions, rest, _("stop"));
        break;
    case TAKES_NAME:
        offer_names(model, rest, completions);
        break;
    case TAKES_NAME_GAME:
        offer_names(model, rest, completions);
        if (last != rest && completions->count == 0)
            offer_games(last, completions);
        break;
    case TAKES_QUESTION:
        if (model->board.ui->brief)
            offer_each(completions, rest, _(model->board.ui->brief->topics));
        break;
    case TAKES_COMMAND:
        offer_commands(model, rest, completions);
        break;
    }
}
