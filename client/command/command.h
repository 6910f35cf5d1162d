/* The table of commands, for dispatch, help and completion. A game has its own of verbs. */
#pragma once

#include "client/command/client.h"

#define CANCEL_NAMES "cancel cancelar"

/* Where a command may be used. */
enum {
    IN_LOBBY = 1 << 0, /* also with a finished game on the table */
    IN_GAME = 1 << 1,
    IN_SOLO_GAME = 1 << 2,
    WHILE_WATCHING = 1 << 3,
    WHILE_STEPPING = 1 << 4, /* through a replay or a review */

    NOT_PLAYING = IN_LOBBY | WHILE_WATCHING | WHILE_STEPPING,
    AT_A_TABLE = IN_GAME | IN_SOLO_GAME,
    ANYWHERE = NOT_PLAYING | AT_A_TABLE,

    /* And by whom. */
    OWN_ACCOUNT = 1 << 5, /* it saves, starts or dials something, so no guest may use it */
    AT_TERMINAL = 1 << 6, /* to a script it is no command */
    FOR_BOTS = 1 << 7,    /* in `naval match`, which refuses the others */

    /* These only shape what help and completion offer. */
    SOCIAL = 1 << 8,
    OPERATOR = 1 << 9,
    NEEDS_TABLE = 1 << 10,
    NEEDS_COACH = 1 << 11,
    NEEDS_MISTAKE = 1 << 12,
    NEEDS_WAY_BACK = 1 << 13,
};

/* What its arguments are, for completion. */
enum argument {
    TAKES_NOTHING,
    TAKES_OTHER,
    TAKES_GAME,
    TAKES_GAME_LEVEL,
    TAKES_GAME_OR_STOP,
    TAKES_NAME,
    TAKES_NAME_GAME,
    TAKES_QUESTION,
    TAKES_COMMAND
};

struct call {
    struct client *client;
    const struct command *command;
    const char *rest;  /* as typed, after the command's word */
    struct phrase why; /* of a refusal; empty for the error's own sentence */
};

/* Unless it makes a request or asks a question, the command is answered when this returns. */
typedef enum err command_action(struct call *call);

struct command {
    struct verb verb;
    int where;
    enum argument argument;
    command_action *act;
    enum request_type request;
};

extern const struct command commands[];
extern const int command_count;

/* By any of its names, as typed; or NULL. */
const struct command *command_find(const char *word);

/* One of the places above. */
int command_place(const struct model *model);

/* The nth of the verbs that are worth offering just now, or NULL. `command` gets its row, or NULL
 * for a game's own. */
const struct verb *verb_offered(const struct model *model, int n, const struct command **command);

/* "Did you mean...?" False if nothing that is offered comes near. */
bool suggest_command(const struct model *model, const char *word, struct phrase *why);

/* That, or else a pointer to help. */
enum err refuse_unknown(const struct model *model, const char *word, struct phrase *why);
