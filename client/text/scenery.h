/* What lies behind the art: a sky, and a sea under it. Each is as wide as the drawing. */
#pragma once

#include "client/text/art.h"

enum weather { WEATHER_NIGHT, WEATHER_DAWN, WEATHER_STORM };

void scenery_sky(struct canvas *canvas, int rows, enum weather weather);
void scenery_sea(struct canvas *canvas, int row, int rows);

/* These go on last, wherever a box has room to spare. */
void scenery_stars(struct canvas *canvas, struct box box);
void scenery_waves(struct canvas *canvas, struct box box);

/* Whether nothing is written within `margin` columns of a place. */
bool scenery_is_open(struct canvas *canvas, int row, int column, int margin);
