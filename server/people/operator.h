/* How the host keeps order. */
#pragma once

#include "server/people/player.h"

/* At the start: whether chat was left off, or the door locked. */
void operator_load_switches(struct people *people);

handler handle_kick, handle_ban, handle_unban, handle_mute, handle_release;
handler handle_bans, handle_quiet, handle_lock;

/* Gives the id of the person who was erased. */
enum err operator_erase(struct player *player, const char *name, int *erased);
