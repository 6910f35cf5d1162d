/* Every reason that the coach gives is checked here from the rules alone, and the hidden fleet. */
#include "tests/support/test.h"

#include <stdlib.h>

#include "server/ai/mind.h"
#include "tests/support/play.h"

enum { GAMES = 2000 };

/* A position from a seeded game of `easy` or `normal`, and their move in it, or any move. */
struct sample {
    struct position position;
    int seat;
    struct move played;
    struct verdict verdict;
    uint8_t view[VIEW_SIZE];
};

static struct move careless_move(const struct position *position, int seat, struct rng *rng)
{
    for (;;) {
        struct position trial = *position;
        struct move move = any_move(position, rng);
        if (!position_apply(&trial, seat, &move))
            return move;
    }
}

/* True if that move was a mistake. */
static bool draw_mistake(struct sample *sample, const struct game *game, int seed, int longest)
{
    const struct coach *coach = mind_for(game)->coach;
    enum level level = seed % 3 ? LEVEL_NORMAL : LEVEL_EASY;
    struct rng rng = {seed};
    sample->position = started(game, seed);
    for (int moves = rng_below(&rng, longest); !position_outcome(&sample->position).ending;) {
        int seat = sample->seat = position_may_move(&sample->position, 0) ? 0 : 1;
        struct sight sight = {game, seat,
                              position_view(&sample->position, seat, false, sample->view)};
        bool last = moves-- == 0;
        sample->played = ai_move(&sight, level, &rng);
        if (last && seed % 2)
            sample->played = careless_move(&sample->position, seat, &rng);
        if (last)
            return coach->judge(&sight, &sample->played, &rng, &sample->verdict) &&
                   sample->verdict.better_worth - sample->verdict.played_worth >=
                       coach->least_mistake;
        assert_int_equal(position_apply(&sample->position, seat, &sample->played), ERR_NONE);
    }
    return false;
}

static struct wire detail_of(const struct sample *sample)
{
    return wire_reader((struct bytes){sample->verdict.better.detail, sample->verdict.better.size});
}

/* What is really in the waters that a seat fires at. */
struct truth {
    const struct naval_params *params;
    const struct side *side;
    cellset water, wounded, wrecks, hidden;
};

static struct truth truth_of(const struct sample *sample)
{
    const struct naval_state *game = &sample->position.state.naval;
    const struct fleet *fleet = &game->sides[other_seat(sample->seat)].fleet;
    struct truth truth = {game->params, .side = &game->sides[sample->seat]};
    cellset fired = side_fired(truth.side);
    truth.water = fired & ~fleet_cells(fleet, game->params);
    for (int ship = 0; ship < SHIPS; ship++) {
        cellset cells = ship_cells(fleet->ships[ship], game->params->sizes[ship]);
        truth.hidden |= cells & ~fired;
        *(cells & ~fired ? &truth.wounded : &truth.wrecks) |= cells & fired;
    }
    return truth;
}

static bool is_next_to(int cell, cellset cells)
{
    while (cells) {
        int other = cellset_take(&cells);
        if (abs(cell_row(cell) - cell_row(other)) + abs(cell_column(cell) - cell_column(other)) ==
            1)
            return true;
    }
    return false;
}

static bool is_line(cellset cells)
{
    struct ship across = {cellset_first(cells), false}, down = {across.head, true};
    int size = cellset_count(cells);
    return cells == ship_cells(across, size) || cells == ship_cells(down, size);
}

static int ways(const struct truth *truth, int cell, cellset blocked, cellset through)
{
    int count = 0;
    for (int ship = 0; ship < SHIPS; ship++) {
        int size = truth->params->sizes[ship];
        for (int i = 0; !side_has_sunk(truth->side, ship) && i < (size > 1 ? 2 : 1) * CELLS; i++) {
            cellset cells = ship_cells((struct ship){i % CELLS, i >= CELLS}, size);
            count += cellset_has(cells, cell) && !(cells & blocked) && cells & through;
        }
    }
    return count;
}

/* The coach may not know which hits are wrecks, so its count lies between knowing all and none. */
static void assert_ways(const struct truth *truth, int cell, int claimed, bool from_hit)
{
    cellset hits = truth->wounded | truth->wrecks;
    assert_in_range(
        claimed,
        ways(truth, cell, truth->water | truth->wrecks, from_hit ? truth->wounded : ALL_CELLS),
        ways(truth, cell, truth->water, from_hit ? hits : ALL_CELLS));
}

static void assert_true_of_ships(const struct naval_lesson *lesson, const struct truth *truth)
{
    if (lesson->kind == LESSON_NO_ROOM) {
        assert_false(cellset_has(truth->hidden, lesson->played));
    } else if (lesson->kind == LESSON_LEFT_WOUNDED) {
        assert_true(lesson->cells && !(lesson->cells & ~truth->wounded));
        assert_true(is_next_to(lesson->better, lesson->cells));
        assert_false(is_next_to(lesson->played, truth->wounded));
    } else if (lesson->kind == LESSON_BESIDE_LINE || lesson->kind == LESSON_LEFT_LINE) {
        assert_true(cellset_count(lesson->cells) > 1 && lesson->cells & truth->wounded);
        assert_true(!(lesson->cells & ~truth->wounded & ~truth->wrecks));
        assert_true(is_line(lesson->cells | cellset_of(lesson->better)));
        assert_false(is_line(lesson->cells | cellset_of(lesson->played)));
        assert_int_equal(is_next_to(lesson->played, lesson->cells),
                         lesson->kind == LESSON_BESIDE_LINE);
    } else {
        assert_true(lesson->ways < lesson->better_ways);
        assert_ways(truth, lesson->played, lesson->ways, lesson->kind == LESSON_SHORT_SIDE);
        assert_ways(truth, lesson->better, lesson->better_ways, lesson->kind == LESSON_SHORT_SIDE);
    }
}

static int check_ships(const struct sample *sample)
{
    struct naval_advice advice = {0};
    struct naval_move played, better;
    struct wire wire = detail_of(sample);
    wire_naval_advice(&wire, &advice);
    assert_true(wire_finished(&wire) && naval_move_decode(&played, &sample->played) &&
                naval_move_decode(&better, &sample->verdict.better.move));

    /* Whenever the picture has a cell likelier than one of the salvo, the likeliest is named. */
    int least = 100, most = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (salvo_has(&better.salvo, cell))
            least = MIN(least, advice.chances[cell]);
        else
            most = MAX(most, advice.chances[cell]);
    }
    assert_int_equal(advice.passed_over.kind != WAIT_NONE, most > least);
    assert_true(most <= least || advice.chances[advice.passed_over.cell] == most);

    const struct naval_lesson *lesson = &advice.lesson;
    struct truth truth = truth_of(sample);
    if (lesson->kind) {
        assert_true(salvo_has(&played.salvo, lesson->played));
        assert_true(salvo_has(&better.salvo, lesson->better));
        assert_true_of_ships(lesson, &truth);
    }
    return lesson->kind;
}

/* The most cards that can follow a center, by trying every order of the slots. */
static int longest_run(const uint8_t hand[SLOTS], int first)
{
    int longest = 0;
    for (int order = 0; order < SLOTS * SLOTS * SLOTS; order++) {
        int run = 0, center = hand[first], used = 1 << first;
        for (int rest = order; !(used >> rest % SLOTS & 1) && run < SLOTS - 1 &&
                               card_matches(hand[rest % SLOTS], center);
             rest /= SLOTS) {
            center = hand[rest % SLOTS];
            used |= 1 << rest % SLOTS;
            run++;
        }
        longest = MAX(longest, run);
    }
    return longest;
}

static int count_matches(const uint8_t hand[SLOTS], int card)
{
    int count = 0;
    for (int slot = 0; slot < SLOTS; slot++)
        count += card < CARDS && card_matches(hand[slot], card);
    return count;
}

static int count_answers(const uint8_t hand[SLOTS], int played)
{
    int count = 0;
    for (int reply = 0; reply < CARDS; reply++)
        count += card_matches(reply, hand[played]) && count_matches(hand, reply) > 1;
    return count;
}

static bool is_true_of_cards(struct ucno_lesson lesson, const struct ucno_view *cards, int seat,
                             struct ucno_move played, struct ucno_move better)
{
    const uint8_t *hand = cards->hands[seat];
    int center = ucno_center(cards), used = hand[played.slot], other = hand[better.slot];
    bool stuck = cards->turn_count > 0 && cards->turns[cards->turn_count - 1].action != UCNO_PLAY;
    bool plays = played.action == UCNO_PLAY, both_play = plays && better.action == UCNO_PLAY;
    bool fewer = lesson.count < lesson.better_count;

    switch (lesson.kind) {
    case UCNO_MISSED_PLAY:
        return !plays && card_matches(other, center);
    case UCNO_SHORT_CHAIN:
        return both_play && fewer && lesson.count == longest_run(hand, played.slot) &&
               lesson.better_count == longest_run(hand, better.slot);
    case UCNO_SWAPPED_FIT:
        return played.action == UCNO_SWAP && lesson.count > 0 &&
               lesson.count == count_matches(hand, used) - 1;
    case UCNO_IDLE_PASS:
        return played.action == UCNO_PASS && count_matches(hand, center) == 0;
    case UCNO_SWAPPED_LEAD:
        return better.action == UCNO_PASS && fewer && lesson.count == ucno_held(cards, seat) &&
               lesson.better_count == ucno_held(cards, other_seat(seat));
    case UCNO_FREED_ENEMY:
        return plays && stuck && used != center;
    case UCNO_KEPT_STRAY:
        return plays && count_matches(hand, other) == 1 && !card_matches(other, center);
    case UCNO_FEW_ANSWERS:
        return both_play && fewer && lesson.count == count_answers(hand, played.slot) &&
               lesson.better_count == count_answers(hand, better.slot);
    default:
        return true;
    }
}

static int check_cards(const struct sample *sample)
{
    struct ucno_advice advice = {0};
    struct ucno_move played = {0}, better = {0};
    struct wire wire = detail_of(sample);
    wire_ucno_advice(&wire, &advice);
    assert_true(wire_finished(&wire) && ucno_move_decode(&played, &sample->played) &&
                ucno_move_decode(&better, &sample->verdict.better.move));
    assert_true(is_true_of_cards(advice.lesson, &sample->position.state.ucno.cards, sample->seat,
                                 played, better));
    return advice.lesson.kind;
}

/* Adds up how often each lesson was given. */
static void check_games(const struct game *game, int count, int longest,
                        int (*check)(const struct sample *), int *given)
{
    int mistakes = 0, explained = 0;
    for (int seed = 0; seed < count; seed++) {
        struct sample sample;
        if (!draw_mistake(&sample, game, seed, longest))
            continue;
        assert_int_equal(check(&sample), sample.verdict.lesson);
        given[sample.verdict.lesson]++;
        mistakes++;
        explained += sample.verdict.lesson != 0;
    }
    assert_in_range(100 * explained / MAX(mistakes, 1), 80, 100);
}

TEST(every_lesson_in_battle_is_true_and_four_mistakes_in_five_get_one)
{
    int given[LESSON_COUNT] = {0};
    check_games(&classic_game, GAMES, 100, check_ships, given);
    check_games(&naval_game, GAMES / 2, 44, check_ships, given);
    for (int lesson = LESSON_NONE + 1; lesson < LESSON_COUNT; lesson++)
        assert_true(given[lesson] > 0);
}

TEST(every_lesson_at_cards_is_true_and_four_mistakes_in_five_get_one)
{
    int given[UCNO_LESSON_COUNT] = {0};
    check_games(&ucno_game, 3 * GAMES, 14, check_cards, given);
    for (int lesson = UCNO_NO_LESSON + 1; lesson < UCNO_LESSON_COUNT; lesson++)
        assert_true(given[lesson] > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lesson_in_battle_is_true_and_four_mistakes_in_five_get_one),
        cmocka_unit_test(every_lesson_at_cards_is_true_and_four_mistakes_in_five_get_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
