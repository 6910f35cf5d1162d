#include "client/text/scenery.h"

#include "common/rng.h"

void scenery_sky(struct canvas *canvas, int rows, enum weather weather)
{
    enum { BANDS = 4 };
    static const tint bands[][BANDS] = {
        [WEATHER_NIGHT] = {TINT_NIGHT, TINT_DUSK, 61, 104},
        [WEATHER_DAWN] = {54, 90, 167, 215},
        [WEATHER_STORM] = {234, 236, 238, 241},
    };
    for (int row = 0; row < rows; row++)
        art_fill(canvas, (struct box){row, 0, 1, canvas->setting.width},
                 bands[weather][rows > 1 ? (row * (BANDS - 1) + rows / 2 - 1) / (rows - 1) : 0]);
}

void scenery_sea(struct canvas *canvas, int row, int rows)
{
    art_fill(canvas, (struct box){row, 0, rows, canvas->setting.width}, TINT_NIGHT);
}

bool scenery_is_open(struct canvas *canvas, int row, int column, int margin)
{
    const struct glyph *middle = canvas_at(canvas, row, column);
    for (int i = column - margin; i <= column + margin; i++) {
        const struct glyph *glyph = canvas_at(canvas, row, i);
        if (glyph && (*glyph->text || glyph->covered || glyph->ground != middle->ground))
            return false;
    }
    return true;
}

void scenery_stars(struct canvas *canvas, struct box box)
{
    static const char *const stars[] = {"·", ".", "·", "+"};
    struct rng rng = {3};
    for (int i = 0; i < box.height * box.width / 22; i++) {
        int row = box.row + rng_below(&rng, box.height);
        int column = box.column + rng_below(&rng, box.width);
        tint ground = canvas_at(canvas, row, column)->ground; /* a black one is a ship */
        if (ground <= TINT_DUSK && ground != TINT_BLACK && scenery_is_open(canvas, row, column, 2))
            art_put(canvas, row, column, stars[i % COUNT(stars)], i % 3 ? 61 : 146, 0);
    }
}

void scenery_waves(struct canvas *canvas, struct box box)
{
    enum { WIDTH_LEAST = 10 };
    struct rng rng = {1};
    for (int i = 0; box.width >= WIDTH_LEAST && i < box.height * box.width / 30; i++) {
        int row = box.row + rng_below(&rng, box.height);
        int column = box.column + rng_below(&rng, box.width);
        if (canvas_at(canvas, row, column)->ground == TINT_NIGHT &&
            scenery_is_open(canvas, row, column, 3))
            for (int part = 0; part <= i % 2; part++)
                art_put(canvas, row, column + part, "~", TINT_SEA, 0);
    }
}
