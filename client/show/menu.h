/* What the front door and a lobby share: a banner, and rows of things to pick under it. */
#pragma once

#include "client/session/model.h"

struct menu {
    struct canvas *canvas;
    int row;           /* the one being written */
    int column, width; /* of every row */
    int horizon;       /* the first row under the banner */
    int spacing;       /* rows from one to the next */
};

/* In the art, the banner takes what `lines` rows leave, up to a `share` in ten of the height. */
struct menu menu_start(struct canvas *canvas, int lines, int share);
void menu_next(struct menu *menu);
void menu_finish(struct menu *menu);

/* The lines that can still be written. */
int menu_room(const struct menu *menu);

/* Each of these counts columns from the menu's first. This one returns the column after it. */
int menu_put(const struct menu *menu, int column, int room, enum style style, const char *text);

/* Makes `width` columns type a command. It comes before the text that goes on it. */
void menu_button(const struct menu *menu, int column, int width, const char *command);

/* For a note that should catch the eye. */
enum style menu_accent(const struct menu *menu);
