/* The commands that come to one request, away from a table: for a game, a list or a person. */
#pragma once

#include "client/command/command.h"

/* These serve many commands, and send each one's own request. */
command_action act_plainly, act_with_name, act_with_any_name, act_with_text, act_with_page,
    act_with_id;

command_action act_play, act_solo, act_challenge, act_accept, act_decline, act_join, act_top,
    act_quiet, act_erase;

/* A game's name or number alone, in the lobby. ERR_UNKNOWN_COMMAND if the line is neither. */
command_action act_choose;

/* What starts, or takes up, a game that needs no other person. */
struct request solo_request(const struct client *client, const struct game_ui *ui,
                            enum level level);
