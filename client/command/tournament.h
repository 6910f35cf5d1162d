/* The commands of a tournament. */
#pragma once

#include "client/command/command.h"

#define STOP_NAMES "stop parar detener terminar end"

command_action act_tournament, act_standings, act_watch;
