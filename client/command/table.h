/* The commands of a table: of a game that is being played, watched, replayed or reviewed. */
#pragma once

#include "client/command/command.h"

command_action act_board, act_hint, act_resign, act_next, act_back, act_retry, act_leave;

/* A line for the game being played or retried. ERR_UNKNOWN_COMMAND if it is nothing like a move. */
enum err act_in_game(struct call *call, int verb, int question);

/* Answers a question about the table. False if the line is none. */
bool table_answer(struct client *client, const char *line);
