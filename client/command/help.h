/* `help` and `rules`. */
#pragma once

#include "client/command/command.h"

command_action act_help, act_rules;
