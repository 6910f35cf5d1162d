#include "client/term/screen.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/show/scene.h"
#include "client/term/backlog.h"
#include "client/term/editor.h"
#include "client/term/pointer.h"
#include "common/sys/system.h"

enum {
    PINNED_ROWS_LEAST = 20,
    FRAME_TIME = 70 * MILLISECOND,
    WHEEL_ROWS = 3,
};

struct screen {
    const struct model *model;
    struct screen_wishes wishes;
    struct term term;
    bool takes_keys, secret;
    const struct typist *typist;
    void *owner;
    struct backlog backlog;

    struct canvas canvas;       /* the latest drawing */
    char *painted[CANVAS_ROWS]; /* what the terminal shows of it */
    int pinned_rows;            /* 0 while nothing is pinned */
    bool damaged;               /* so all must be painted again */
    int scrolled_back;
    enum mouse mouse;
    struct pointer pointer;
    int frame, frames;

    struct event *update, *tick, *resize, *suspend, *wake;
};

bool screen_takes_keys(const struct screen *screen)
{
    return screen && screen->takes_keys;
}

enum layout screen_layout(const struct screen *screen)
{
    if (!screen || screen->wishes.plain)
        return LAYOUT_PLAIN;
    const struct term *term = &screen->term;
    bool fits = term->columns >= CANVAS_WIDE && term->rows >= PINNED_ROWS_LEAST;
    return screen->takes_keys && term->ansi && fits && screen->model->welcomed ? LAYOUT_PINNED
                                                                               : LAYOUT_SCROLLING;
}

/* One short of the terminal's, since terminals differ over a character in the last column. */
static int text_width(const struct screen *screen)
{
    return screen->term.present && !screen->wishes.plain ? screen->term.columns - 1 : INT_MAX;
}

int screen_list_rows(const struct screen *screen)
{
    enum { AROUND_A_LIST = 3 };
    if (screen_layout(screen) != LAYOUT_PINNED)
        return PAGE_ROWS;
    return MAX(1, MIN(screen->term.rows - screen->canvas.height - AROUND_A_LIST, PAGE_ROWS));
}

int screen_grid_width(const struct screen *screen)
{
    return screen_layout(screen) == LAYOUT_PLAIN ? 0 : text_width(screen);
}

void screen_refresh(struct screen *screen)
{
    if (screen)
        event_active(screen->update, EV_TIMEOUT, 0);
}

/* Before writing where the prompt is. */
static void make_way(const struct screen *screen)
{
    if (screen->takes_keys && screen->term.ansi)
        term_start_drawing();
    editor_hide();
}

void screen_say(struct screen *screen, const char *text)
{
    struct phrase whole = screen->term.ansi ? phrase_of("%s", text) : phrase_flatten(text);
    for (char *lines = *text ? whole.text : NULL; lines;) {
        const char *line = strsep(&lines, "\n");
        backlog_add(&screen->backlog, line);
        make_way(screen);
        term_write_line(&screen->term, line, text_width(screen), 0, INT_MAX);
        screen->damaged |= screen->scrolled_back > 0;
        screen->scrolled_back = 0;
    }
    screen_refresh(screen);
}

void screen_say_of_picture(struct screen *screen, const char *text)
{
    if (!screen->wishes.plain)
        screen_say(screen, screen->wishes.ascii ? in_ascii(text).text : text);
}

static void start_canvas(struct screen *screen)
{
    bool pinned = screen_layout(screen) == LAYOUT_PINNED;
    canvas_start(&screen->canvas, (struct canvas_setting){
                                      .width = screen->term.columns,
                                      .ascii = screen->wishes.ascii,
                                      .pinned = pinned,
                                      .mouse = screen->wishes.mouse,
                                      .focus = pinned ? screen->pointer.focus : NO_SPOT,
                                      .aiming = pinned && screen->pointer.aiming,
                                      .frame = pinned ? screen->frame : 0,
                                  });
}

static void draw(struct screen *screen)
{
    do {
        start_canvas(screen);
        scene_draw(screen->model, &screen->canvas);
    } while (screen->canvas.setting.pinned && pointer_settle(&screen->pointer, &screen->canvas));
}

static void write_canvas(struct screen *screen)
{
    make_way(screen);
    for (int row = 0; row < screen->canvas.height; row++) {
        free(screen->painted[row]);
        screen->painted[row] = xformat("%s", canvas_row(&screen->canvas, row).text);
        term_write_line(&screen->term, screen->painted[row], INT_MAX, 0, 1);
    }
}

void screen_picture_of(struct screen *screen, const struct board *board)
{
    screen_refresh(screen);
    if (screen_layout(screen) != LAYOUT_SCROLLING)
        return;
    start_canvas(screen);
    if (board)
        board->ui->draw(board, &screen->canvas);
    else
        scene_draw(screen->model, &screen->canvas);
    make_way(screen);
    term_write_line(&screen->term, "", INT_MAX, 0, 1);
    write_canvas(screen);
    term_write_line(&screen->term, "", INT_MAX, 0, 1);
}

void screen_picture(struct screen *screen)
{
    screen_picture_of(screen, NULL);
}

/* Writes over what is there, without clearing it first, so that nothing flickers. */
static void repaint(struct screen *screen, bool pinned)
{
    enum { ROWS_UNDER_PICTURE = 4 };
    const struct term *term = &screen->term;
    int height = screen->model->welcomed ? screen->canvas.height : 0;
    term_start_drawing();
    editor_forget_screen(term->rows, term->columns);
    term_home();
    if (height > 0)
        write_canvas(screen);
    screen->scrolled_back =
        backlog_write(&screen->backlog, term, text_width(screen),
                      MAX(term->rows - height - 1, ROWS_UNDER_PICTURE), screen->scrolled_back);
    term_erase_below();
    screen->pinned_rows = pinned ? height : 0;
    term_scroll_from(term, screen->pinned_rows);
}

static void paint_changed_rows(struct screen *screen)
{
    for (int row = 0; row < screen->pinned_rows; row++) {
        struct phrase line = canvas_row(&screen->canvas, row);
        if (strcmp(line.text, screen->painted[row]) == 0)
            continue;
        term_start_drawing();
        term_replace_row(&screen->term, row, line.text);
        free(screen->painted[row]);
        screen->painted[row] = xformat("%s", line.text);
    }
}

static void set_mouse(struct screen *screen, bool pinned)
{
    enum mouse mouse = screen->canvas.aims_at_once ? MOUSE_MOTION : MOUSE_CLICKS;
    if (!pinned || !screen->wishes.mouse)
        mouse = MOUSE_OFF;
    if (mouse != screen->mouse)
        term_mouse(mouse);
    screen->mouse = mouse;
}

static void update(struct screen *screen)
{
    bool pinned = screen_layout(screen) == LAYOUT_PINNED;
    if (pinned || screen->damaged)
        draw(screen);
    if (screen->damaged || (pinned && screen->canvas.height != screen->pinned_rows))
        repaint(screen, pinned);
    else
        paint_changed_rows(screen);
    screen->damaged = false;
    set_mouse(screen, pinned);
    editor_show();
    term_flush();

    if (pinned && (screen->frame || scene_counts_down(screen->model)) &&
        !evtimer_pending(screen->tick, NULL))
        timer_start(screen->tick, screen->frame ? FRAME_TIME : SECOND / 2);
}

static void on_update(UNUSED int fd, UNUSED short what, void *screen)
{
    update(screen);
}

static void on_tick(UNUSED int fd, UNUSED short what, void *data)
{
    struct screen *screen = data;
    screen->frame = screen->frame && screen->frame < screen->frames ? screen->frame + 1 : 0;
    update(screen);
}

void screen_animate(struct screen *screen, int frames)
{
    screen->frames = frames;
    screen->frame = screen_layout(screen) == LAYOUT_PINNED;
    screen_refresh(screen);
}

void screen_ring(struct screen *screen)
{
    if (screen->term.present)
        putchar('\a');
    screen_refresh(screen);
}

static void damage(struct screen *screen)
{
    term_measure(&screen->term);
    screen->damaged = screen->takes_keys && screen->term.ansi;
    screen_refresh(screen);
}

static void on_resize(UNUSED int number, UNUSED short what, void *screen)
{
    damage(screen);
}

/* What the shell has written is pushed up out of the table's way, not written over. */
static void take_terminal(struct screen *screen)
{
    if (!screen->term.ansi)
        return;
    term_make_room(&screen->term);
    term_home();
    term_scroll_from(&screen->term, 0);
}

static void on_suspend(UNUSED int number, UNUSED short what, void *data)
{
    struct screen *screen = data;
    editor_pause();
    term_restore(&screen->term);
    screen->mouse = MOUSE_OFF;
    event_del(screen->suspend);
    raise(SIGTSTP);

    event_add(screen->suspend, NULL);
    editor_resume();
    take_terminal(screen);
    damage(screen);
}

static bool scroll_back(struct screen *screen, enum key_kind kind)
{
    int page = screen->term.rows - screen->pinned_rows - 2;
    int rows = kind == KEY_PAGE_UP || kind == KEY_PAGE_DOWN ? page : WHEEL_ROWS;
    if (kind == KEY_PAGE_UP || kind == KEY_WHEEL_UP)
        screen->scrolled_back += rows;
    else if (kind == KEY_PAGE_DOWN || kind == KEY_WHEEL_DOWN)
        screen->scrolled_back = MAX(0, screen->scrolled_back - rows);
    else
        return false;
    damage(screen);
    return true;
}

static bool on_key(void *data, struct key key, bool idle)
{
    struct screen *screen = data;
    if (key.kind != KEY_HOVER && key.kind != KEY_IGNORED)
        screen->typist->key(screen->owner);
    if (key.kind == KEY_REPAINT && screen->term.ansi) {
        damage(screen);
        return true;
    }
    if (screen_layout(screen) != LAYOUT_PINNED)
        return key.kind >= KEY_CLICK;
    if (scroll_back(screen, key.kind))
        return true;
    /* Readline loses its place in a line that is taller than the room under the table. */
    if (editor_rows(text_width(screen)) > screen->term.rows - screen->pinned_rows)
        screen->damaged = true;

    /* Drawn afresh, since the key before this one may have changed what a spot types. */
    const char *command = NULL;
    draw(screen);
    bool taken = pointer_take(&screen->pointer, &screen->canvas, key, idle, &command);
    if (command)
        screen->typist->line(screen->owner, phrase_of("%s", command).text);
    screen_refresh(screen);
    return taken;
}

static const char *prompt(const struct screen *screen)
{
    return screen->wishes.ascii ? "> " : "› ";
}

static void on_line(void *data, const char *text)
{
    struct screen *screen = data;
    if (text && !screen->secret) {
        struct phrase echo = phrase_of("%s%s", prompt(screen), text);
        text_scrub(echo.text);
        backlog_add(&screen->backlog, echo.text);
    }
    /* A line that was taller than the room under the table leaves the cursor astray. */
    if (screen->pinned_rows &&
        (screen->scrolled_back || (text && strlen(text) >= (size_t)text_width(screen))))
        screen->damaged = true;
    screen->scrolled_back = 0;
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
    screen->suspend = allocated(evsignal_new(base, SIGTSTP, on_suspend, screen));
    event_add(screen->suspend, NULL);
    take_terminal(screen);
    editor_open(base, prompt(screen), history, &calls, screen);
}

void screen_discard_typing(struct screen *screen)
{
    screen->pointer.aiming = false;
    if (screen->takes_keys)
        editor_discard();
}

void screen_hide_typing(struct screen *screen, bool hidden)
{
    screen->secret = hidden;
    if (screen->takes_keys)
        editor_keep_secret(hidden);
    else
        term_echo(!hidden);
}

/* The shell turns the echo on when it takes the terminal, and may leave it so. */
static void on_wake(UNUSED int number, UNUSED short what, void *data)
{
    const struct screen *screen = data;
    if (screen->secret && !screen->takes_keys)
        term_echo(false);
}

struct screen *screen_new(struct event_base *base, const struct model *model,
                          struct screen_wishes wishes)
{
    struct screen *screen = xalloc(sizeof *screen);
    screen->model = model;
    screen->wishes = wishes;
    screen->term = term_open();
    screen->term.ansi &= !wishes.plain;
    screen->takes_keys = !wishes.plain && screen->term.present && isatty(STDIN_FILENO);
    screen->pointer = (struct pointer){.stage = -1, .focus = NO_SPOT};
    screen->update = timer_new(base, on_update, screen);
    screen->tick = timer_new(base, on_tick, screen);
    screen->resize = allocated(evsignal_new(base, SIGWINCH, on_resize, screen));
    screen->wake = allocated(evsignal_new(base, SIGCONT, on_wake, screen));
    event_add(screen->resize, NULL);
    event_add(screen->wake, NULL);
    return screen;
}

void screen_free(struct screen *screen)
{
    if (!screen)
        return;
    /* The last picture stays on the terminal, without its cursor or its confetti. */
    screen->frame = 0;
    screen->pointer.aiming = false;
    update(screen);
    editor_close();
    if (screen->secret)
        term_echo(true);
    term_restore(&screen->term);

    for (int row = 0; row < CANVAS_ROWS; row++)
        free(screen->painted[row]);
    backlog_clear(&screen->backlog);
    timer_free(screen->update);
    timer_free(screen->tick);
    timer_free(screen->resize);
    timer_free(screen->suspend);
    timer_free(screen->wake);
    free(screen);
}
