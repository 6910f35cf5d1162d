#include "client/games/cards.h"

#include <stdlib.h>

#include "client/text/lettering.h"

static void write_color(struct canvas *canvas, struct box line, enum style style, enum color color)
{
    /* TRANSLATORS: green, blue, yellow and red, in two letters each. */
    static const char *const codes[COLORS] = {N_("GR"), N_("BL"), N_("YE"), N_("RE")};
    bool fits = true;
    for (enum color each = GREEN; each < COLORS; each++)
        fits &= phrase_width(color_word(each)) <= line.width;
    canvas_center(canvas, line, style, fits ? color_word(color) : _(codes[color]));
}

static void fill(struct canvas *canvas, struct box box, enum style style, const char *character)
{
    for (int row = 1; row < box.height - 1; row++)
        canvas_repeat(canvas, box.row + row, box.column + 1, box.width - 2, style, character);
}

static void draw_in_marks(struct canvas *canvas, struct box box, int card, bool playable)
{
    struct box line = {box.row + 1, box.column + 1, 1, box.width - 2};
    if (card == NO_CARD) {
        line.row = box.row + box.height / 2;
        canvas_center(canvas, line, STYLE_DIM, "·");
    } else if (card == HIDDEN_CARD) {
        canvas_frame(canvas, box, STYLE_DIM, false);
        fill(canvas, box, STYLE_DIM, "░");
    } else {
        enum color color = card_color(card);
        enum style style = STYLE_ON_GREEN + color;
        canvas_frame(canvas, box, playable ? STYLE_BOLD : STYLE_GREEN + color, playable);
        fill(canvas, box, style, " ");
        canvas_center(canvas, line, style, phrase_of("%d", card_number(card)).text);
        line.row++;
        write_color(canvas, line, style, color);
    }
}

/* A box of dots less its corners, and less `inset` all round. */
static void draw_rounded(struct canvas *canvas, struct box dots, int inset, int corner, tint color)
{
    for (int i = 0; i <= corner; i++)
        art_dots(canvas,
                 (struct box){dots.row + inset + i, dots.column + inset + corner - i,
                              dots.height - 2 * (inset + i), dots.width - 2 * (inset + corner - i)},
                 color);
}

static void draw_back(struct canvas *canvas, struct box dots)
{
    int spacing = 2 + dots.width / 8;
    draw_rounded(canvas, dots, 0, dots.height > 2, 250);
    draw_rounded(canvas, dots, dots.height > 2, 0, TINT_NIGHT);
    for (int y = 2; y < dots.height - 2; y++)
        for (int x = 2; x < dots.width - 2; x++)
            if ((abs(2 * y - dots.height + 1) + abs(2 * x - dots.width + 1)) / 2 % spacing == 0)
                art_dot(canvas, dots.row + y, dots.column + x, TINT_SWELL);
}

static void draw_face(struct canvas *canvas, struct box box, struct box dots, int card,
                      enum card_edge edge)
{
    static const tint faces[COLORS] = {[GREEN] = 34, [BLUE] = 27, [YELLOW] = 220, [RED] = 160};
    static const tint edges[] = {[EDGE_PLAIN] = 246,
                                 [EDGE_PLAYABLE] = TINT_WHITE,
                                 [EDGE_FRESH] = TINT_ORANGE,
                                 [EDGE_ADVISED] = TINT_PINK};
    enum color color = card_color(card);
    int scale = (box.height - 3) / 4, border = 1 + (scale > 2);
    tint ink = art_contrast(faces[color]);
    struct phrase number = phrase_of("%d", card_number(card));
    draw_rounded(canvas, dots, 0, border, edges[edge]);
    draw_rounded(canvas, dots, border, border - 1, faces[color]);
    struct font font = {FACE_LARGE, scale};
    lettering_draw(canvas, dots.row + 2 + (scale > 1 ? (scale + 1) / 2 : 0),
                   dots.column + (dots.width - lettering_width(font, number.text)) / 2, font, ink,
                   number.text);

    struct box line = {box.row + box.height - 2, box.column + scale, 1, box.width - 2 * scale};
    write_color(canvas, line, STYLE_BOLD, color);
    art_ink(canvas, line, ink);
}

void card_draw(struct canvas *canvas, struct box box, int card, enum card_edge edge)
{
    struct box dots = {2 * box.row, box.column, 2 * box.height, box.width};
    if (!canvas_is_art(canvas)) {
        draw_in_marks(canvas, box, card, edge == EDGE_PLAYABLE);
    } else if (card == NO_CARD) {
        draw_rounded(canvas, dots, 0, box.height > 1, 28);
        draw_rounded(canvas, dots, 1, 0, TINT_FELT);
    } else if (card == HIDDEN_CARD) {
        draw_back(canvas, dots);
    } else {
        draw_face(canvas, box, dots, card, edge);
    }
}
