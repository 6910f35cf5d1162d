/* The front door: the games against the computer, the ways to other people, and the settings. */
#pragma once

#include "client/session/model.h"

void door_draw(const struct model *model, struct canvas *canvas);

/* In place of the picture. */
void door_tell(const struct model *model, struct phrase *lines);
