#include "client/term/screen.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "client/term/editor.h"
#include "client/term/paint.h"
#include "client/term/screen_parts.h"
#include "common/proto.h"
#include "common/sys/system.h"

enum {
    FRAME_TIME = 70 * MILLISECOND,
    PARTING_LINES = 10,
};

bool screen_takes_keys(const struct screen *screen)
{
    return screen && screen->takes_keys;
}

enum layout screen_layout(const struct screen *screen)
{
    if (!screen || screen->wishes.plain)
        return LAYOUT_PLAIN;
    if (!has_window(screen))
        return LAYOUT_SCROLLING;
    return window_fits(screen->term.rows, screen->term.columns) ? LAYOUT_PINNED : LAYOUT_PLAIN;
}

enum look screen_look(const struct screen *screen)
{
    if (screen->wishes.ascii)
        return LOOK_ASCII;
    return has_window(screen) && screen->term.many_colors && !screen->wishes.marks ? LOOK_ART
                                                                                   : LOOK_MARKS;
}

void screen_prefer_marks(struct screen *screen, bool marks)
{
    screen->wishes.marks = marks;
}

struct canvas_setting screen_setting(const struct screen *screen)
{
    return screen->shown.setting;
}

static int text_width(const struct screen *screen)
{
    const struct term *term = &screen->term;
    if (has_window(screen))
        return window_text_width(term->rows, term->columns);
    return term->present && !screen->wishes.plain ? term->columns - 1 : INT_MAX;
}

int screen_list_rows(const struct screen *screen)
{
    enum { AROUND_A_LIST = 5 };
    if (screen_layout(screen) != LAYOUT_PINNED)
        return PAGE_ROWS;
    return MIN(screen->term.rows - AROUND_A_LIST, PAGE_ROWS);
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

static void say_line(struct screen *screen, const char *line)
{
    if (!has_window(screen)) {
        editor_hide();
        term_write_line(&screen->term, line, text_width(screen));
        return;
    }
    backlog_add(&screen->window.backlog, line);
    screen->fresh_lines++;
    screen->window.unfolded += screen->window.unfolded > 0;
    screen->window.scrolled_back = 0;
}

void screen_say(struct screen *screen, const char *text)
{
    struct phrase whole = screen->term.ansi ? phrase_of("%s", text) : phrase_flatten(text);
    for (char *lines = *text ? whole.text : NULL; lines;)
        say_line(screen, strsep(&lines, "\n"));
    screen_refresh(screen);
}

void screen_say_of_picture(struct screen *screen, const char *text)
{
    if (screen_layout(screen) != LAYOUT_PLAIN && screen_look(screen) != LOOK_ART)
        screen_say(screen, screen->wishes.ascii ? in_ascii(text).text : text);
}

void screen_unfold(struct screen *screen)
{
    screen->window.unfolded = screen->fresh_lines;
}

void screen_fold(struct screen *screen)
{
    screen->window.unfolded = 0;
}

void screen_say_whole(struct screen *screen, const char *text)
{
    int earlier = screen->fresh_lines;
    screen_say(screen, text);
    screen->window.unfolded = screen->fresh_lines - earlier;
}

void screen_picture_of(struct screen *screen, struct picture picture)
{
    screen_refresh(screen);
    if (screen_layout(screen) != LAYOUT_SCROLLING)
        return;
    struct canvas *canvas = &screen->window.canvas;
    int width = MIN(screen->term.columns, CANVAS_WIDE);
    canvas_start(canvas, width,
                 (struct canvas_setting){width, INT_MAX, screen_look(screen), .focus = NO_SPOT});
    picture.draw(picture.subject, canvas);
    say_line(screen, "");
    for (int row = 0; row < canvas->height; row++)
        term_write_line(&screen->term, canvas_row(canvas, row).text, INT_MAX);
    say_line(screen, "");
}

void screen_picture(struct screen *screen)
{
    screen_picture_of(screen, screen->window.picture);
}

void screen_draw(struct screen *screen)
{
    const struct term *term = &screen->term;
    window_draw(&screen->window,
                (struct canvas_setting){term->columns, term->rows, screen_look(screen),
                                        .pinned = true, .mouse = screen->wishes.mouse,
                                        .frame = screen->frame},
                editor_rows(term->columns));
}

static void set_mouse(struct screen *screen)
{
    enum mouse mouse = screen->window.canvas.aims_at_once ? MOUSE_MOTION : MOUSE_CLICKS;
    if (!screen->wishes.mouse)
        mouse = MOUSE_OFF;
    if (mouse != screen->mouse)
        term_mouse(mouse);
    screen->mouse = mouse;
}

/* Readline ends a line by scrolling, so only the one row above the prompt is let scroll. */
static void place_prompt(struct screen *screen, int row)
{
    term_start_drawing();
    editor_forget_screen(screen->term.rows, screen->term.columns);
    term_scroll_from(&screen->term, row - 1);
    term_move(row, 0);
    term_erase_below();
    screen->rows_known = MIN(screen->rows_known, MIN(row, screen->shown.height) - 1);
}

void screen_lose_prompt(struct screen *screen)
{
    screen->rows_known = MIN(screen->rows_known, screen->shown.height - 1);
    screen_refresh(screen);
}

static void paint(struct screen *screen)
{
    struct canvas *canvas = &screen->window.canvas, *shown = &screen->shown;
    screen_draw(screen);
    if (screen->rows_known != canvas->height)
        place_prompt(screen, canvas->height);
    paint_changes(&screen->term, canvas, shown, screen->rows_known);
    screen->rows_known = canvas->height;
    set_mouse(screen);

    struct canvas spare = *shown;
    *shown = *canvas;
    *canvas = spare;
}

static void on_update(UNUSED int fd, UNUSED short what, void *screen)
{
    if (has_window(screen))
        paint(screen);
    editor_show();
    term_flush();
}

void screen_show_frame(struct screen *screen, int frame)
{
    screen->frame = frame <= screen->frames ? frame : 0;
    if (screen->frame)
        timer_start(screen->next_frame, FRAME_TIME);
    else
        evtimer_del(screen->next_frame);
    screen_refresh(screen);
}

static void on_next_frame(UNUSED int fd, UNUSED short what, void *data)
{
    struct screen *screen = data;
    screen_show_frame(screen, screen->frame + 1);
}

void screen_animate(struct screen *screen, int frames)
{
    screen->frames = frames;
    screen_show_frame(screen, screen_layout(screen) == LAYOUT_PINNED);
}

void screen_ring(struct screen *screen)
{
    if (screen->term.present)
        putchar('\a');
    screen_refresh(screen);
}

void screen_damage(struct screen *screen)
{
    term_measure(&screen->term);
    screen->rows_known = 0;
    screen_refresh(screen);
}

static void on_resize(UNUSED int number, UNUSED short what, void *screen)
{
    screen_damage(screen);
}

static void release(struct screen *screen)
{
    term_await_answer();
    editor_pause();
    term_restore(&screen->term);
    screen->mouse = MOUSE_OFF;
}

/* Whatever stopped the program, a shell has had the terminal since, and has set its own modes. */
static void on_wake(UNUSED int number, UNUSED short what, void *data)
{
    struct screen *screen = data;
    if (screen->takes_keys) {
        tcdrain(STDIN_FILENO); /* which waits until this is the foreground job */
        release(screen);
    }
    term_set_modes(!screen->secret || screen->takes_keys);
    if (screen->takes_keys)
        editor_resume();
    if (has_window(screen))
        term_take_screen(&screen->term);
    screen_damage(screen);
}

static void on_suspend(int number, short what, void *data)
{
    struct screen *screen = data;
    release(screen);
    event_del(screen->suspend);
    event_del(screen->wake);
    raise(SIGTSTP);

    event_add(screen->suspend, NULL);
    on_wake(number, what, screen);
    event_add(screen->wake, NULL);
}

struct screen *screen_new(struct event_base *base, struct picture picture,
                          struct screen_wishes wishes)
{
    struct screen *screen = xalloc(sizeof *screen);
    screen->window.picture = picture;
    screen->wishes = wishes;
    screen->term = term_open();
    screen->term.ansi &= !wishes.plain;
    screen->takes_keys = !wishes.plain && screen->term.present && isatty(STDIN_FILENO);
    screen->window.pointer = (struct pointer){.stage = -1, .focus = NO_SPOT};
    screen->update = timer_new(base, on_update, screen);
    screen->next_frame = timer_new(base, on_next_frame, screen);
    screen->resize = allocated(evsignal_new(base, SIGWINCH, on_resize, screen));
    screen->suspend = allocated(evsignal_new(base, SIGTSTP, on_suspend, screen));
    screen->wake = allocated(evsignal_new(base, SIGCONT, on_wake, screen));
    event_add(screen->resize, NULL);
    event_add(screen->wake, NULL);
    return screen;
}

void screen_free(struct screen *screen)
{
    if (!screen)
        return;
    term_await_answer();
    editor_close();
    term_restore(&screen->term);
    /* The window has gone, and would take the parting words with it. */
    for (int age = MIN(screen->fresh_lines, PARTING_LINES); age > 0; age--)
        term_write_line(&screen->term, backlog_line(&screen->window.backlog, age),
                        screen->term.columns - 1);
    term_flush();

    canvas_free(&screen->window.canvas);
    canvas_free(&screen->shown);
    backlog_clear(&screen->window.backlog);
    timer_free(screen->update);
    timer_free(screen->next_frame);
    timer_free(screen->resize);
    timer_free(screen->suspend);
    timer_free(screen->wake);
    free(screen);
}
