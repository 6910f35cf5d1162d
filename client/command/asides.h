/* A line that is no command, from a person: a question about the table, or something to say. */
#pragma once

#include "client/command/command.h"

/* `board`, alone or with a question. */
enum err act_board(struct call *call);

/* False if the line asks nothing about the table. */
bool aside_answer(struct client *client, const char *line);

/* Puts `say LINE` one Enter away, and says so in `why`. False where nobody could hear it. */
bool aside_offer_chat(struct client *client, const char *line, struct phrase *why);
