#include "client/text/art.h"

#include <string.h>

static const char lower_half[] = "▄";

tint art_contrast(tint ground)
{
    enum { CUBE = 16, GRAYS = 232 };
    int cube = ground - CUBE, light = 3 * (cube / 36) + 6 * (cube / 6 % 6) + cube % 6;
    return (ground >= GRAYS ? ground > GRAYS + 12 : light > 23) ? TINT_BLACK : TINT_WHITE;
}

void art_fill(struct canvas *canvas, struct box box, tint ground)
{
    for (int row = box.row; row < box.row + box.height; row++)
        for (int column = box.column; column < box.column + box.width; column++)
            art_put(canvas, row, column, "", 0, ground);
}

static struct glyph *drawable(struct canvas *canvas, int row, int column)
{
    return column < canvas->setting.width ? canvas_at(canvas, row, column) : NULL;
}

void art_put(struct canvas *canvas, int row, int column, const char *character, tint ink,
             tint ground)
{
    struct glyph *glyph = drawable(canvas, row, column);
    if (!glyph)
        return;
    canvas_split(canvas, row, column);
    *glyph = (struct glyph){.ink = *character ? ink : 0, .ground = ground ? ground : glyph->ground};
    strncpy(glyph->text, character, sizeof glyph->text - 1);
}

void art_ink(struct canvas *canvas, struct box box, tint ink)
{
    for (int row = box.row; row < box.row + box.height; row++)
        for (int column = box.column; column < box.column + box.width; column++) {
            struct glyph *glyph = drawable(canvas, row, column);
            if (glyph && *glyph->text)
                glyph->ink = ink;
        }
}

/* Only the lower half block is used: many fonts leave a gap above the upper one. */
void art_dot(struct canvas *canvas, int y, int x, tint color)
{
    const struct glyph *glyph =
        y < 0 || y / 2 >= canvas->height ? NULL : drawable(canvas, y / 2, x);
    if (!glyph || !glyph->ground || !color)
        return;
    tint halves[] = {glyph->ground, strcmp(glyph->text, lower_half) ? glyph->ground : glyph->ink};
    halves[y % 2] = color;
    art_put(canvas, y / 2, x, halves[0] == halves[1] ? "" : lower_half, halves[1], halves[0]);
}

void art_dots(struct canvas *canvas, struct box dots, tint color)
{
    for (int y = dots.row; y < dots.row + dots.height; y++)
        for (int x = dots.column; x < dots.column + dots.width; x++)
            art_dot(canvas, y, x, color);
}

void art_ring(struct canvas *canvas, int y, int x, int radius, tint color)
{
    for (int down = -radius; down <= radius; down++)
        for (int right = -radius; right <= radius; right++) {
            int beyond = down * down + right * right - radius * radius;
            if (beyond > -radius && beyond <= radius)
                art_dot(canvas, y + down, x + right, color);
        }
}

void art_sprite(struct canvas *canvas, int y, int x, int scale, const char *const *rows,
                const tint *tints)
{
    for (; *rows; rows++, y += scale)
        for (int i = 0; (*rows)[i]; i++)
            if ((*rows)[i] >= '0' && (*rows)[i] <= '9')
                art_dots(canvas, (struct box){y, x + i * scale, scale, scale},
                         tints[(*rows)[i] - '0']);
}
