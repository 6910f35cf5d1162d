#include "tests/arena/cards.h"

#include <err.h>
#include <stdio.h>
#include <string.h>

#include "server/ai/ai.h"

enum { USUAL_GAMES = 40000 };

struct contest {
    enum level player, opponent;
    int seat; /* the player's */
};

enum level level_find(const char *name)
{
    for (enum level level = LEVEL_EASY; level < LEVEL_COUNT; level++)
        if (strcmp(level_name(level), name) == 0)
            return level;
    return LEVEL_NONE;
}

struct secret draw_secret(struct rng *rng)
{
    struct secret secret;
    for (size_t i = 0; i < sizeof secret.bytes; i++)
        secret.bytes[i] = (uint8_t)rng_next(rng);
    return secret;
}

/* In percent, a draw counting half. */
static double play(const void *context, struct rng *rng, struct stopwatch *stopwatch)
{
    const struct contest *contest = context;
    struct position position;
    struct secret secret = draw_secret(rng);
    position_start(&position, &ucno_game, &secret);

    for (int seat = 0; !position_outcome(&position).ending; seat = other_seat(seat)) {
        uint8_t view[VIEW_SIZE];
        struct sight sight = {&ucno_game, seat, position_view(&position, seat, false, view)};
        bool measured = seat == contest->seat;

        long long started = measured ? stopwatch_start() : 0;
        struct move move = ai_move(&sight, measured ? contest->player : contest->opponent, rng);
        if (measured)
            stopwatch_stop(stopwatch, started);
        if (position_apply(&position, seat, &move))
            errx(1, "ucno: an unlawful move");
    }

    int winner = position_outcome(&position).winner;
    return winner == contest->seat ? 100 : winner == NOBODY ? 50 : 0;
}

bool report_cards(struct plan plan, const char *player, const char *opponent)
{
    struct contest contest = {level_find(player), level_find(opponent), 0};
    if (!contest.player || !contest.opponent)
        return false;

    plan.games = plan.games ? plan.games : USUAL_GAMES;
    for (; contest.seat < SEATS; contest.seat++) {
        char title[64];
        snprintf(title, sizeof title, "ucno %s %s, from seat %d", player, opponent, contest.seat);
        plan_report(plan, title, play, &contest);
    }
    return true;
}
