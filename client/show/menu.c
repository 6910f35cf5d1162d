#include "client/show/menu.h"

#include <string.h>

#include "client/text/lettering.h"
#include "client/text/scenery.h"

enum { MENU_WIDTH = 74, SHIP_HEIGHT = 8, BANNER_ROWS_LEAST = 4, SCALE_MOST = 4 };

static const char title[] = "NAVAL";

static const char *const ship[SHIP_HEIGHT + 1] = {
    "                1                     ", "               111  1                 ",
    "          44    00  1                 ", "          22   03030       1122222 56 ",
    " 222211   22  0000000   1 1111        ", "    1111 00000003030300 111111    777 ",
    "77777777777777777777777777777777777   ", " 88888888888888888888888888888888     ",
};
static const tint ship_tints[] = {TINT_WHITE,  250,         244, TINT_GOLD, TINT_BRONZE,
                                  TINT_YELLOW, TINT_ORANGE, 239, 236};

/* The name stands in the sky, and a battleship on the horizon. */
static void draw_banner(struct canvas *canvas, int rows)
{
    int width = canvas->setting.width, ship_width = (int)strlen(ship[0]);
    struct font font = {FACE_HEADING, SCALE_MOST};
    while (font.scale > 1 &&
           (lettering_height(font) + 3 > 2 * rows || 5 * lettering_width(font, title) > 3 * width))
        font.scale--;
    int title_width = lettering_width(font, title), ship_scale = SCALE_MOST;
    while (ship_scale > 0 && (SHIP_HEIGHT * ship_scale > 2 * rows ||
                              title_width + ship_width * ship_scale + 6 > width))
        ship_scale--;

    int margin = (width - title_width - ship_width * ship_scale) / (ship_scale ? 3 : 2);
    int y = MAX(0, (2 * rows - lettering_height(font)) / 2);
    scenery_sky(canvas, rows, WEATHER_NIGHT);
    lettering_draw(canvas, y, margin, font, TINT_GOLD, title);
    art_sprite(canvas, 2 * rows - SHIP_HEIGHT * ship_scale, 2 * margin + title_width, ship_scale,
               ship, ship_tints);
    scenery_stars(canvas, (struct box){0, 0, rows, width});
}

struct menu menu_start(struct canvas *canvas, int lines, int share)
{
    enum { ROOMY_HEIGHT = 40 };
    int width = MIN(MENU_WIDTH, canvas->setting.width - 4), rows = canvas->setting.height - 1;
    struct menu menu = {canvas, .column = 2, .width = width, .spacing = 1};
    if (canvas_is_art(canvas)) {
        menu.column = (canvas->setting.width - width) / 2;
        menu.spacing += rows >= ROOMY_HEIGHT;
        menu.row = MIN(rows - lines * menu.spacing, rows * share / 10);
    }
    if (menu.row >= BANNER_ROWS_LEAST) {
        draw_banner(canvas, menu.row);
        menu.horizon = menu.row--;
    } else {
        menu.row = 0;
        if (canvas_is_art(canvas))
            scenery_sea(canvas, 0, 1);
        menu_put(&menu, menu_put(&menu, 0, width, STYLE_BOLD, "N A V A L") + 3, width, STYLE_BLUE,
                 "~ ~ ~");
    }
    return menu;
}

void menu_next(struct menu *menu)
{
    if (canvas_is_art(menu->canvas))
        scenery_sea(menu->canvas, menu->row + 1, menu->spacing);
    menu->row += menu->spacing;
    canvas_at(menu->canvas, menu->row, 0);
}

int menu_room(const struct menu *menu)
{
    return (menu->canvas->setting.height - 2 - menu->row) / menu->spacing;
}

void menu_finish(struct menu *menu)
{
    struct canvas *canvas = menu->canvas;
    int shore = canvas->spot_count ? menu->column + menu->width + 2 : menu->column;
    if (!canvas_is_art(canvas))
        return;
    /* Before there is anything to pick, the sea fills the place where it will be. */
    for (int rows = canvas->spot_count ? 1 : canvas->setting.height;
         rows > 0 && menu_room(menu) > 0; rows--)
        menu_next(menu);
    int depth = canvas->height - menu->horizon;
    scenery_waves(canvas, (struct box){menu->horizon, 0, depth, menu->column - 3});
    scenery_waves(canvas, (struct box){menu->horizon, shore, depth, canvas->setting.width - shore});
}

int menu_put(const struct menu *menu, int column, int room, enum style style, const char *text)
{
    return canvas_fit(menu->canvas, menu->row, menu->column + column,
                      MIN(room, menu->width - column), style, text) -
           menu->column;
}

void menu_button(const struct menu *menu, int column, int width, const char *command)
{
    struct canvas *canvas = menu->canvas;
    struct box box = {menu->row, menu->column + column - 1, 1, width + 2};
    int key = canvas_key_of(command);
    canvas_spot(canvas, key, box, command);
    if (canvas_is_art(canvas) && canvas->setting.aiming && canvas->setting.focus == key)
        art_fill(canvas, box, TINT_SEA);
}

/* Only on the painted sea is yellow sure to be legible: the terminal's own ground may be white. */
enum style menu_accent(const struct menu *menu)
{
    return canvas_is_art(menu->canvas) ? STYLE_YELLOW : STYLE_BOLD;
}
