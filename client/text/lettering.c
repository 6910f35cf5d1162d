#include "client/text/lettering.h"

#include <ctype.h>
#include <string.h>

#include "common/text.h"

enum { SMALL_HEIGHT = 5, LARGE_HEIGHT = 7 };

/* Letters side by side, each ended by a bar. One that is named in upper case has an accent, which
 * stands in the gap over the line. */
struct sheet {
    const char *names, *rows[LARGE_HEIGHT + 1]; /* the last is NULL */
};

static const char accented[] = "áÁéÉíÍóÓúÚñÑ";

/* clang-format off */
static const struct sheet small[] = {
    {"abcdefghijklmnopq",
     {" # |## | ##|## |###|###| ###|# #|###|  #|#  #|#  |#   #|#  #| ## |## | ## |",
      "# #|# #|#  |# #|#  |#  |#   |# #| # |  #|# # |#  |## ##|## #|#  #|# #|#  #|",
      "###|## |#  |# #|## |## |# ##|###| # |  #|##  |#  |# # #|# ##|#  #|## |#  #|",
      "# #|# #|#  |# #|#  |#  |#  #|# #| # |# #|# # |#  |#   #|#  #|#  #|#  |# # |",
      "# #|## | ##|## |###|#  | ## |# #|###| # |#  #|###|#   #|#  #| ## |#  | # #|"}},
    {"rstuvwxyz .-'_:+",
     {"## | ##|###|# #|# #|#   #|# #|# #|###| | |  |#|   | |   |",
      "# #|#  | # |# #|# #|#   #|# #|# #|  #| | |  |#|   |#| # |",
      "## | # | # |# #|# #|# # #| # | # | # | | |##| |   | |###|",
      "# #|  #| # |# #|# #|## ##|# #| # |#  | | |  | |   |#| # |",
      "# #|## | # |###| # |#   #|# #| # |###| |#|  | |###| |   |"}},
    {"0123456789",
     {"###| # |###|###|# #|###|###|###|###|###|",
      "# #|## |  #|  #|# #|#  |#  |  #|# #|# #|",
      "# #| # |###| ##|###|###|###|  #|###|###|",
      "# #| # |#  |  #|  #|  #|# #|  #|# #|  #|",
      "###|###|###|###|  #|###|###|  #|###|###|"}},
    {"AEIOUN",
     {" ##| ##| ##|  ##| ##|####|",
      "   |   |   |    |   |    |",
      " # |###|###| ## |# #|#  #|",
      "# #|## | # |#  #|# #|## #|",
      "###|#  | # |#  #|# #|# ##|",
      "# #|###|###| ## |###|#  #|"}},
    {NULL},
};

static const struct sheet large[] = {
    {"abcdefghijklmn",
     {" ### |#### | ### |#### |#####|#####| ### |#   #|###|    #|#   #|#    |#   #|#   #|",
      "#   #|#   #|#   #|#   #|#    |#    |#   #|#   #| # |    #|#  # |#    |## ##|##  #|",
      "#   #|#   #|#    |#   #|#    |#    |#    |#   #| # |    #|# #  |#    |# # #|##  #|",
      "#####|#### |#    |#   #|#### |#### |# ###|#####| # |    #|##   |#    |# # #|# # #|",
      "#   #|#   #|#    |#   #|#    |#    |#   #|#   #| # |#   #|# #  |#    |#   #|#  ##|",
      "#   #|#   #|#   #|#   #|#    |#    |#   #|#   #| # |#   #|#  # |#    |#   #|#  ##|",
      "#   #|#### | ### |#### |#####|#    | ### |#   #|###| ### |#   #|#####|#   #|#   #|"}},
    {"opqrstuvwxyz ",
     {" ### |#### | ### |#### | ####|#####|#   #|#   #|#   #|#   #|#   #|#####| |",
      "#   #|#   #|#   #|#   #|#    |  #  |#   #|#   #|#   #|#   #|#   #|    #| |",
      "#   #|#   #|#   #|#   #|#    |  #  |#   #|#   #|#   #| # # | # # |   # | |",
      "#   #|#### |#   #|#### | ### |  #  |#   #|#   #|# # #|  #  |  #  |  #  | |",
      "#   #|#    |# # #|# #  |    #|  #  |#   #| # # |# # #| # # |  #  | #   | |",
      "#   #|#    |#  # |#  # |    #|  #  |#   #| # # |## ##|#   #|  #  |#    | |",
      " ### |#    | ## #|#   #|#### |  #  | ### |  #  |#   #|#   #|  #  |#####| |"}},
    {"0123456789:",
     {" ### |  #  | ### | ### |   # |#####| ### |#####| ### | ### | |",
      "#   #| ##  |#   #|#   #|  ## |#    |#    |    #|#   #|#   #| |",
      "#   #|# #  |    #|    #| # # |#### |#    |   # |#   #|#   #|#|",
      "#   #|  #  |  ## |  ## |#  # |    #|#### |   # | ### | ####| |",
      "#   #|  #  | #   |    #|#####|    #|#   #|  #  |#   #|    #|#|",
      "#   #|  #  |#    |#   #|   # |#   #|#   #|  #  |#   #|    #| |",
      " ### |#####|#####| ### |   # | ### | ### |  #  | ### | ### | |"}},
    {NULL},
};
/* clang-format on */

/* Its width is 0 if there is none. */
struct capital {
    const char *const *rows;
    int start, width;
};

static struct capital find_capital(enum face face, char name)
{
    for (const struct sheet *sheet = face == FACE_SMALL ? small : large; sheet->names; sheet++) {
        struct capital capital = {.rows = sheet->rows};
        for (const char *each = sheet->names; *each; each++) {
            capital.width = (int)strcspn(capital.rows[0] + capital.start, "|");
            if (*each == name)
                return capital;
            capital.start += capital.width + 1;
        }
    }
    return (struct capital){0};
}

/* The names of a text's capitals, a byte for each. */
static struct phrase spell(enum face face, const char *text)
{
    struct phrase names = {0};
    for (int columns; *text; text += text_step(text, &columns)) {
        char character[8], simple[WORD_SIZE];
        text_copy(character, text_step(text, &columns) + 1, text);
        if (!text_simplify(simple, sizeof simple, character))
            return (struct phrase){0};
        if (face == FACE_SMALL && strstr(accented, character))
            *simple = (char)toupper(*simple);
        phrase_add(&names, "%s", simple);
    }
    return names;
}

/* From one capital to the next. */
static int advance(struct font font, struct capital capital)
{
    return (capital.width + (font.face == FACE_HEADING) + 1) * font.scale;
}

int lettering_height(struct font font)
{
    return (font.face == FACE_SMALL ? SMALL_HEIGHT : LARGE_HEIGHT) * font.scale;
}

int lettering_width(struct font font, const char *text)
{
    struct phrase names = spell(font.face, text);
    int width = 0;
    for (const char *name = names.text; *name; name++) {
        struct capital capital = find_capital(font.face, *name);
        if (capital.width == 0)
            return 0;
        width += advance(font, capital);
    }
    return MAX(0, width - font.scale);
}

struct phrase lettering_clipped(struct font font, const char *text, int room)
{
    struct phrase kept = phrase_of("%s", text);
    for (size_t size = kept.length; size > 0 && lettering_width(font, kept.text) > room; size--) {
        text_copy(kept.text, size, text);
        kept.length = strlen(kept.text);
        phrase_add(&kept, ".");
    }
    return kept;
}

static void draw_names(struct canvas *canvas, int y, int x, struct font font, tint color,
                       const char *names)
{
    int scale = font.scale, stroke = font.face == FACE_HEADING ? 2 * scale : scale;
    for (; *names; names++) {
        struct capital capital = find_capital(font.face, *names);
        int top = isupper((unsigned char)*names) ? y - scale : y;
        for (int row = 0; capital.width > 0 && capital.rows[row]; row++)
            for (int i = 0; i < capital.width; i++)
                if (capital.rows[row][capital.start + i] != ' ')
                    art_dots(canvas, (struct box){top + row * scale, x + i * scale, scale, stroke},
                             color);
        x += advance(font, capital);
    }
}

void lettering_draw(struct canvas *canvas, int y, int x, struct font font, tint color,
                    const char *text)
{
    struct phrase names = spell(font.face, text);
    if (font.face == FACE_HEADING && font.scale > 1)
        draw_names(canvas, y + 1, x + 1, font, TINT_BLACK, names.text);
    draw_names(canvas, y, x, font, color, names.text);
}
