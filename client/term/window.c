#include "client/term/window.h"

enum { BESIDE_COLUMN = CANVAS_WIDE + 2 };

/* An editor's panel has columns to spare, and no rows. */
static bool messages_go_beside(int rows, int columns)
{
    enum { ROWS_MOST = 18, TEXT_LEAST = 36 };
    return window_fits(rows, columns) && rows <= ROWS_MOST && columns >= BESIDE_COLUMN + TEXT_LEAST;
}

/* One short of the terminal's, since terminals differ over a character in the last column. */
int window_text_width(int rows, int columns)
{
    return columns - 1 - (messages_go_beside(rows, columns) ? BESIDE_COLUMN : 0);
}

static int message_rows_least(int rows)
{
    return rows <= WINDOW_ROWS_LEAST ? 0 : rows < 18 ? 1 : rows < 23 ? 3 : rows < 40 ? 4 : 6;
}

static void draw_picture(struct window *window, int columns, struct canvas_setting setting)
{
    do {
        setting.focus = window->pointer.focus;
        setting.aiming = window->pointer.aiming;
        canvas_start(&window->canvas, columns, setting);
        window->picture.draw(window->picture.subject, &window->canvas);
    } while (pointer_settle(&window->pointer, &window->canvas));
}

static void draw_size_needed(struct canvas *canvas, struct canvas_setting setting, int rows)
{
    canvas_start(canvas, setting.width, setting);
    canvas_put(
        canvas, 0, 0, STYLE_ON_YELLOW,
        phrase_of(_("The table needs %d x %d."), MAX(setting.width, WINDOW_COLUMNS_LEAST), rows)
            .text);
}

/* Nothing from this row on can be seen or picked. */
static void cut_picture(struct canvas *canvas, int row)
{
    canvas->height = MIN(canvas->height, row);
    for (int i = 0; i < canvas->spot_count; i++) {
        struct box *box = &canvas->spots[i].box;
        box->height = MAX(0, MIN(box->height, row - box->row));
    }
}

static void unfold(struct window *window, struct box *messages)
{
    int rows = backlog_rows(&window->backlog, window->unfolded, messages->width);
    int end = messages->row + messages->height;
    if (rows <= messages->height || messages->row == 0) {
        window->unfolded = 0; /* it has been shown whole, so later lines may push it away */
        return;
    }
    messages->height = MIN(rows, end - 1);
    messages->row = end - messages->height;
    cut_picture(&window->canvas, messages->row - 1);
    canvas_at(&window->canvas, messages->row - 2, 0);
    canvas_rule(&window->canvas,
                rows > messages->height ? _("Page Up shows the start") : _("Any key closes this"),
                "", false);
}

void window_draw(struct window *window, struct canvas_setting setting, int prompt_rows)
{
    struct canvas *canvas = &window->canvas;
    int rows = setting.height, columns = setting.width, height = MAX(1, rows - prompt_rows);
    bool beside = messages_go_beside(rows, columns);
    setting.width = beside ? CANVAS_WIDE : columns;
    setting.height = rows - 1 - (beside ? 0 : message_rows_least(rows));
    if (window_fits(rows, columns))
        draw_picture(window, columns, setting);
    if (!window_fits(rows, columns))
        draw_size_needed(canvas, setting, MAX(rows, WINDOW_ROWS_LEAST));
    else if (canvas->height >= rows)
        draw_size_needed(canvas, setting, canvas->height + 1);
    cut_picture(canvas, height);

    int top = beside ? 0 : canvas->height;
    window->messages = (struct box){top, beside ? BESIDE_COLUMN : 0, height - top,
                                    window_text_width(rows, columns)};
    unfold(window, &window->messages);
    window->scrolled_back =
        backlog_draw(&window->backlog, canvas, window->messages, window->scrolled_back);
    canvas_at(canvas, height - 1, 0);
}
