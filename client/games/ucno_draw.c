/* The cards. A card's color is written on it, and a playable one has a double border. */
#include "client/games/ucno.h"

enum { CARD_ROWS = 4, BACK_ROWS = 3 };
enum { STAGE_CHOOSING = 1, STAGE_WHICH_CARD };

static void draw_border(struct canvas *canvas, struct box box, enum style style, bool doubled)
{
    static const char *const parts[][6] = {{"╭", "╮", "╰", "╯", "─", "│"},
                                           {"╔", "╗", "╚", "╝", "═", "║"}};
    const char *const *part = parts[doubled];
    for (int i = 0; i < box.height; i++) {
        bool edge = i == 0 || i == box.height - 1;
        if (edge)
            canvas_repeat(canvas, box.row + i, box.column, box.width, style, part[4]);
        for (int side = 0; side < 2; side++)
            canvas_put(canvas, box.row + i, box.column + side * (box.width - 1), style,
                       edge ? part[2 * (i > 0) + side] : part[5]);
    }
}

static void fill(struct canvas *canvas, struct box box, enum style style, const char *character)
{
    for (int row = 1; row < box.height - 1; row++)
        canvas_repeat(canvas, box.row + row, box.column + 1, box.width - 2, style, character);
}

static void put_centered(struct canvas *canvas, struct box box, int row, enum style style,
                         const char *text)
{
    canvas_put(canvas, box.row + row, box.column + (box.width - phrase_width(text)) / 2, style,
               text);
}

static void draw_card(struct canvas *canvas, struct box box, int card, bool playable)
{
    /* TRANSLATORS: green, blue, yellow and red, in two letters each. */
    static const char *const codes[COLORS] = {N_("GR"), N_("BL"), N_("YE"), N_("RE")};
    if (card == NO_CARD) {
        put_centered(canvas, box, box.height / 2, STYLE_DIM, "·");
    } else if (card == HIDDEN_CARD) {
        draw_border(canvas, box, STYLE_DIM, false);
        fill(canvas, box, STYLE_DIM, "░");
    } else {
        enum color color = card_color(card);
        enum style style = STYLE_ON_GREEN + color;
        draw_border(canvas, box, playable ? STYLE_BOLD : STYLE_GREEN + color, playable);
        fill(canvas, box, style, " ");
        put_centered(canvas, box, 1, style, phrase_of("%d", card_number(card)).text);
        put_centered(canvas, box, 2, style,
                     canvas_is_wide(canvas) ? color_word(color) : _(codes[color]));
    }
}

static void draw_heading(const struct board *board, struct canvas *canvas, int row, int column,
                         int seat)
{
    const struct ucno_view *view = &board->ucno.view;
    struct phrase heading = {0};
    phrase_styled(&heading, STYLE_BOLD, "%s",
                  board_is_mine(board, seat)
                      ? _("You")
                      : clipped(board_name(board, seat), canvas_is_wide(canvas) ? 32 : 20).text);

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
    canvas_put(canvas, row, column, STYLE_PLAIN, heading.text);
}

static struct box slot_box(struct box first, int slot)
{
    first.column += slot * (first.width + 1);
    return first;
}

static void draw_hand(const struct board *board, struct canvas *canvas, struct box first)
{
    const struct ucno_view *view = &board->ucno.view;
    const struct ucno_move *suggested = &board->ucno.suggested;
    for (int slot = SLOTS - 1; slot >= 0; slot--) {
        struct box box = slot_box(first, slot);
        int card = view->hands[board_near(board)][slot];
        bool playable = card_matches(card, ucno_center(view)) &&
                        (board_my_turn(board) || board->mode == BOARD_REVIEW);
        bool marked =
            board->has_advice && suggested->action != UCNO_PASS && suggested->slot == slot;
        draw_card(canvas, box, card, playable);
        put_centered(canvas, box, -1, marked ? STYLE_ADVICE : STYLE_PLAIN,
                     phrase_of(marked ? "<%d>" : "%d", slot + 1).text);

        if (!board_is_played(board) || card == NO_CARD)
            continue;
        const char *verb = ucno_action_name(board->question ? board->question : UCNO_PLAY);
        canvas_spot(canvas, slot, (struct box){box.row, box.column - 1, box.height, box.width + 2},
                    phrase_of("%s %d", verb, slot + 1).text);
        if (playable || canvas->home == NO_SPOT)
            canvas->home = slot;
    }
    canvas->stage = board->question ? STAGE_WHICH_CARD : STAGE_CHOOSING;
    canvas->keeps_aim = true;
}

void ucno_draw(const struct board *board, struct canvas *canvas)
{
    const struct ucno_view *view = &board->ucno.view;
    bool wide = canvas_is_wide(canvas);
    int far = other_seat(board_near(board)), column = wide ? 5 : 1, width = wide ? 10 : 7;
    struct box backs = {1, column, BACK_ROWS, width};
    struct box hand = {wide ? 5 : 9, column, CARD_ROWS, width};
    struct box center = {wide ? 3 : 4, wide ? 58 : 13, CARD_ROWS, width};

    draw_heading(board, canvas, 0, column, far);
    for (int slot = 0; slot < SLOTS; slot++)
        draw_card(canvas, slot_box(backs, slot),
                  view->hands[far][slot] == NO_CARD ? NO_CARD : HIDDEN_CARD, false);

    if (wide)
        put_centered(canvas, center, -1, STYLE_BOLD, _("Center"));
    else
        canvas_put(canvas, center.row + 1, column + 4, STYLE_BOLD, _("Center"));
    draw_card(canvas, center, ucno_center(view), false);

    draw_hand(board, canvas, hand);
    draw_heading(board, canvas, hand.row + CARD_ROWS, column, board_near(board));
}
