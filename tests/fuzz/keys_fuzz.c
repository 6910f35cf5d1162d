/*
 * Keys and mouse reports, and the pointer that they move. An input's first line chooses a picture,
 * or none if it is empty, and the rest is what the terminal sends.
 */
#include "client/term/window.h"
#include "tests/fuzz/support/choose.h"
#include "tests/fuzz/support/forge.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/picture.h"

static void set_scene(struct bytes choices, struct model *model)
{
    static const enum message_type stories[][3] = {
        {MSG_LOBBY},
        {MSG_START, MSG_VIEW},
        {MSG_START, MSG_VIEW, MSG_END},
        {MSG_REPLAY},
        {MSG_REVIEW},
        {MSG_START, MSG_VIEW, MSG_NOTICE},
        {MSG_START, MSG_VIEW, MSG_HINT},
        {MSG_REVIEW, MSG_RETRY},
        {MSG_LOBBY, MSG_TOURNAMENT, MSG_STANDINGS},
    };
    const enum message_type *story = CHOOSE(&choices, stories);
    struct forger forger = {0};
    struct message message;
    *model = (struct model){.welcomed = true, .link = LINK_UP};
    forger_start(&forger, &(struct bytes){choices.data, choices.size});
    for (int i = 0; i < COUNT(stories[0]) && story[i]; i++) {
        forge(&forger, &choices, story[i], &message);
        if (!model_apply(model, &message))
            model->board.mode = BOARD_NONE;
    }
    model->arena.on_screen = true;
    model->alone = choose_rarely(&choices, 2);
    model->confirming = choose_rarely(&choices, 4);
}

static bool same_key(struct key one, struct key other)
{
    return one.kind == other.kind && one.size == other.size && one.row == other.row &&
           one.column == other.column;
}

/* However a slow line cuts the bytes up, they make the same key. */
static struct key decode(struct bytes bytes)
{
    struct key key = key_decode(bytes);
    REQUIRE(key.size <= MIN(bytes.size, KEY_SIZE_MOST));
    REQUIRE(key.kind == KEY_UNFINISHED ? bytes.size < KEY_SIZE_MOST : key.size > 0);
    for (size_t size = 1; size < MIN(bytes.size, key.size + 2); size++) {
        struct key early = key_decode((struct bytes){bytes.data, size});
        REQUIRE(early.kind == KEY_UNFINISHED || same_key(early, key));
    }
    if (key.kind >= KEY_CLICK && key.kind != KEY_IGNORED)
        REQUIRE(key.row >= 0 && key.column >= 0);
    return key;
}

static void press(struct pointer *pointer, const struct canvas *canvas, struct key key, bool idle)
{
    const char *command = NULL;
    bool taken = pointer_take(pointer, canvas, key, idle, &command);
    bool mouse = key.kind >= KEY_CLICK;

    /* No report is ever typed, and no key is taken from a line that has been begun. */
    REQUIRE(mouse ? taken : idle || !taken);
    REQUIRE(taken || !command);
    for (int i = 0; i < canvas->spot_count; i++)
        REQUIRE(canvas->spots[i].key == NO_SPOT || canvas_find(canvas, pointer->focus));
    if (key.kind == KEY_CLICK)
        REQUIRE((command != NULL) == (canvas_spot_at(canvas, key.row, key.column) != NULL));
    if (key.kind == KEY_HOVER || key.kind == KEY_IGNORED)
        REQUIRE(!command);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct model model;
    static struct canvas canvas;
    struct pointer pointer = {.stage = -1, .focus = NO_SPOT};
    struct bytes input = {data, size};
    struct bytes scene = choose_line(&input);
    struct canvas_setting setting = picture_choose(&scene);
    setting.pinned = true;
    setting.width = MAX(setting.width, WINDOW_COLUMNS_LEAST);
    canvas_start(&canvas, setting.width, setting);
    if (scene.size > 0) {
        set_scene(scene, &model);
        picture_show(&model, setting, &pointer, &canvas);
    }

    bool idle = true;
    for (struct key key; input.size > 0 && (key = decode(input)).kind;) {
        press(&pointer, &canvas, key, idle);
        idle = key.kind == KEY_ENTER || (idle && key.kind != KEY_OTHER);
        input = (struct bytes){input.data + key.size, input.size - key.size};
    }
    if (scene.size > 0)
        picture_show(&model, setting, &pointer, &canvas);
    return 0;
}
