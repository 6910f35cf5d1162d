/* Finished games, and what they add up to. */
#pragma once

#include "server/people/player.h"

/* A finished game, with the player's seat in its summary; for id 0, the player's last. A running
 * game is never found, since its record holds all that is hidden. */
enum err archive_load(const struct player *player, int id, struct summary *summary,
                      struct record *record);

handler handle_history, handle_top, handle_replay;
