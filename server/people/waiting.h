/* Waiting in a lobby for anyone who wants the same game. */
#pragma once

#include "server/people/player.h"

handler handle_play, handle_cancel;
