#include "client/term/pointer.h"

bool pointer_settle(struct pointer *pointer, const struct canvas *canvas)
{
    struct pointer before = *pointer;
    bool new_stage = pointer->stage != canvas->stage;
    if (new_stage)
        pointer->aiming =
            (canvas->aims_at_once && !canvas->on_enter) || (canvas->keeps_aim && pointer->aiming);
    if (new_stage || !canvas_find(canvas, pointer->focus)) {
        const struct spot *home = canvas_find(canvas, canvas->home);
        pointer->focus = home ? home->key : NO_SPOT;
        for (int i = 0; pointer->focus == NO_SPOT && i < canvas->spot_count; i++)
            pointer->focus = canvas->spots[i].key;
    }
    pointer->stage = canvas->stage;
    return pointer->focus != before.focus || pointer->aiming != before.aiming;
}

static bool take_mouse(struct pointer *pointer, const struct canvas *canvas, struct key key,
                       const char **command)
{
    const struct spot *spot = canvas_spot_at(canvas, key.row, key.column);
    if (key.kind == KEY_RIGHT_CLICK && canvas->on_space)
        *command = canvas->on_space;
    bool hovering = key.kind == KEY_HOVER && canvas->aims_at_once;
    if (spot && spot->key != NO_SPOT && (key.kind == KEY_CLICK || hovering)) {
        pointer->focus = spot->key;
        pointer->aiming = canvas->aims_at_once;
    }
    if (spot && key.kind == KEY_CLICK)
        *command = spot->command;
    return true;
}

/* Up is the history's until the cursor shows; the other arrows have no use on an empty line. */
static bool take_arrow(struct pointer *pointer, const struct canvas *canvas, enum key_kind arrow,
                       const char **command)
{
    const struct spot *spot = canvas_find(canvas, pointer->focus);
    const char *shortcut = arrow == KEY_LEFT    ? canvas->on_left
                           : arrow == KEY_RIGHT ? canvas->on_right
                                                : NULL;
    if (shortcut && !pointer->aiming) {
        *command = shortcut;
        return true;
    }
    if (!spot || (arrow == KEY_UP && !pointer->aiming && !canvas->on_enter))
        return false;

    const struct spot *next = canvas_neighbor(canvas, spot, (arrow == KEY_DOWN) - (arrow == KEY_UP),
                                              (arrow == KEY_RIGHT) - (arrow == KEY_LEFT));
    if (next && pointer->aiming)
        pointer->focus = next->key;
    pointer->aiming = true;
    return true;
}

bool pointer_take(struct pointer *pointer, const struct canvas *canvas, struct key key, bool idle,
                  const char **command)
{
    const struct spot *spot = canvas_find(canvas, pointer->focus);
    if (key.kind >= KEY_CLICK)
        return take_mouse(pointer, canvas, key, command);
    if (idle && key.kind >= KEY_UP && key.kind <= KEY_LEFT)
        return take_arrow(pointer, canvas, key.kind, command);

    if (idle && key.kind == KEY_ENTER && pointer->aiming && spot) {
        *command = spot->command;
        return true;
    }
    const char *shortcut = key.kind == KEY_SPACE   ? canvas->on_space
                           : key.kind == KEY_ENTER ? canvas->on_enter
                                                   : NULL;
    if (idle && shortcut) {
        *command = shortcut;
        pointer->aiming = true;
        return true;
    }
    if (!idle || key.kind == KEY_TEXT || key.kind == KEY_PASTE_START)
        pointer->aiming = false;
    return false;
}
