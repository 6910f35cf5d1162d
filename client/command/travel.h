/* From the front door to a server, and back. */
#pragma once

#include "client/command/command.h"

command_action act_host, act_connect, act_quit;

#define CONNECT_NAMES "connect conectar"

/* "Which server?", with the command that picks each; and the one that a number picks, or NULL. */
struct phrase travel_choices(const struct found *found);
const struct target *travel_choice(const struct found *found, const char *typed);

/* Searches the LAN for as long as the player is alone, and wants that. */
void travel_mind_browsing(struct client *client);
