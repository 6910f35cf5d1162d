/*
 * A broken or lying server, at which the client may give up, and no more. An input's first
 * paragraph chooses the desk's manner and the greeting, and each of the others one event.
 */
#include <string.h>

#include "tests/fuzz/support/choose.h"
#include "tests/fuzz/support/desk.h"
#include "tests/fuzz/support/forge.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/picture.h"

static struct bytes script;
static struct bytes input; /* the paragraph in hand */
static struct forger forger;
static struct pointer pointer;
static int drawings_left; /* each costs as much as a hundred messages */

static void check_round_trip(struct bytes frame)
{
    struct message message;
    uint8_t once[MESSAGE_SIZE], twice[MESSAGE_SIZE];
    if (!message_decode(&message, frame))
        return;
    struct bytes written = message_encode(&message, once);
    REQUIRE(written.size > 0 && message_decode(&message, written));
    REQUIRE(same_bytes(message_encode(&message, twice), written));
}

static void send_frame(struct bytes frame)
{
    check_round_trip(frame);
    desk_deliver(frame);
}

/* Damage by chance seldom lands inside a text and leaves its length right. */
static void smuggle(uint8_t *frame, size_t size)
{
    enum { SIZE = 3 };
    static const char harmful[][SIZE] = {
        "\033[H", "a\rb", "\a\b\177", "\xC2\x9BH", {'\xE2', '\x80', '\xAE'}, "a\xFF\xC3",
    };
    const char *replacement = CHOOSE(&input, harmful);
    for (uint8_t *name = frame; (name = memmem(name, frame + size - name, "ana", SIZE));)
        memcpy(name, replacement, SIZE);
}

static void send_forged(enum message_type type)
{
    struct message message;
    uint8_t buffer[MESSAGE_SIZE];
    forge(&forger, &input, type, &message);
    struct bytes frame = message_encode(&message, buffer);
    if (choose_rarely(&input, 16))
        smuggle(buffer, frame.size);
    choose_damage(&input, buffer, frame.size);
    send_frame(frame);
}

/* So that answers have something to answer, and the player meets what the lies have left. */
static void type_command(void)
{
    static const char *const lines[] = {
        "board",     "help",      "rules",     "go",     "random", "undo",   "a1 h",
        "b2",        "c3 d4",     "1",         "play 1", "2 2",    "pass",   "hint",
        "next",      "back",      "leave",     "resign", "yes",    "no",     "who",
        "play ucno", "solo ucno", "claim",     "say hi", "join x", "replay", "review",
        "retry",     "daily",     "standings", "pause",  "stats",  "bans",
    };
    const char *line = CHOOSE(&input, lines);
    desk_type((struct bytes){(const uint8_t *)line, strlen(line)});
}

static void show_picture(const struct client *client)
{
    static struct canvas canvas;
    struct canvas_setting setting = picture_choose(&input);
    struct model model = client->model;
    model.arena.on_screen = setting.pinned; /* which otherwise takes a terminal */
    if (model.welcomed && !client->options.json)
        picture_show(&model, setting, &pointer, &canvas);
}

static bool take_turn(struct client *client)
{
    enum { TYPE, RAW, DRAW, CUT, OPEN_GAME, GO_ON, FORGED };
    enum { ACTIONS = FORGED + MSG_LIMIT - MSG_OK };
    if (desk_connect() && !choose_rarely(&input, 8)) {
        send_forged(MSG_WELCOME);
        if (choose_rarely(&input, 4))
            send_forged(MSG_START);
        send_forged(MSG_OK);
        return true;
    }
    if (script.size == 0)
        return false;

    input = choose_paragraph(&script);
    int action = choose(&input, ACTIONS);
    if (action == RAW)
        send_frame(choose_bytes(&input, MESSAGE_SIZE));
    else if (action == TYPE)
        type_command();
    else if (action == DRAW && drawings_left-- > 0)
        show_picture(client);
    else if (action == CUT)
        desk_disconnect();
    else if (action >= FORGED)
        send_forged(MSG_OK + action - FORGED);
    if (action == OPEN_GAME)
        send_forged(MSG_START);
    if (action == OPEN_GAME || action == GO_ON)
        send_forged(MSG_VIEW);
    return true;
}

/* An honest server would hang up on a request that it could not read. */
static void take_request(struct bytes frame)
{
    struct request request;
    REQUIRE(request_decode(&request, frame));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    script = (struct bytes){data, size};
    input = choose_paragraph(&script);
    pointer = (struct pointer){.stage = -1, .focus = NO_SPOT};
    forger = (struct forger){0};
    drawings_left = 1;
    forger_start(&forger, &(struct bytes){data, 0});
    desk_run(choose(&input, DESK_MANNERS), &(struct desk_calls){take_turn, take_request});
    return 0;
}
