#include "client/command/command.h"
#include "client/session/session.h"
#include "client/show/json.h"
#include "client/term/editor.h"
#include "tests/tables/tables.h"

static void print_commands(void)
{
    for (int i = 0; i < command_count; i++)
        printf("command %s\n", commands[i].verb.names);
    for (int game = 0; game < GAME_COUNT; game++)
        for (int i = 0; i < game_uis[game]->verb_count; i++)
            printf("command %s\n", game_uis[game]->verbs[i].names);
}

static void print_values(void)
{
    for (int game = 0; game < GAME_COUNT; game++)
        printf("game %s\n", games[game]->name);
    for (const char *const *event = event_names; *event; event++)
        printf("event %s\n", *event);
    for (enum err err = ERR_NONE + 1; err < ERR_COUNT; err++)
        if (err_find(err_name(err)) == err)
            printf("error %s\n", err_name(err));
    for (enum level level = LEVEL_NONE + 1; level <= LEVEL_OTHER; level++)
        printf("value %s\n", level_name(level));
    for (enum ending ending = ENDING_NONE + 1; ending <= ENDING_OTHER; ending++)
        printf("value %s\n", ending_name(ending));
}

static void print_limits(void)
{
    LIMIT(CANVAS_WIDE);
    LIMIT(HISTORY_LINES);
    LIMIT(NAME_CHARACTERS);
    LIMIT(PASTE_MOST);
    LIMIT(SCRIPT_PATIENCE_MINUTES);
}

int main(void)
{
    print_options("naval", client_options);
    print_commands();
    print_values();
    print_limits();
    return 0;
}
