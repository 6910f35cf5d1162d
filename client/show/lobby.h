/* A server's lobby: its games, who is there, and what is being played. */
#pragma once

#include "client/session/model.h"

void lobby_draw(const struct model *model, struct canvas *canvas);

/* "ana in main, with bruno and iris" */
struct phrase company_words(const struct model *model);

/* "a, b and c", or "a, b, c and 4 more". */
struct phrase names_words(const char *const *names, int count, int total);

/* Someone else who waits for an opponent, or NULL. */
const struct person *lobby_waiter(const struct model *model);
