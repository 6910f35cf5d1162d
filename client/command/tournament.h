/* The commands of a tournament. */
#pragma once

#include "client/command/command.h"

command_action act_tournament, act_standings, act_watch;
