#include "tests/fuzz/support/picture.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "client/show/ending.h"
#include "client/show/scene.h"
#include "client/term/term.h"
#include "client/term/window.h"
#include "tests/fuzz/support/choose.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/output.h"

/* The screen draws until the cursor rests, so one that never did would hang it. */
enum { DRAWINGS_MOST = 3 };

struct canvas_setting picture_choose(struct bytes *input)
{
    struct canvas_setting setting = {.look = choose(input, LOOK_ART + 1)};
    setting.pinned = setting.look == LOOK_ART || !choose_rarely(input, 4);
    setting.width = (setting.pinned ? WINDOW_COLUMNS_LEAST : 1) + choose(input, 256);
    setting.height = WINDOW_ROWS_LEAST - 2 + choose(input, 80);
    setting.frame = choose(input, ENDING_FRAMES + 1);
    setting.mouse = !choose_rarely(input, 4);
    return setting;
}

void picture_show(const struct model *model, struct canvas_setting setting, struct pointer *pointer,
                  struct canvas *canvas)
{
    int drawings = 0;
    do {
        REQUIRE(++drawings <= DRAWINGS_MOST);
        setting.focus = pointer->focus;
        setting.aiming = pointer->aiming;
        canvas_start(canvas, setting.width, setting);
        scene_draw(model, canvas);
    } while (setting.pinned && pointer_settle(pointer, canvas));

    for (int i = 0; i < canvas->spot_count; i++) {
        const char *command = canvas->spots[i].command;
        REQUIRE(*command && is_harmless(command, strlen(command)));
    }
    for (int row = 0; row < canvas->height; row++) {
        struct phrase line = canvas_row(canvas, row);
        REQUIRE(phrase_width(line.text) <= setting.width);
        term_write_line(&(struct term){0}, line.text, INT_MAX);
    }
    fflush(stdout);
}
