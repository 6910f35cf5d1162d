/* What a player can change at the prompt. It is remembered, but for a guest. */
#pragma once

#include "client/command/command.h"

command_action act_name, act_language, act_level, act_look, act_plain, act_browse, act_bell;

/* A setting as the front door shows it: `hard`, `use marks`. Otherwise ERR_UNKNOWN_COMMAND. */
command_action act_bare_setting;

/* What the profile has, unless the command line says otherwise. Before the screen is opened. */
void settings_apply(struct client *client);
