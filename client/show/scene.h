/* The picture of the moment: the lobby or a game, over a row that says how things stand. */
#pragma once

#include "client/session/model.h"

void scene_draw(const struct model *model, struct canvas *canvas);

/* "ana in main, with bruno (waiting for naval) and iris" */
struct phrase company_words(const struct model *model);

/* "a, b and c", or "a, b, c and 4 more". */
struct phrase names_words(const char *const *names, int count, int total);
