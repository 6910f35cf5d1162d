/* The operator's commands that need more than a name or a page. */
#pragma once

#include "client/command/command.h"

command_action act_quiet, act_erase;
