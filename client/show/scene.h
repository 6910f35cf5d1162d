/* The picture of the moment: the lobby or a game, over a row that says how things stand. */
#pragma once

#include "client/session/model.h"

void scene_draw(const struct model *model, struct canvas *canvas);
