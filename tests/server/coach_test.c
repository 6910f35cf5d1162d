#include "tests/support/test.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "server/ai/ai.h"
#include "tests/support/play.h"

static const struct move no_draft;

/* A game in progress, with its record. */
struct match {
    struct position position;
    struct record record;
    struct rng rng;
};

static void match_start(struct match *match, const struct game *game, int seed)
{
    struct secret secret = {{(uint8_t)seed}};
    position_start(&match->position, game, &secret);
    record_start(&match->record, game, &secret);
    match->rng = (struct rng){seed};
}

static int mover(const struct match *match)
{
    return position_may_move(&match->position, 0) ? 0 : 1;
}

static void make(struct match *match, struct move move)
{
    int seat = mover(match);
    assert_int_equal(position_apply(&match->position, seat, &move), ERR_NONE);
    record_add(&match->record, (struct step){seat, move});
    match->record.outcome = position_outcome(&match->position);
}

static void play(struct match *match, enum level first, enum level second, int moves)
{
    for (; moves > 0 && !match->record.outcome.ending; moves--) {
        int seat = mover(match);
        make(match, level_move(&match->position, seat, seat ? second : first, &match->rng));
    }
}

static enum err ask(struct match *match, struct move draft, struct advice *advice)
{
    uint8_t view[VIEW_SIZE];
    int seat = mover(match);
    struct sight sight = {match->record.game, seat,
                          position_view(&match->position, seat, false, view)};
    return ai_hint(&sight, &draft, &match->rng, advice);
}

static struct naval_advice ask_ships(struct match *match, struct move draft,
                                     struct naval_move *move)
{
    struct advice advice;
    struct naval_advice why = {0};
    assert_int_equal(ask(match, draft, &advice), ERR_NONE);
    struct wire wire = wire_reader((struct bytes){advice.detail, advice.size});
    wire_naval_advice(&wire, &why);
    assert_true(wire_finished(&wire));
    assert_true(naval_move_decode(move, &advice.move));
    return why;
}

static struct ucno_advice ask_cards(struct match *match)
{
    struct advice advice;
    struct ucno_advice why = {0};
    assert_int_equal(ask(match, no_draft, &advice), ERR_NONE);
    struct wire wire = wire_reader((struct bytes){advice.detail, advice.size});
    wire_ucno_advice(&wire, &why);
    assert_true(wire_finished(&wire));
    return why;
}

static const struct review *review(struct match *match, int seat)
{
    static struct review result;
    ai_review(&match->record, seat, &match->rng, &result);
    return &result;
}

static void start_battle(struct match *match, const struct game *game)
{
    match_start(match, game, 1);
    for (int seat = 0; seat < SEATS; seat++)
        make(match, fleet_of(TOP_ROWS));
}

static struct move salvo(struct salvo cells)
{
    return naval_move_encode((struct naval_move){.firing = true, .salvo = cells});
}

#define assert_refused(match, draft, err) \
    assert_int_equal(ask(match, draft, &(struct advice){0}), err)

TEST(a_hint_is_the_move_that_hard_would_make)
{
    for (int game = 0; game < GAME_COUNT; game++) {
        if (!ai_coaches(games[game]))
            continue;
        struct match match;
        for (match_start(&match, games[game], 1); !match.record.outcome.ending;) {
            struct rng twin = match.rng;
            struct move move = level_move(&match.position, mover(&match), LEVEL_HARD, &twin);
            struct advice advice;
            assert_int_equal(ask(&match, no_draft, &advice), ERR_NONE);
            assert_memory_equal(&advice.move, &move, sizeof move);
            make(&match, move);
        }
    }
}

TEST(a_hint_keeps_the_ships_already_placed)
{
    struct match match;
    struct naval_move move;
    match_start(&match, &naval_game, 1);
    struct move draft = fleet_of("F6h H1v");

    assert_int_equal(ask_ships(&match, draft, &move).reason, NAVAL_HIDE);
    assert_int_equal(move.fleet.ships[0].head, cell_of("F6"));
    assert_int_equal(move.fleet.ships[1].head, cell_of("H1"));
    assert_true(move.fleet.ships[1].vertical);
    make(&match, naval_move_encode(move));
}

TEST(a_hint_keeps_the_pending_cells_first)
{
    struct match match;
    struct naval_move move;
    start_battle(&match, &naval_game);
    for (int count = 0; count <= SALVO_MOST; count++) {
        struct salvo pending = {count, {99, 0, 9}};
        ask_ships(&match, salvo(pending), &move);
        assert_int_equal(move.salvo.count, SALVO_MOST);
        assert_memory_equal(move.salvo.cells, pending.cells, count * sizeof pending.cells[0]);
    }
}

TEST(a_hint_refuses_a_draft_that_the_rules_would)
{
    struct match match;
    match_start(&match, &naval_game, 1);
    assert_refused(&match, ((struct move){2, {7, 7}}), ERR_BAD_MOVE);
    assert_refused(&match, fleet_of("A1h J1h"), ERR_OFF_GRID);
    assert_refused(&match, fleet_of("B1h A1h"), ERR_OVERLAP);
    assert_refused(&match, salvo_of("A1"), ERR_STILL_PLACING);

    start_battle(&match, &naval_game);
    make(&match, salvo_of("B1 C1 D1"));
    make(&match, salvo_of("E1 F1 G1"));
    assert_refused(&match, salvo_of("C1"), ERR_ALREADY_FIRED);
    assert_refused(&match, salvo_of("H1 H1"), ERR_ALREADY_CHOSEN);
    assert_refused(&match, salvo_of("A21"), ERR_OFF_GRID);
    assert_refused(&match, fleet_of("A1h"), ERR_FLEET_COMPLETE);

    start_battle(&match, &classic_game);
    assert_refused(&match, salvo_of("H1 I1"), ERR_SALVO_FULL);

    match_start(&match, &ucno_game, 1);
    assert_refused(&match, card_move("pass"), ERR_BAD_MOVE);
}

TEST(a_hint_says_whether_it_hunts_or_finishes)
{
    struct match match;
    struct naval_move move;
    start_battle(&match, &classic_game);
    assert_int_equal(ask_ships(&match, no_draft, &move).reason, NAVAL_HUNT);

    make(&match, salvo_of("E5"));
    make(&match, salvo_of("J10"));
    struct naval_advice why = ask_ships(&match, no_draft, &move);
    assert_int_equal(why.reason, NAVAL_FINISH);
    assert_int_equal(why.chances[cell_of("E5")], 0);
    assert_true(why.chances[cell_of("D5")] > 2 * why.chances[cell_of("H8")]);
}

/* Random shots leave the most tangled boards. */
TEST(chances_come_true_as_often_as_they_say)
{
    enum { BANDS = 5 };
    double said[BANDS] = {0}, happened[BANDS] = {0}, cells[BANDS] = {0};
    for (int seed = 0; seed < 200; seed++) {
        struct match match;
        struct naval_move move;
        match_start(&match, seed % 2 ? &naval_game : &classic_game, seed);
        play(&match, LEVEL_EASY, LEVEL_EASY, 2 + rng_below(&match.rng, seed % 2 ? 50 : 150));
        if (match.record.outcome.ending)
            continue;

        const struct naval_state *game = &match.position.state.naval;
        cellset ships = fleet_cells(&game->sides[other_seat(mover(&match))].fleet, game->params);
        struct naval_advice why = ask_ships(&match, no_draft, &move);
        for (cellset left = ALL_CELLS & ~side_fired(&game->sides[mover(&match)]); left;) {
            int cell = cellset_take(&left), band = MIN(why.chances[cell] * BANDS / 100, BANDS - 1);
            assert_true(why.chances[cell] > 0 || !cellset_has(ships, cell));
            said[band] += why.chances[cell] / 100.0;
            happened[band] += cellset_has(ships, cell);
            cells[band]++;
        }
    }
    for (int band = 0; band < BANDS; band++)
        assert_true(fabs(said[band] - happened[band]) < 1.5 * sqrt(cells[band]));
}

TEST(a_hint_at_cards_gives_its_reason_and_the_chance_of_winning)
{
    struct match match;
    match_start(&match, &ucno_game, 1);
    struct ucno_view *cards = &match.position.state.ucno.cards;
    uint8_t match_one = (uint8_t)card_make(YELLOW, 5), odd = (uint8_t)card_make(RED, 1);
    cards->first_center = (uint8_t)card_make(YELLOW, 8);

    memcpy(cards->hands[0], (uint8_t[]){NO_CARD, match_one, NO_CARD, NO_CARD}, SLOTS);
    assert_int_equal(ask_cards(&match).reason, UCNO_LAST_CARD);
    assert_int_equal(ask_cards(&match).chance, 100);

    cards->hands[0][3] = (uint8_t)card_make(BLUE, 5);
    assert_int_equal(ask_cards(&match).reason, UCNO_ONLY_MATCH);
    cards->hands[0][3] = match_one;
    assert_int_equal(ask_cards(&match).reason, UCNO_KEEPS_CHAIN);

    memcpy(cards->hands[0], (uint8_t[]){odd, odd + 1, odd + 2, (uint8_t)card_make(BLUE, 7)}, SLOTS);
    assert_int_equal(ask_cards(&match).reason, UCNO_ODD_CARD);
    assert_in_range(ask_cards(&match).chance, 30, 80);
}

TEST(a_review_finds_no_fault_with_hard)
{
    for (int game = 0; game < GAME_COUNT; game++) {
        if (!ai_coaches(games[game]))
            continue;
        for (int seed = 0; seed < 4; seed++) {
            struct match match;
            match_start(&match, games[game], seed);
            play(&match, LEVEL_HARD, LEVEL_HARD, INT_MAX);
            const struct review *result = review(&match, seed % SEATS);
            assert_true(result->judged > 0);
            assert_int_equal(result->count, 0);
            assert_int_equal(result->accuracy, 100);
        }
    }
}

TEST(a_review_of_random_shots_shows_the_three_costliest)
{
    struct match match;
    match_start(&match, &classic_game, 1);
    play(&match, LEVEL_EASY, LEVEL_EASY, INT_MAX);
    const struct review *result = review(&match, 1);
    assert_in_range(result->accuracy, 1, 45);
    assert_int_equal(result->count, REVIEW_MOMENTS);

    int last_cost = INT_MAX;
    for (const struct moment *at = result->moments; at < result->moments + result->count; at++) {
        assert_in_range(at->better_worth - at->played_worth, 150, last_cost);
        last_cost = at->better_worth - at->played_worth;

        /* Seat 1's nth move is the game's 2n + 1st, counting both from 0. */
        struct position then;
        uint8_t buffer[VIEW_SIZE];
        assert_true(record_replay(&match.record, 2 * at->number + 1, &then));
        struct bytes view = position_view(&then, 1, false, buffer);
        assert_int_equal(at->view_size, view.size);
        assert_memory_equal(at->view, view.data, view.size);
        assert_int_equal(position_apply(&then, 1, &at->better.move), ERR_NONE);
    }
}

TEST(a_review_judges_the_choice_and_credits_the_result_to_luck)
{
    struct match match;
    start_battle(&match, &classic_game);
    make(&match, salvo_of("E5")); /* a hit */
    make(&match, salvo_of("F6")); /* its mirror image, and water */

    struct review lucky = *review(&match, 0), unlucky = *review(&match, 1);
    assert_int_equal(lucky.judged, 1);
    assert_int_equal(lucky.accuracy, unlucky.accuracy);
    assert_in_range(lucky.luck[0], 750, 850);
    assert_in_range(lucky.luck[0] - lucky.luck[1], 999, 1001);
}

TEST(a_quick_win_is_never_unlucky)
{
    static const int quick[GAME_COUNT] = {19, 40, 6}; /* the winner's moves */
    for (int game = 0; game < GAME_COUNT; game++) {
        for (int seed = 0, wins = 0; wins < 5; seed++) {
            struct match match;
            match_start(&match, games[game], seed);
            play(&match, LEVEL_NORMAL, LEVEL_NORMAL, 2 * quick[game]);
            int winner = match.record.outcome.winner;
            if (winner != NOBODY) {
                assert_true(review(&match, winner)->luck[winner] >= 0);
                wins++;
            }
        }
    }
}

TEST(a_near_equal_move_is_no_mistake)
{
    for (int cell = cell_at(2, 2); cell < cell_at(2, 8); cell++) {
        struct match match;
        start_battle(&match, &classic_game);
        make(&match, salvo((struct salvo){1, {cell}}));
        assert_int_equal(review(&match, 0)->count, 0);
        assert_in_range(review(&match, 0)->accuracy, 90, 100);
    }
}

TEST(luck_at_cards_evens_out)
{
    int sum = 0, greatest = 0;
    for (int seed = 0; seed < 50; seed++) {
        struct match match;
        match_start(&match, &ucno_game, seed);
        play(&match, LEVEL_NORMAL, LEVEL_NORMAL, INT_MAX);
        const struct review *result = review(&match, 0);
        sum += result->luck[0] + result->luck[1];
        greatest = MAX(greatest, result->luck[0]);
    }
    assert_in_range(sum / 100 + 60, 0, 120);
    assert_true(greatest > 150);
}

TEST(a_game_resigned_at_any_point_can_be_reviewed)
{
    for (int game = 0; game < GAME_COUNT; game++) {
        if (!ai_coaches(games[game]))
            continue;
        for (int moves = 0; moves < 6; moves++) {
            struct match match;
            match_start(&match, games[game], 1);
            play(&match, LEVEL_HARD, LEVEL_HARD, moves);
            match.record.outcome = (struct outcome){ENDING_RESIGNED, 1};
            int fleets = games[game]->random_setup != NULL;
            for (int seat = 0; seat < SEATS; seat++) {
                const struct review *result = review(&match, seat);
                assert_int_equal(result->judged, MAX(match.position.moves[seat] - fleets, 0));
                assert_int_equal(result->accuracy, 100);
            }
        }
    }
}

TEST(a_thousand_swaps_can_be_reviewed)
{
    struct match match;
    for (match_start(&match, &ucno_game, 1); !match.record.outcome.ending;)
        make(&match, card_move("swap 1"));
    const struct review *result = review(&match, 1);
    assert_int_equal(result->judged, UCNO_MOVE_LIMIT / 2);
    assert_int_equal(result->count, REVIEW_MOMENTS);
    assert_true(result->accuracy < 90);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hint_is_the_move_that_hard_would_make),
        cmocka_unit_test(a_hint_keeps_the_ships_already_placed),
        cmocka_unit_test(a_hint_keeps_the_pending_cells_first),
        cmocka_unit_test(a_hint_refuses_a_draft_that_the_rules_would),
        cmocka_unit_test(a_hint_says_whether_it_hunts_or_finishes),
        cmocka_unit_test(chances_come_true_as_often_as_they_say),
        cmocka_unit_test(a_hint_at_cards_gives_its_reason_and_the_chance_of_winning),
        cmocka_unit_test(a_review_finds_no_fault_with_hard),
        cmocka_unit_test(a_review_of_random_shots_shows_the_three_costliest),
        cmocka_unit_test(a_review_judges_the_choice_and_credits_the_result_to_luck),
        cmocka_unit_test(a_quick_win_is_never_unlucky),
        cmocka_unit_test(a_near_equal_move_is_no_mistake),
        cmocka_unit_test(luck_at_cards_evens_out),
        cmocka_unit_test(a_game_resigned_at_any_point_can_be_reviewed),
        cmocka_unit_test(a_thousand_swaps_can_be_reviewed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
