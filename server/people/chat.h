/* What people say, and who hears it. */
#pragma once

#include "server/people/player.h"

handler handle_say, handle_announce, handle_ignore;
