#include "client/text/canvas.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/text.h"

enum { TYPED_KEYS = 1 << 16 }; /* below this, keys are a drawing's own */

static const char *const plainer[][2] = {
    {SEPARATOR, ", "}, {"·", "."}, {"●", "X"}, {"◇", "?"}, {"◆", "*"}, {"□", "+"}, {"■", "#"},
    {"─", "-"},        {"│", "|"}, {"╭", "+"}, {"╮", "+"}, {"╰", "+"}, {"╯", "+"}, {"═", "="},
    {"║", "#"},        {"╔", "#"}, {"╗", "#"}, {"╚", "#"}, {"╝", "#"}, {"░", "/"}, {"…", "~"},
};

struct phrase in_ascii(const char *text)
{
    struct phrase plain = {0};
    while (*text) {
        int i = 0, columns;
        while (i < COUNT(plainer) && strncmp(text, plainer[i][0], strlen(plainer[i][0])) != 0)
            i++;
        size_t size = i < COUNT(plainer) ? strlen(plainer[i][0]) : text_step(text, &columns);
        if (i < COUNT(plainer))
            phrase_add(&plain, "%s", plainer[i][1]);
        else
            phrase_add(&plain, "%.*s", (int)size, text);
        text += size;
    }
    return plain;
}

static struct phrase as_drawn(const struct canvas *canvas, const char *text)
{
    return canvas->setting.ascii ? in_ascii(text) : phrase_of("%s", text);
}

void canvas_start(struct canvas *canvas, struct canvas_setting setting)
{
    memset(canvas, 0, sizeof *canvas);
    canvas->setting = setting;
    canvas->setting.width = MIN(setting.width, CANVAS_WIDE);
    canvas->home = NO_SPOT;
}

static void set_glyph(struct canvas *canvas, int row, int column, struct letter letter,
                      enum style style)
{
    struct glyph *glyphs = canvas->glyphs[row];
    if (letter.columns == 0) {
        struct glyph *base = &glyphs[column - 1 - glyphs[column - 1].covered];
        if (strlen(base->text) + letter.size < sizeof base->text)
            strncat(base->text, letter.text, letter.size);
        return;
    }

    /* Half of a wide character cannot be shown. */
    int after = column + letter.columns;
    if (glyphs[column].covered)
        glyphs[column - 1] = (struct glyph){0};
    if (after < CANVAS_WIDE && glyphs[after].covered)
        glyphs[after] = (struct glyph){0};
    for (int i = column; i < after; i++)
        glyphs[i] = (struct glyph){.style = (uint8_t)style, .covered = i > column};
    memcpy(glyphs[column].text, letter.text, letter.size);
}

static void add_typed_spot(struct canvas *canvas, int row, int from, int to, const char *start,
                           const char *end)
{
    struct phrase command = phrase_of("%.*s", (int)(end - start), start);
    unsigned hash = 0;
    for (const char *c = command.text; *c; c++)
        hash = hash * 31 + (uint8_t)*c;
    int key = TYPED_KEYS + (int)(hash % (INT_MAX - TYPED_KEYS));
    canvas_spot(canvas, (struct spot){key, row, from - 1, 1, to - from + 2, ""}, command.text);
}

int canvas_fit(struct canvas *canvas, int row, int column, int room, enum style style,
               const char *text)
{
    struct phrase drawn = as_drawn(canvas, text);
    int start = column, end = MIN(column + room, canvas->setting.width), typed_column = 0;
    bool cut = column + phrase_width(drawn.text) > end;
    if (row < 0 || row >= CANVAS_ROWS || column < 0 || column >= end)
        return column;
    canvas->height = MAX(canvas->height, row + 1);

    struct pen pen = {.style = style};
    for (const char *at = drawn.text, *typed = at; *at;) {
        struct letter letter = pen_read(&pen, &at);
        if (*letter.text == MARK_TYPED) {
            typed = at;
            typed_column = column;
        } else if (*letter.text == MARK_TYPED_END) {
            add_typed_spot(canvas, row, typed_column, column, typed, letter.text);
        } else if (column + letter.columns > end - cut) {
            const char *dots = canvas->setting.ascii ? "~" : "…";
            set_glyph(canvas, row, column, (struct letter){dots, strlen(dots), 1}, STYLE_DIM);
            return column + 1;
        } else if (letter.size > 0 && (letter.columns > 0 || column > start)) {
            set_glyph(canvas, row, column, letter, pen_style(&pen) ? pen_style(&pen) : style);
            column += letter.columns;
        }
    }
    return column;
}

int canvas_put(struct canvas *canvas, int row, int column, enum style style, const char *text)
{
    return canvas_fit(canvas, row, column, CANVAS_WIDE, style, text);
}

void canvas_repeat(struct canvas *canvas, int row, int column, int count, enum style style,
                   const char *character)
{
    for (int i = 0; i < count; i++)
        canvas_put(canvas, row, column + i, style, character);
}

static int drawn_width(const struct canvas *canvas, const char *text)
{
    return phrase_width(as_drawn(canvas, text).text);
}

/* Drops a label's last parts, each whole, until the rest fits. */
static struct phrase shortened(const struct canvas *canvas, const char *label, int room)
{
    struct phrase kept = phrase_of("%s", label);
    for (const char *end = label;
         drawn_width(canvas, label) > room && (end = strstr(end + 1, SEPARATOR));) {
        struct phrase start = phrase_of("%.*s", (int)(end - label), label);
        if (drawn_width(canvas, start.text) <= room)
            kept = start;
    }
    return kept;
}

void canvas_rule(struct canvas *canvas, const char *left, const char *right, bool urgent)
{
    enum { MARGIN = 3, GAP = 3 };
    int row = canvas->height, width = canvas->setting.width, room = width - 2 * MARGIN;
    int right_width = MIN(drawn_width(canvas, right), room * 2 / 3);
    canvas_repeat(canvas, row, 0, width, STYLE_DIM, "─");
    bool both = urgent || drawn_width(canvas, left) + GAP + right_width <= room;
    if (both)
        room -= GAP + right_width;

    canvas_put(canvas, row, MARGIN - 1, STYLE_PLAIN, " ");
    int end =
        canvas_fit(canvas, row, MARGIN, room, STYLE_PLAIN, shortened(canvas, left, room).text);
    canvas_put(canvas, row, end, STYLE_PLAIN, " ");
    if (!both)
        return;
    int column = width - MARGIN - right_width;
    canvas_repeat(canvas, row, column - 1, right_width + 2, STYLE_PLAIN, " ");
    canvas_fit(canvas, row, column, right_width, STYLE_DIM, right);
}

struct spot *canvas_spot(struct canvas *canvas, struct spot spot, const char *command)
{
    if (canvas->spot_count == CANVAS_SPOTS)
        return NULL;
    TEXT_COPY(spot.command, command);
    canvas->spots[canvas->spot_count] = spot;
    return &canvas->spots[canvas->spot_count++];
}

const struct spot *canvas_find(const struct canvas *canvas, int key)
{
    for (int i = 0; i < canvas->spot_count; i++)
        if (canvas->spots[i].key == key)
            return &canvas->spots[i];
    return NULL;
}

const struct spot *canvas_spot_at(const struct canvas *canvas, int row, int column)
{
    for (const struct spot *spot = canvas->spots; spot < canvas->spots + canvas->spot_count; spot++)
        if (row >= spot->row && row < spot->row + spot->height && column >= spot->column &&
            column < spot->column + spot->width)
            return spot;
    return NULL;
}

/* How far one stretch of rows or columns lies beyond another; 0 where they overlap. */
static int beyond(int start, int size, int other_start, int other_size)
{
    if (other_start >= start + size)
        return other_start - (start + size) + 1;
    return MIN(0, other_start + other_size - start - 1);
}

const struct spot *canvas_neighbor(const struct canvas *canvas, const struct spot *from, int down,
                                   int right)
{
    const struct spot *best = NULL;
    int least = INT_MAX;
    for (const struct spot *to = canvas->spots; to < canvas->spots + canvas->spot_count; to++) {
        int rows = beyond(from->row, from->height, to->row, to->height);
        int columns = beyond(from->column + 1, from->width - 2, to->column + 1, to->width - 2);
        int ahead = rows * down + columns * right, aside = abs(down ? columns : rows);
        int distance = 100 * aside + 4 * ahead + (down && to->column != from->column);
        if (ahead > 0 && distance < least) {
            best = to;
            least = distance;
        }
    }
    return best;
}

static bool is_filled(const struct glyph *glyph)
{
    return glyph->style == STYLE_REVERSE || glyph->style >= STYLE_ON_GREEN;
}

/* It makes no hole in a ship. */
static void put_bracket(struct canvas *canvas, int row, int column, const char *bracket)
{
    if (row >= CANVAS_ROWS || column < 0 || column >= CANVAS_WIDE)
        return;
    const struct glyph *under = &canvas->glyphs[row][column];
    canvas_put(canvas, row, column, is_filled(under) ? under->style : STYLE_BOLD, bracket);
}

void canvas_draw_cursor(struct canvas *canvas)
{
    const struct spot *spot = canvas_find(canvas, canvas->setting.focus);
    if (!spot || !canvas->setting.aiming)
        return;
    int inset = spot->height > 2;
    for (int row = spot->row + inset; row < spot->row + spot->height - inset; row++) {
        put_bracket(canvas, row, spot->column, "[");
        put_bracket(canvas, row, spot->column + spot->width - 1, "]");
    }
}

static bool is_blank(const struct glyph *glyph)
{
    return !glyph->covered && (!*glyph->text || (*glyph->text == ' ' && !is_filled(glyph)));
}

struct phrase canvas_row(const struct canvas *canvas, int row)
{
    const struct glyph *glyphs = canvas->glyphs[row];
    int end = CANVAS_WIDE;
    while (end > 0 && is_blank(&glyphs[end - 1]))
        end--;

    struct phrase line = {0};
    enum style style = STYLE_PLAIN;
    for (const struct glyph *glyph = glyphs; glyph < glyphs + end; glyph++) {
        if (glyph->style != style)
            phrase_add(&line, "%c%c", MARK_STYLE, 'A' + glyph->style);
        style = glyph->style;
        if (!glyph->covered)
            phrase_add(&line, "%s", *glyph->text ? glyph->text : " ");
    }
    return line;
}

struct phrase with_commas(const char *label)
{
    struct phrase text = {0};
    for (const char *end; (end = strstr(label, SEPARATOR)); label = end + strlen(SEPARATOR))
        phrase_add(&text, "%.*s, ", (int)(end - label), label);
    phrase_add(&text, "%s", label);
    return text;
}

struct phrase clipped(const char *name, int room)
{
    if (phrase_width(name) <= room)
        return phrase_of("%s", name);
    return phrase_of("%.*s…", (int)phrase_fit(name, room - 1), name);
}
