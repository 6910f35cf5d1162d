/* Where the cards lie, in a window of any size. */
#include "client/games/cards.h"
#include "client/games/clock.h"

enum { SCALE_MOST = 5, WORDS_ROWS = 4 }; /* two headings, the slots' numbers, and a card's lift */
enum { STAGE_CHOOSING = 1, STAGE_WHICH_CARD };

/* The first card of each hand, and the center. */
struct table {
    struct box backs, hand, center;
    int gap;
    int numbers_row, foot_row;
};

static struct table table_of_marks(const struct canvas *canvas)
{
    enum { CARD_ROWS = 4, BACK_ROWS = 3 };
    bool wide = canvas_is_wide(canvas);
    int column = wide ? 5 : 1, width = wide ? 10 : 7, hand = wide ? 5 : 9;
    return (struct table){
        .backs = {1, column, BACK_ROWS, width},
        .hand = {hand, column, CARD_ROWS, width},
        .center = {wide ? 3 : 4, wide ? 58 : 13, CARD_ROWS, width},
        .gap = 1,
        .numbers_row = hand - 1,
        .foot_row = hand + CARD_ROWS,
    };
}

static int row_width(int scale)
{
    return SLOTS * (card_box(scale).width + scale + 1);
}

static struct table table_of_art(const struct canvas *canvas)
{
    int rows = canvas->setting.height - 1, width = canvas->setting.width, scale = SCALE_MOST;
    while (scale > 1 && (card_box(scale).height * 3 / 2 + WORDS_ROWS > rows ||
                         row_width(scale) + card_box(scale).width + 4 > width))
        scale--;
    struct box card = card_box(scale);
    int spare = rows - WORDS_ROWS - card.height;
    struct table table = {.backs = card, .hand = card, .center = card, .gap = scale + 1};
    if (canvas_is_wide(canvas)) {
        int margin = (width - row_width(scale) - card.width) / 3;
        table.backs.height = MIN(MAX(spare - 2, 1), card.height);
        table.hand.row = 2 + MIN(spare, table.backs.height + scale);
        table.backs.column = table.hand.column = MAX(margin, 2);
        table.center.row = MAX(2, (table.hand.row + 2) / 2);
        table.center.column = table.hand.column + row_width(scale) + margin;
    } else {
        table.gap = 1;
        table.hand.width = MIN((width - 1) / SLOTS - 1, card.width);
        table.hand.row = 2 + card.height;
        table.backs = (struct box){.height = 3, .width = 5};
        table.backs.column = table.hand.column = (width - SLOTS * (table.hand.width + 1) + 2) / 2;
        table.center.row = 1;
        table.center.column = table.hand.column + SLOTS * (table.hand.width + 1) - 1 - card.width;
    }
    table.backs.row = 1;
    table.numbers_row = table.hand.row + card.height;
    table.foot_row = table.numbers_row + 1;
    return table;
}

static void draw_heading(const struct board *board, struct canvas *canvas, int row, int column,
                         int seat)
{
    const struct ucno_view *view = &board->ucno.view;
    struct phrase heading = {0}, clock = clock_label(board, seat);
    phrase_styled(&heading, STYLE_BOLD, "%s",
                  board_is_mine(board, seat)
                      ? _("You")
                      : clipped(board_name(board, seat), canvas_is_wide(canvas) ? 28 : 14).text);
    if (clock.length > 0)
        phrase_join(&heading, " ", "%s", clock.text);

    int latest = view->turn_count - (view->turn_count % SEATS == seat ? 2 : 1);
    if (latest >= 0 && view->turns[latest].action != UCNO_PASS && canvas_is_wide(canvas))
        phrase_join(&heading, SEPARATOR,
                    view->turns[latest].action == UCNO_PLAY ? _("played card %d")
                                                            : _("swapped card %d"),
                    view->turns[latest].slot + 1);
    int passes = ucno_passes(view, seat);
    phrase_join(&heading, SEPARATOR,
                passes > PASSES_ALLOWED ? _("a fourth pass") : _("passes %d of %d"), passes,
                PASSES_ALLOWED);
    if (!canvas_is_wide(canvas) && board_is_mine(board, seat) && board_my_turn(board))
        phrase_join(&heading, SEPARATOR, _("`pass`")); /* the last row has no room for it */
    canvas_put(canvas, row, column, STYLE_PLAIN, heading.text);
}

static struct box slot_box(struct box first, int gap, int slot)
{
    first.column += slot * (first.width + gap);
    return first;
}

/* For as long as that should catch the eye. */
static bool was_just_played(const struct ucno_view *view, const struct canvas *canvas)
{
    return canvas_move_frame(canvas) && view->turn_count > 0 &&
           view->turns[view->turn_count - 1].action == UCNO_PLAY;
}

static bool is_advised(const struct board *board, int slot)
{
    const struct ucno_move *move = &board->ucno.suggested;
    return board->has_advice && move->action != UCNO_PASS && move->slot == slot;
}

/* In the art it is also the cursor, which hides nothing there. */
static void draw_number(const struct board *board, struct canvas *canvas, struct box line, int slot)
{
    if (canvas_is_art(canvas) && canvas->setting.aiming && canvas->setting.focus == slot) {
        art_fill(canvas, line, TINT_WHITE);
        canvas_center(canvas, line, STYLE_BOLD, phrase_of("▲ %d ▲", slot + 1).text);
        art_ink(canvas, line, TINT_BLACK);
    } else if (is_advised(board, slot)) {
        canvas_center(canvas, line, STYLE_ADVICE, phrase_of("<%d>", slot + 1).text);
    } else if (board->has_advice && board->ucno.advice.lesson.slots >> slot & 1) {
        canvas_center(canvas, line, STYLE_YELLOW, phrase_of("{%d}", slot + 1).text);
    } else {
        canvas_center(canvas, line, STYLE_PLAIN, phrase_of("%d", slot + 1).text);
    }
}

static void draw_slot(const struct board *board, struct canvas *canvas, const struct table *table,
                      int slot)
{
    int card = board->ucno.view.hands[board_near(board)][slot];
    bool playable = card_matches(card, ucno_center(&board->ucno.view)) &&
                    (board_my_turn(board) || board->mode == BOARD_REVIEW);
    enum card_edge edge = playable ? EDGE_PLAYABLE : EDGE_PLAIN;
    struct box box = slot_box(table->hand, table->gap, slot);
    struct box reach = {box.row, box.column - 1, box.height, box.width + 2};
    if (canvas_is_art(canvas)) {
        box.row -= playable;
        edge = is_advised(board, slot) ? EDGE_ADVISED : edge;
    }
    draw_number(board, canvas, (struct box){table->numbers_row, box.column, 1, box.width}, slot);
    card_draw(canvas, box, card, edge);
    if (!board_takes_moves(board) || card == NO_CARD)
        return;
    const char *verb = ucno_action_name(board->question ? board->question : UCNO_PLAY);
    canvas_spot(canvas, slot, reach, phrase_of("%s card %d", verb, slot + 1).text);
    if (playable || canvas->home == NO_SPOT)
        canvas->home = slot;
}

static void draw_center(const struct board *board, struct canvas *canvas, struct box box)
{
    const struct ucno_view *view = &board->ucno.view;
    enum card_edge edge = canvas_is_art(canvas) ? EDGE_PLAYABLE : EDGE_PLAIN;
    struct box label = {box.row - 1, box.column, 1, box.width};
    if (!canvas_is_wide(canvas))
        label = (struct box){canvas_is_art(canvas) ? box.row + box.height - 2 : box.row + 1,
                             box.column - 9, 1, 8};
    canvas_center(canvas, label, STYLE_BOLD, _("Center"));
    card_draw(canvas, box, ucno_center(view), was_just_played(view, canvas) ? EDGE_FRESH : edge);
}

void ucno_draw(const struct board *board, struct canvas *canvas)
{
    bool art = canvas_is_art(canvas);
    struct table table = art ? table_of_art(canvas) : table_of_marks(canvas);
    int far = other_seat(board_near(board));
    if (art)
        art_fill(canvas, (struct box){0, 0, table.foot_row + 1, canvas->setting.width}, TINT_FELT);

    draw_heading(board, canvas, 0, table.backs.column, far);
    for (int slot = SLOTS - 1; slot >= 0; slot--) {
        card_draw(canvas, slot_box(table.backs, table.gap, slot),
                  board->ucno.view.hands[far][slot] == NO_CARD ? NO_CARD : HIDDEN_CARD, EDGE_PLAIN);
        draw_slot(board, canvas, &table, slot);
    }
    draw_center(board, canvas, table.center);
    draw_heading(board, canvas, table.foot_row, table.hand.column, board_near(board));
    canvas->own_cursors = art ? SLOTS : 0;
    canvas->stage = board->question ? STAGE_WHICH_CARD : STAGE_CHOOSING;
    canvas->keeps_aim = board->question || board_moves(board) > 0;
}
