/* How the host keeps order. */
#pragma once

#include "server/people/player.h"

handler handle_kick, handle_ban, handle_unban, handle_mute, handle_release;

/* Gives the id of the person who was erased. */
enum err operator_erase(struct player *player, const char *name, int *erased);
