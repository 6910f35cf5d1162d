#include "client/games/clock.h"

#include "common/sys/system.h"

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
