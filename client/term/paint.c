#include "client/term/paint.h"

#include <string.h>

enum { GAP_WORTH_A_JUMP = 6 };

struct colors {
    enum style style;
    tint ink, ground;
};

struct brush {
    const struct term *term;
    bool lifted; /* from where the cursor was */
    struct colors colors;
};

/* What each style looks like on a ground of ours, which is dark whatever the theme. */
static const struct colors on_ground[STYLE_COUNT] = {
    [STYLE_PLAIN] = {STYLE_PLAIN, 253},        [STYLE_DIM] = {STYLE_PLAIN, 109},
    [STYLE_BOLD] = {STYLE_BOLD, 231},          [STYLE_REVERSE] = {STYLE_PLAIN, 16, 253},
    [STYLE_TYPED] = {STYLE_BOLD, 117},         [STYLE_CHAT] = {STYLE_BOLD, 213},
    [STYLE_ADVICE] = {STYLE_BOLD, 213},        [STYLE_HIT] = {STYLE_BOLD, 203},
    [STYLE_GREEN] = {STYLE_PLAIN, 84},         [STYLE_BLUE] = {STYLE_PLAIN, 75},
    [STYLE_YELLOW] = {STYLE_PLAIN, 220},       [STYLE_RED] = {STYLE_PLAIN, 203},
    [STYLE_ON_GREEN] = {STYLE_BOLD, 16, 41},   [STYLE_ON_BLUE] = {STYLE_BOLD, 231, 27},
    [STYLE_ON_YELLOW] = {STYLE_BOLD, 16, 220}, [STYLE_ON_RED] = {STYLE_BOLD, 231, 160},
};

static struct colors colors_of(const struct glyph *glyph)
{
    if (!glyph->ground)
        return (struct colors){.style = glyph->style};
    struct colors colors = on_ground[glyph->style];
    if (glyph->ink)
        colors.ink = glyph->ink;
    if (!colors.ground)
        colors.ground = glyph->ground;
    return colors;
}

static void dip(struct brush *brush, const struct glyph *glyph)
{
    struct colors wanted = colors_of(glyph), *now = &brush->colors;
    if (wanted.ground && now->ground && !*glyph->text)
        wanted = (struct colors){now->style, now->ink, wanted.ground};
    if (wanted.style != now->style || !wanted.ground != !now->ground) {
        term_set_style(brush->term, wanted.style);
        *now = (struct colors){.style = wanted.style};
    }
    term_set_tints(wanted.ink == now->ink ? 0 : wanted.ink,
                   wanted.ground == now->ground ? 0 : wanted.ground);
    *now = wanted;
}

static void paint_span(struct brush *brush, const struct glyph *glyphs, int row, int from, int to)
{
    if (!brush->lifted)
        term_save_cursor();
    brush->lifted = true;
    from -= glyphs[from].covered;
    term_move(row, from);
    for (const struct glyph *glyph = glyphs + from; glyph < glyphs + to; glyph++) {
        if (glyph->covered)
            continue;
        dip(brush, glyph);
        term_put(*glyph->text ? glyph->text : " ");
    }
}

static bool same(const struct glyph *one, const struct glyph *other)
{
    return memcmp(one, other, sizeof *one) == 0;
}

static void paint_whole_row(struct brush *brush, const struct glyph *glyphs, int row, int columns)
{
    static const struct glyph blank;
    int end = columns;
    while (end > 0 && same(&glyphs[end - 1], &blank))
        end--;
    paint_span(brush, glyphs, row, 0, end);
    if (end < columns) {
        dip(brush, &blank);
        term_erase_rest_of_row();
    }
}

static void paint_row_changes(struct brush *brush, const struct glyph *glyphs,
                              const struct glyph *shown, int row, int columns)
{
    for (int from = 0; from < columns; from++) {
        if (same(&glyphs[from], &shown[from]))
            continue;
        int to = from + 1;
        for (int next = to; next < MIN(columns, to + GAP_WORTH_A_JUMP); next++)
            if (!same(&glyphs[next], &shown[next]))
                to = next + 1;
        paint_span(brush, glyphs, row, from, to);
        from = to;
    }
}

void paint_changes(const struct term *term, const struct canvas *canvas, const struct canvas *shown,
                   int known)
{
    struct brush brush = {.term = term};
    size_t columns = canvas->columns;
    known = shown->columns == canvas->columns ? MIN(known, shown->height) : 0;
    for (int row = 0; row < canvas->height; row++) {
        const struct glyph *glyphs = canvas->glyphs + row * columns;
        const struct glyph *old = row < known ? shown->glyphs + row * columns : NULL;
        if (old && memcmp(glyphs, old, columns * sizeof *old) == 0)
            continue;
        /* Words go whole, in case the terminal gives some character another width than we do. */
        if (old && glyphs->ground)
            paint_row_changes(&brush, glyphs, old, row, canvas->columns);
        else
            paint_whole_row(&brush, glyphs, row, canvas->columns);
    }
    if (brush.lifted) {
        term_set_style(term, STYLE_PLAIN);
        term_restore_cursor();
    }
}
