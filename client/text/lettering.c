#include "client/text/lettering.h"

#include <string.h>

#include "client/text/words.h"

/* clang-format off */
static const struct {
    const char *characters, *rows[LETTERING_HEIGHT];
} sheets[] = {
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
};
/* clang-format on */

/* Its width is 0 if there is none. */
struct capital {
    const char *const *rows;
    int start, width;
};

static struct capital capital_of(char character)
{
    for (int sheet = 0; sheet < COUNT(sheets); sheet++) {
        struct capital capital = {.rows = sheets[sheet].rows};
        for (const char *each = sheets[sheet].characters; *each; each++) {
            capital.width = (int)strcspn(capital.rows[0] + capital.start, "|");
            if (*each == character)
                return capital;
            capital.start += capital.width + 1;
        }
    }
    return (struct capital){0};
}

int lettering_width(int scale, const char *text)
{
    char simple[FOLDED_SIZE];
    int width = 0;
    if (!text_simplify(simple, sizeof simple, text))
        return 0;
    for (const char *character = simple; *character; character++) {
        if (!capital_of(*character).width)
            return 0;
        width += capital_of(*character).width + 1;
    }
    return MAX(0, width - 1) * scale;
}

static int draw_capital(struct canvas *canvas, int y, int x, int scale, tint color, char character)
{
    struct capital capital = capital_of(character);
    for (int row = 0; row < LETTERING_HEIGHT; row++)
        for (int i = 0; i < capital.width; i++)
            if (capital.rows[row][capital.start + i] != ' ')
                art_dots(canvas, (struct box){y + row * scale, x + i * scale, scale, scale}, color);
    return (capital.width + 1) * scale;
}

int lettering_draw(struct canvas *canvas, struct box room, int scale, tint color, const char *text)
{
    char simple[FOLDED_SIZE];
    bool cut = lettering_width(scale, text) > room.width;
    int width = 0, most = room.width - (cut ? 2 * scale : 0);
    if (!text_simplify(simple, sizeof simple, text))
        return 0;
    for (const char *next = simple; *next && width + capital_of(*next).width * scale <= most;
         next++)
        width += draw_capital(canvas, room.row, room.column + width, scale, color, *next);
    if (cut)
        width += draw_capital(canvas, room.row, room.column + width, scale, color, '.');
    return MAX(0, width - scale);
}
