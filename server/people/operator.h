/* How the host keeps order. */
#pragma once

#include "server/people/player.h"

handler handle_kick, handle_ban, handle_unban, handle_mute, handle_release;
