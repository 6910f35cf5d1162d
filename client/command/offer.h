/* Answers to a challenge. A person accepts the one that they saw, and no other. */
#pragma once

#include "client/command/command.h"

command_action act_accept, act_decline;
