/* What each command does with its arguments. */
#pragma once

#include "client/command/command.h"

/* These send the command's own request, with what they have read. */
command_action act_plainly, act_play, act_with_name, act_with_any_name, act_with_text,
    act_with_page, act_with_id;

command_action act_solo, act_challenge, act_join, act_top, act_hint, act_resign, act_next, act_back,
    act_retry, act_leave, act_name, act_quit;

/* A game's name or number alone, in the lobby. ERR_UNKNOWN_COMMAND if the line is neither. */
command_action act_choose;

/* A line for the game being played or retried. ERR_UNKNOWN_COMMAND if it is nothing like a move. */
enum err act_in_game(struct call *call, int verb, int question);

/* What starts, or takes up, a game that needs no other person. */
struct request solo_request(const struct client *client, const struct game_ui *ui,
                            enum level level);

enum err refuse_usage(struct call *call);
enum err read_game(struct call *call, const char *typed, const struct game_ui **ui);
