/* From the front door to a server, and back. */
#pragma once

#include "client/command/command.h"

command_action act_host, act_connect;

/* Searches the LAN for as long as the player is alone, and wants that. */
void travel_mind_browsing(struct client *client);
