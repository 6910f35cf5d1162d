#include "client/games/clock.h"

#include "common/sys/system.h"

enum { WARNING_SECONDS = 15 };

bool board_in_setup(const struct board *board, int seat)
{
    return game_in_setup(board->ui->game, board->view.moves[seat]);
}

/* A short clock would otherwise be urgent from its start. */
static int64_t urgent_from(struct clock clock)
{
    return MIN((int64_t)WARNING_SECONDS * SECOND, (int64_t)clock.seconds * SECOND / 3);
}

struct seat_clock board_clock(const struct board *board, int seat)
{
    const struct times *times = &board->view.times;
    bool timed = board->summary.clock.seconds;
    if (!times->known || (board->mode != BOARD_LIVE && board->mode != BOARD_ENDED))
        return (struct seat_clock){0};

    struct seat_clock clock = {.left = (int64_t)times->left[seat] * MILLISECOND};
    int64_t spent = clock_now() - board->times_told - (int64_t)times->held * MILLISECOND;
    clock.running = board->view.may_move[seat] && !board->view.over;
    if (clock.running)
        clock.left = MAX(0, clock.left - MAX(spent, 0));
    clock.shown = timed || (clock.running && clock.left > 0);
    clock.text = time_word(clock.left);

    int64_t calm = timed ? clock.left - urgent_from(board->summary.clock) : 0;
    clock.urgent = clock.shown && calm <= 0;
    if (clock.running && clock.left > 0) {
        clock.next_tick = MAX(-spent, 0) + time_to_tick(clock.left);
        clock.next_urgent = calm > 0 ? MAX(-spent, 0) + calm : 0;
    }
    return clock;
}

struct phrase wish_words(const char *game, struct clock clock)
{
    return clock.seconds ? phrase_of("%s %s", game_word(game), clock_word(clock).text)
                         : phrase_of("%s", game_word(game));
}

struct phrase clock_label(const struct board *board, int seat)
{
    struct seat_clock clock = board_clock(board, seat);
    struct phrase label = {0};
    if (clock.shown)
        phrase_styled(&label,
                      !clock.running ? STYLE_DIM
                      : clock.urgent ? STYLE_ON_RED
                                     : STYLE_ON_YELLOW,
                      clock.running ? "► %s" : "%s", clock.text.text);
    return label;
}

void clock_tell_terms(const struct board *board, struct phrase *lines)
{
    struct clock clock = board->summary.clock;
    if (!clock.seconds || !board_is_played(board))
        return;
    struct word each = time_word((int64_t)clock.seconds * SECOND);
    if (clock.increment)
        phrase_line(lines, _("The clock: %s each, and %s more a move."), each.text,
                    span_words((int64_t)clock.increment * SECOND).text);
    else
        phrase_line(lines, _("The clock: %s each."), each.text);
    if (board->ui->game->random_setup)
        phrase_join(lines, " ", _("Placing has %s of its own."),
                    span_words((int64_t)clock_setup_seconds(clock) * SECOND).text);
}

void clock_tell_times(const struct board *board, struct phrase *lines)
{
    struct phrase times = {0};
    for (int i = 0; i < SEATS; i++) {
        int seat = board_near(board) ^ i;
        struct seat_clock clock = board_clock(board, seat);
        if (clock.shown)
            phrase_join(&times, ", ", "%s %s",
                        board_is_mine(board, seat) ? _("you") : board_name(board, seat),
                        clock.text.text);
    }
    if (times.length > 0)
        phrase_line(lines, _("Time left: %s."), times.text);
}

void clock_tell_mine(const struct board *board, struct phrase *lines)
{
    int seat = board->summary.seat;
    if (board->summary.clock.seconds && board_my_turn(board) && !board_in_setup(board, seat))
        phrase_join(lines, " ", _("You have %s."), board_clock(board, seat).text.text);
}

void clock_tell_warning(const struct board *board, struct phrase *lines)
{
    int seat = board->summary.seat;
    phrase_styled(lines, STYLE_ON_YELLOW,
                  !board->summary.clock.seconds ? _("Only %s left for this move.")
                  : board_in_setup(board, seat)
                      ? _("Only %s left to place your fleet; chance places the rest.")
                      : _("Only %s left on your clock!"),
                  span_words(board_clock(board, seat).left).text);
}
