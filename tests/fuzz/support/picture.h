/* The scene as a terminal would get it. */
#pragma once

#include "client/session/model.h"
#include "client/term/pointer.h"

/* Any look, at any size that a terminal could give it. */
struct canvas_setting picture_choose(struct bytes *input);

/* Draws with the cursor where it settles, and writes every row to standard output. */
void picture_show(const struct model *model, struct canvas_setting setting, struct pointer *pointer,
                  struct canvas *canvas);
