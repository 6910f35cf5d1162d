#include "tests/fuzz/support/play.h"

#include "server/ai/ai.h"
#include "tests/fuzz/support/fuzz.h"

struct move lawful_move(const struct position *position, int seat, struct rng *rng)
{
    uint8_t buffer[VIEW_SIZE];
    struct sight sight = {position->game, seat, position_view(position, seat, false, buffer)};
    return ai_move(&sight, LEVEL_EASY, rng);
}

int seat_to_move(const struct position *position)
{
    return position_may_move(position, 0) ? 0 : 1;
}

void play_on(struct position *position, int moves, struct rng *rng)
{
    for (; moves > 0 && !position_outcome(position).ending; moves--) {
        int seat = seat_to_move(position);
        struct move move = lawful_move(position, seat, rng);
        REQUIRE(position_apply(position, seat, &move) == ERR_NONE);
    }
}

static void require_no_other_hand(int viewer, struct bytes state)
{
    struct ucno_view view;
    REQUIRE(ucno_view_decode(&view, state));
    for (int seat = 0; seat < SEATS; seat++)
        for (int slot = 0; slot < SLOTS; slot++)
            REQUIRE(seat == viewer || view.hands[seat][slot] >= CARDS);
}

static void require_no_other_fleet(const struct game *game, int viewer, struct bytes state)
{
    struct naval_view view;
    REQUIRE(naval_view_decode(&view, game->params, state));
    for (int seat = 0; seat < SEATS; seat++)
        REQUIRE(seat == viewer || view.sides[seat].fleet.count == 0);
}

void require_nothing_hidden(const struct game *game, int viewer, struct bytes state)
{
    if (game == &ucno_game)
        require_no_other_hand(viewer, state);
    else
        require_no_other_fleet(game, viewer, state);
}
