/* A tournament's standings as a picture for a projector. It takes the lobby's place. */
#pragma once

#include "client/session/model.h"

struct screen;

/* They need a pinned picture that no game has. */
bool standings_can_show(const struct model *model, const struct screen *screen);
bool standings_are_shown(const struct model *model);

/* All but the last row, whose two labels follow. */
void standings_draw(const struct model *model, struct canvas *canvas);
struct phrase standings_label(const struct model *model);
struct phrase standings_offer(const struct model *model);

/* How many names are on a page; at least 1. */
int standings_page_rows(const struct model *model, struct canvas_setting setting);
