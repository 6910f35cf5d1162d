#include "client/text/canvas.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/sys/system.h"
#include "common/text.h"

enum { TYPED_KEYS = 1 << 16 }; /* below this, keys are a drawing's own */

/* Lasts to the end of the statement. */
#define AS_DRAWN(canvas, words) \
    ((canvas)->setting.look == LOOK_ASCII ? in_ascii(words).text : (words))

void canvas_start(struct canvas *canvas, int columns, struct canvas_setting setting)
{
    *canvas = (struct canvas){
        .setting = setting,
        .columns = columns,
        .glyphs = canvas->glyphs,
        .spots = canvas->spots,
        .glyph_room = canvas->glyph_room,
        .spot_room = canvas->spot_room,
        .home = NO_SPOT,
    };
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->glyphs);
    free(canvas->spots);
    *canvas = (struct canvas){0};
}

static void *with_room(void *array, size_t *room, size_t count, size_t size)
{
    if (count <= *room)
        return array;
    *room = 2 * count;
    return allocated(realloc(array, *room * size));
}

struct glyph *canvas_at(struct canvas *canvas, int row, int column)
{
    if (row < 0 || column < 0 || column >= canvas->columns)
        return NULL;
    size_t columns = canvas->columns;
    if (row >= canvas->height) {
        size_t used = canvas->height * columns, needed = (row + 1) * columns;
        canvas->glyphs =
            with_room(canvas->glyphs, &canvas->glyph_room, needed, sizeof(struct glyph));
        memset(canvas->glyphs + used, 0, (needed - used) * sizeof(struct glyph));
        canvas->height = row + 1;
    }
    return &canvas->glyphs[row * columns + column];
}

static void wipe(struct glyph *glyph)
{
    *glyph = (struct glyph){.ground = glyph->ground};
}

void canvas_split(struct canvas *canvas, int row, int column)
{
    struct glyph *glyphs = canvas_at(canvas, row, 0);
    if (glyphs[column].covered)
        wipe(&glyphs[column - 1]);
    if (column + 1 < canvas->columns && glyphs[column + 1].covered)
        wipe(&glyphs[column + 1]);
}

static void set_glyph(struct canvas *canvas, int row, int column, struct letter letter,
                      enum style style)
{
    int after = column + letter.columns;
    if (row < 0 || column < (letter.columns == 0) || after > canvas->columns)
        return;
    struct glyph *glyphs = canvas_at(canvas, row, 0);
    if (!glyphs)
        return;
    if (letter.columns == 0) {
        struct glyph *base = &glyphs[column - 1 - glyphs[column - 1].covered];
        if (strlen(base->text) + letter.size < sizeof base->text)
            strncat(base->text, letter.text, letter.size);
        return;
    }

    canvas_split(canvas, row, column);
    if (letter.columns > 1)
        canvas_split(canvas, row, after - 1);
    for (int i = column; i < after; i++)
        glyphs[i] = (struct glyph){
            .style = (uint8_t)style, .covered = i > column, .ground = glyphs[i].ground};
    memcpy(glyphs[column].text, letter.text, letter.size);
}

int canvas_key_of(const char *command)
{
    unsigned hash = 0;
    for (const char *c = command; *c; c++)
        hash = hash * 31 + (uint8_t)*c;
    return TYPED_KEYS + (int)(hash % (INT_MAX - TYPED_KEYS));
}

/* As many as fit in the line. Returns the column reached. A pen without a style takes `style`. */
static int write_letters(struct canvas *canvas, struct box line, struct pen *pen, enum style style,
                         struct bytes text, bool with_keys)
{
    const char *at = (const char *)text.data, *last = at + text.size, *typed = NULL;
    int column = line.column, typed_column = 0;
    while (at < last) {
        struct letter letter = pen_read(pen, &at);
        if (*letter.text == MARK_TYPED) {
            typed = at;
            typed_column = column;
        } else if (*letter.text == MARK_TYPED_END && typed) {
            char command[2 * COMMAND_SIZE]; /* so that one too long for a spot stays so */
            text_copy(command, MIN(sizeof command, (size_t)(letter.text - typed) + 1), typed);
            canvas_spot(canvas, with_keys ? canvas_key_of(command) : NO_SPOT,
                        (struct box){line.row, typed_column - 1, 1, column - typed_column + 2},
                        command);
        } else if (column + letter.columns > line.column + line.width) {
            break;
        } else if (letter.size > 0 && (letter.columns > 0 || column > line.column)) {
            set_glyph(canvas, line.row, column, letter, pen_style(pen) ? pen_style(pen) : style);
            column += letter.columns;
        }
    }
    return column;
}

void canvas_write(struct canvas *canvas, int row, int column, struct pen *pen, const char *text,
                  size_t size)
{
    write_letters(canvas, (struct box){row, column, 1, INT_MAX / 2}, pen, STYLE_PLAIN,
                  (struct bytes){(const uint8_t *)text, size}, false);
}

static int fit(struct canvas *canvas, int row, int column, int room, enum style style,
               const char *drawn)
{
    room = MIN(room, canvas->setting.width - column);
    if (room <= 0 || !canvas_at(canvas, row, column))
        return column;

    size_t size = strlen(drawn);
    bool cut = (int)size > room && phrase_width(drawn) > room;
    column = write_letters(canvas, (struct box){row, column, 1, room - cut},
                           &(struct pen){.style = style}, style,
                           (struct bytes){(const uint8_t *)drawn, size}, true);
    const char *dots = canvas->setting.look == LOOK_ASCII ? "~" : "…";
    if (cut)
        set_glyph(canvas, row, column, (struct letter){dots, strlen(dots), 1}, STYLE_DIM);
    return column + cut;
}

int canvas_fit(struct canvas *canvas, int row, int column, int room, enum style style,
               const char *text)
{
    return fit(canvas, row, column, room, style, AS_DRAWN(canvas, text));
}

int canvas_put(struct canvas *canvas, int row, int column, enum style style, const char *text)
{
    return canvas_fit(canvas, row, column, canvas->setting.width, style, text);
}

void canvas_repeat(struct canvas *canvas, int row, int column, int count, enum style style,
                   const char *character)
{
    struct phrase drawn = phrase_of("%s", AS_DRAWN(canvas, character));
    for (int i = column; i < MIN(column + count, canvas->setting.width); i++)
        set_glyph(canvas, row, i, (struct letter){drawn.text, drawn.length, 1}, style);
}

void canvas_frame(struct canvas *canvas, struct box box, enum style style, bool doubled)
{
    static const char *const parts[2][3][3] = {
        {{"╭", "─", "╮"}, {"│", NULL, "│"}, {"╰", "─", "╯"}},
        {{"╔", "═", "╗"}, {"║", NULL, "║"}, {"╚", "═", "╝"}},
    };
    for (int i = 0; i < box.height; i++) {
        const char *const *part = parts[doubled][i == 0 ? 0 : i < box.height - 1 ? 1 : 2];
        if (part[1])
            canvas_repeat(canvas, box.row + i, box.column, box.width, style, part[1]);
        canvas_put(canvas, box.row + i, box.column, style, part[0]);
        canvas_put(canvas, box.row + i, box.column + box.width - 1, style, part[2]);
    }
}

int canvas_measure(const struct canvas *canvas, const char *text)
{
    return phrase_width(AS_DRAWN(canvas, text));
}

void canvas_center(struct canvas *canvas, struct box box, enum style style, const char *text)
{
    int margin = MAX(0, box.width - canvas_measure(canvas, text)) / 2;
    canvas_fit(canvas, box.row, box.column + margin, box.width, style, text);
}

enum { RULE_MARGIN = 3, RULE_GAP = 3 };

/* Drops a label's last parts, each whole, until the rest fits or is one part. */
static struct phrase shortened(const struct canvas *canvas, const char *label, int room)
{
    struct phrase kept = {0};
    for (const char *end = label; *end;) {
        end = strstr(end + 1, SEPARATOR);
        end = end ? end : label + strlen(label);
        struct phrase start = phrase_of("%.*s", (int)(end - label), label);
        if (kept.length == 0 || canvas_measure(canvas, start.text) <= room)
            kept = start;
    }
    return kept;
}

static int room_beside(const struct canvas *canvas, const char *left)
{
    return canvas->setting.width - 2 * RULE_MARGIN - RULE_GAP - canvas_measure(canvas, left);
}

struct phrase canvas_beside(const struct canvas *canvas, const char *left, const char *right)
{
    return shortened(canvas, right, room_beside(canvas, left));
}

void canvas_rule(struct canvas *canvas, const char *left, const char *right, bool urgent)
{
    int row = canvas->height, width = canvas->setting.width, room = width - 2 * RULE_MARGIN;
    /* Before the right label goes altogether, it gives up its first parts. */
    while (!urgent && strstr(right, SEPARATOR) &&
           canvas_measure(canvas, right) > room_beside(canvas, left))
        right = strstr(right, SEPARATOR) + strlen(SEPARATOR);
    int right_width = MIN(canvas_measure(canvas, right), room * 2 / 3);
    canvas_repeat(canvas, row, 0, width, STYLE_DIM, "─");
    bool both = urgent || right_width <= room_beside(canvas, left);
    if (both)
        room -= RULE_GAP + right_width;

    canvas_put(canvas, row, RULE_MARGIN - 1, STYLE_PLAIN, " ");
    int end =
        canvas_fit(canvas, row, RULE_MARGIN, room, STYLE_PLAIN, shortened(canvas, left, room).text);
    canvas_put(canvas, row, end, STYLE_PLAIN, " ");
    if (!both || right_width == 0)
        return;
    int column = width - RULE_MARGIN - right_width;
    canvas_repeat(canvas, row, column - 1, right_width + 2, STYLE_PLAIN, " ");
    canvas_fit(canvas, row, column, right_width, STYLE_DIM, right);
}

void canvas_spot(struct canvas *canvas, int key, struct box box, const char *command)
{
    if (strlen(command) >= COMMAND_SIZE)
        return;
    canvas->spots =
        with_room(canvas->spots, &canvas->spot_room, canvas->spot_count + 1, sizeof(struct spot));
    struct spot *spot = &canvas->spots[canvas->spot_count++];
    *spot = (struct spot){.key = key, .box = box};
    TEXT_COPY(spot->command, command);
}

const struct spot *canvas_find(const struct canvas *canvas, int key)
{
    for (int i = 0; key != NO_SPOT && i < canvas->spot_count; i++)
        if (canvas->spots[i].key == key)
            return &canvas->spots[i];
    return NULL;
}

const struct spot *canvas_spot_at(const struct canvas *canvas, int row, int column)
{
    for (int i = 0; i < canvas->spot_count; i++) {
        const struct box *box = &canvas->spots[i].box;
        if (row >= box->row && row < box->row + box->height && column >= box->column &&
            column < box->column + box->width)
            return &canvas->spots[i];
    }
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
    for (int i = 0; i < canvas->spot_count; i++) {
        struct box here = from->box, to = canvas->spots[i].box;
        int rows = beyond(here.row, here.height, to.row, to.height);
        int columns = beyond(here.column + 1, here.width - 2, to.column + 1, to.width - 2);
        int ahead = rows * down + columns * right, aside = abs(down ? columns : rows);
        int distance = 100 * aside + 4 * ahead + (down && to.column != here.column);
        if (canvas->spots[i].key != NO_SPOT && ahead > 0 && distance < least) {
            best = &canvas->spots[i];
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
    const struct glyph *under = canvas_at(canvas, row, column);
    if (under)
        canvas_put(canvas, row, column, is_filled(under) ? under->style : STYLE_BOLD, bracket);
}

void canvas_draw_cursor(struct canvas *canvas)
{
    const struct spot *spot = canvas_find(canvas, canvas->setting.focus);
    if (!spot || !canvas->setting.aiming || spot->key < canvas->own_cursors)
        return;
    struct box box = spot->box;
    int inset = box.height > 2;
    for (int row = box.row + inset; row < box.row + box.height - inset; row++) {
        put_bracket(canvas, row, box.column, "[");
        put_bracket(canvas, row, box.column + box.width - 1, "]");
    }
}

static bool is_blank(const struct glyph *glyph)
{
    return !glyph->covered && (!*glyph->text || (*glyph->text == ' ' && !is_filled(glyph)));
}

struct phrase canvas_row(const struct canvas *canvas, int row)
{
    const struct glyph *glyphs = canvas->glyphs + (size_t)row * canvas->columns;
    int end = canvas->columns;
    while (end > 0 && is_blank(&glyphs[end - 1]))
        end--;

    struct phrase line = {0};
    enum style style = STYLE_PLAIN;
    for (const struct glyph *glyph = glyphs; glyph < glyphs + end; glyph++) {
        if (glyph->style != style)
            phrase_put(&line, (char[]){MARK_STYLE, (char)('A' + glyph->style)}, 2);
        style = glyph->style;
        const char *text = *glyph->text ? glyph->text : " ";
        if (!glyph->covered)
            phrase_put(&line, text, strlen(text));
    }
    return line;
}
