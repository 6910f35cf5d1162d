/* What plays over the table for a few seconds, once a game is over. */
#pragma once

#include "client/session/model.h"

enum { ENDING_FRAMES = MOVE_FRAMES + 44 };

void ending_draw(const struct board *board, struct canvas *canvas);
