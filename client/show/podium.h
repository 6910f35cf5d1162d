/* The winners of a tournament, on their three steps. */
#pragma once

#include "client/text/canvas.h"
#include "common/tournament.h"

enum { PODIUM_HEIGHT_LEAST = 11 };

/* In the art, the box must have its ground already. */
void podium_draw(struct canvas *canvas, struct box box, const struct tournament_news *news);

/* Gold, silver or bronze; 0 for any other rank. */
tint podium_tint(int rank);
