/* What each key does: to the picture, to the messages, or to the line being typed. */
#include <string.h>

#include "client/term/editor.h"
#include "client/term/screen_parts.h"

enum { WHEEL_ROWS = 3 };

/* Where the marks are two columns wide, only ASCII keeps a grid together. */
static void take_width(struct screen *screen, int columns)
{
    if (term_take_answer() && columns == 2) {
        screen->wishes.ascii = true;
        text_widen_ambiguous();
        screen_damage(screen);
    }
}

static bool scroll_back(struct window *window, enum key_kind kind)
{
    int page = MAX(1, window->messages.height - 1);
    int rows = kind == KEY_PAGE_UP || kind == KEY_PAGE_DOWN ? page : WHEEL_ROWS;
    if (kind == KEY_PAGE_UP || kind == KEY_WHEEL_UP)
        window->scrolled_back += rows;
    else if (kind == KEY_PAGE_DOWN || kind == KEY_WHEEL_DOWN)
        window->scrolled_back = MAX(0, window->scrolled_back - rows);
    else
        return false;
    return true;
}

/* Where a command such as "play GAME" or "who [PAGE]" leaves off for the player to go on. */
static const char *first_blank(const char *command)
{
    for (const char *word = command; (word = strchr(word, ' ')) && *++word;)
        if (*word == '[' || strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") > 1 ||
            memchr(word, '|', strcspn(word, " ")))
            return word;
    return NULL;
}

static void begin_answer(struct screen *screen)
{
    screen->fresh_lines = screen->window.unfolded = screen->window.scrolled_back = 0;
}

static void pick(struct screen *screen, const char *command, bool from_messages)
{
    const char *blank = from_messages ? first_blank(command) : NULL;
    struct phrase line = phrase_of("%.*s", blank ? (int)(blank - command) : COMMAND_SIZE, command);
    begin_answer(screen);
    if (blank && *blank != '[')
        screen_offer(screen, line.text);
    else
        screen->typist->line(screen->owner, line.text);
}

static bool on_key(void *data, struct key key, bool idle)
{
    struct screen *screen = data;
    struct window *window = &screen->window;
    bool deliberate = key_is_deliberate(key);
    if (key.kind == KEY_POSITION)
        take_width(screen, key.column);
    if (deliberate) {
        screen_show_frame(screen, 0);
        screen->typist->key(screen->owner, idle || key.kind >= KEY_CLICK);
    }
    screen_refresh(screen);
    if (!has_window(screen))
        return key.kind >= KEY_CLICK;
    if (key.kind == KEY_REPAINT)
        screen_damage(screen);
    if (key.kind == KEY_REPAINT || scroll_back(window, key.kind))
        return true;
    if (!idle && key.kind == KEY_TEXT && !window->unfolded) {
        window->pointer.aiming = false;
        return false;
    }

    /* Drawn afresh, since the key before this one may have changed what a spot types. */
    const char *command = NULL;
    screen_draw(screen);
    bool taken = pointer_take(&window->pointer, &window->canvas, key, idle, &command);
    if (deliberate)
        window->unfolded = 0;
    if (command)
        pick(screen, command,
             key.kind == KEY_CLICK && key.row >= window->messages.row &&
                 key.column >= window->messages.column - 1);
    return taken;
}

static const char *prompt(const struct screen *screen)
{
    return screen->wishes.ascii ? "> " : "› ";
}

static void on_line(void *data, const char *text)
{
    struct screen *screen = data;
    if (text && *text && !screen->secret) {
        struct phrase echo = phrase_of("%s%s", prompt(screen), text);
        text_scrub(echo.text);
        backlog_add(&screen->window.backlog, echo.text);
    }
    screen_lose_prompt(screen);
    begin_answer(screen);
    screen->typist->line(screen->owner, text);
    screen_refresh(screen);
}

static void on_complete(void *data, const char *line, struct completions *completions)
{
    const struct screen *screen = data;
    screen->typist->complete(screen->owner, line, completions);
}

static void on_say(void *screen, const char *text)
{
    screen_say(screen, text);
}

void screen_read_keys(struct screen *screen, const char *history, const struct typist *typist,
                      void *owner)
{
    static const struct editor_calls calls = {on_key, on_line, on_complete, on_say};
    struct event_base *base = event_get_base(screen->update);
    screen->typist = typist;
    screen->owner = owner;
    event_add(screen->suspend, NULL);
    if (has_window(screen))
        term_take_screen(&screen->term);
    editor_open(base, prompt(screen), history, &calls, screen);
    if (has_window(screen) && !screen->wishes.ascii)
        term_ask_width();
}

void screen_discard_typing(struct screen *screen)
{
    screen->window.pointer.aiming = false;
    if (screen->takes_keys)
        editor_discard();
    screen_lose_prompt(screen);
}

void screen_offer(struct screen *screen, const char *text)
{
    screen->window.pointer.aiming = false;
    if (screen_takes_keys(screen))
        editor_offer(text);
    screen_refresh(screen);
}

void screen_hide_typing(struct screen *screen, bool hidden)
{
    screen->secret = hidden;
    if (screen->takes_keys)
        editor_keep_secret(hidden);
    else
        term_set_modes(!hidden);
}
