/* Pairing and scoring: each rule by an example, and then whole arenas drawn by lot. */
#include <stdlib.h>
#include <string.h>

#include "common/rng.h"
#include "common/sys/system.h"
#include "server/tournament/pairs.h"
#include "tests/support/test.h"

enum { ENTRANTS_MOST = 40, ARENAS = 60, ARENA_SECONDS = 2400, GAME_SECONDS_MOST = 120 };

/* Entrants are named A, B, C and so on, and have waited in that order. */
struct arena {
    struct field field;
    struct entrant entrants[ENTRANTS_MOST];
    int64_t now;
};

static void enter(struct arena *arena, int count)
{
    *arena = (struct arena){.now = SECOND};
    for (int i = 0; i < count; i++) {
        arena->entrants[i] = (struct entrant){i + 1, .row.name = {(char)('A' + i)}, .free_since = i,
                                              .present = true};
        field_add(&arena->field, &arena->entrants[i]);
    }
}

static struct entrant *named(struct arena *arena, char name)
{
    return &arena->entrants[name - 'A'];
}

static void finish(struct arena *arena, struct pair pair, struct outcome outcome, bool moved)
{
    int points[SEATS];
    for (int seat = 0; seat < SEATS; seat++) {
        struct game_score score = score_of(pair.players, seat, outcome, moved, arena->now);
        points[seat] = score.points;
        pair.players[seat]->pause = score.pause;
        pair.players[seat]->barred_until = score.barred_until;
    }
    field_count_result(&arena->field, pair.players, outcome, points);
}

/* Games as in "A>B C=D": the first sinks the second, or they draw; "A!B" is resigned by B. */
static void play(struct arena *arena, const char *games)
{
    for (; *games; games += 3 + (games[3] == ' ')) {
        struct pair pair = {{named(arena, games[0]), named(arena, games[2])}};
        field_begin_game(pair.players);
        finish(arena, pair,
               (struct outcome){games[1] == '!' ? ENDING_RESIGNED : ENDING_SUNK,
                                games[1] == '=' ? NOBODY : 0},
               true);
    }
}

/* As in "AB CD", with the first mover first. */
static const char *paired(struct arena *arena)
{
    static char text[2 * ENTRANTS_MOST];
    struct pair pairs[ENTRANTS_MOST];
    int count = pairs_find(&arena->field, arena->now, pairs, ENTRANTS_MOST);
    char *at = text;
    for (int i = 0; i < count; i++)
        at = stpcpy(stpcpy(stpcpy(at, i ? " " : ""), pairs[i].players[0]->row.name),
                    pairs[i].players[1]->row.name);
    *at = '\0';
    return text;
}

/* As in "1A 2B 2C". */
static const char *ranks(struct arena *arena)
{
    static char text[3 * ENTRANTS_MOST];
    field_rank(&arena->field);
    for (int i = 0; i < arena->field.count; i++) {
        const struct ranking *row = &arena->field.entrants[i]->row;
        memcpy(text + 3 * (size_t)i, (char[]){(char)('0' + row->rank), *row->name, ' '}, 3);
    }
    text[3 * arena->field.count - 1] = '\0';
    return text;
}

TEST(ties_go_by_the_opponents_points_and_then_share_the_rank)
{
    struct arena arena;
    enter(&arena, 7);
    play(&arena, "A>B C>D E>F");
    assert_string_equal(ranks(&arena), "1A 1C 1E 4B 4D 4F 7G");
    play(&arena, "D=G");
    assert_string_equal(ranks(&arena), "1C 2A 2E 4D 5G 6B 6F");
    field_release(&arena.field);
}

TEST(only_three_resignations_by_one_opponent_score)
{
    struct arena arena;
    enter(&arena, 3);
    play(&arena, "A!B A!B A!B A!B");
    assert_int_equal(named(&arena, 'A')->row.points, 6);
    play(&arena, "A!C A>B B!A");
    assert_int_equal(named(&arena, 'A')->row.points, 10);
    assert_int_equal(named(&arena, 'A')->row.wins, 6);
    assert_string_equal(named(&arena, 'A')->row.form, "wwwwl");
    assert_int_equal(named(&arena, 'B')->row.points, 2);
    field_release(&arena.field);
}

TEST(two_resignations_running_pause_for_two_minutes)
{
    struct arena arena;
    enter(&arena, 2);
    play(&arena, "A!B A>B A!B");
    assert_string_equal(paired(&arena), "BA");
    play(&arena, "A!B");
    arena.now += 120LL * SECOND - 1;
    assert_int_equal(entrant_pause(named(&arena, 'B'), arena.now), PAUSE_RESIGNING);
    assert_string_equal(paired(&arena), "");
    arena.now++;
    assert_string_equal(paired(&arena), "BA");
    field_release(&arena.field);
}

TEST(losing_on_time_pauses_only_whoever_never_moved)
{
    struct arena arena;
    enter(&arena, 2);
    struct pair pair = {{named(&arena, 'A'), named(&arena, 'B')}};
    finish(&arena, pair, (struct outcome){ENDING_TIMEOUT, 0}, true);
    assert_int_equal(pair.players[1]->pause, PAUSE_NONE);
    finish(&arena, pair, (struct outcome){ENDING_TIMEOUT, 0}, false);
    assert_int_equal(pair.players[0]->pause, PAUSE_NONE);
    assert_int_equal(pair.players[1]->pause, PAUSE_IDLE);

    pair.players[1]->pause = PAUSE_IMPOSED;
    finish(&arena, pair, (struct outcome){ENDING_TIMEOUT, 0}, false);
    assert_int_equal(pair.players[1]->pause, PAUSE_IMPOSED);
    field_release(&arena.field);
}

TEST(the_longest_waiter_gets_the_nearest_score_and_the_last_gets_no_bye)
{
    struct arena arena;
    enter(&arena, 5);
    static const int points[] = {6, 0, 2, 8, 1};
    for (int i = 0; i < 5; i++)
        arena.entrants[i].row.points = points[i];
    assert_string_equal(paired(&arena), "AD BE");
    named(&arena, 'A')->free_since = 9;
    assert_string_equal(paired(&arena), "BE CA");
    field_release(&arena.field);
}

TEST(two_meet_again_at_once_only_if_nobody_else_is_active_or_both_have_waited)
{
    struct arena arena;
    enter(&arena, 3);
    play(&arena, "A>B");
    named(&arena, 'C')->busy = true;
    assert_string_equal(paired(&arena), "");
    named(&arena, 'C')->pause = PAUSE_CHOSEN;
    assert_string_equal(paired(&arena), "BA");

    named(&arena, 'C')->pause = PAUSE_NONE;
    arena.now = 30LL * SECOND;
    assert_string_equal(paired(&arena), "");
    arena.now++;
    assert_string_equal(paired(&arena), "BA");
    field_release(&arena.field);
}

/* An arena played a second at a time, with accounts of its own to check the field's against. */
struct trial {
    struct arena arena;
    struct rng rng;
    struct {
        struct pair pair;
        int64_t ends;
    } games[ENTRANTS_MOST]; /* by the first player */
    int points[ENTRANTS_MOST], first_moves[ENTRANTS_MOST], last[ENTRANTS_MOST];
    int resigned[ENTRANTS_MOST][ENTRANTS_MOST];
    int results;
};

static void end_games(struct trial *trial)
{
    static const enum ending endings[] = {ENDING_SUNK, ENDING_SUNK, ENDING_PASSES, ENDING_RESIGNED,
                                          ENDING_TIMEOUT};
    for (int i = 0; i < ENTRANTS_MOST; i++) {
        struct pair pair = trial->games[i].pair;
        if (trial->games[i].ends != trial->arena.now)
            continue;
        struct outcome outcome = {endings[rng_below(&trial->rng, COUNT(endings))], NOBODY};
        if (outcome.ending != ENDING_PASSES)
            outcome.winner = rng_below(&trial->rng, SEATS);
        finish(&trial->arena, pair, outcome, rng_below(&trial->rng, 8));
        trial->results++;

        for (int seat = 0; seat < SEATS; seat++) {
            int me = pair.players[seat]->id - 1, them = pair.players[other_seat(seat)]->id - 1;
            bool won = outcome.winner == seat;
            bool given =
                won && outcome.ending == ENDING_RESIGNED && ++trial->resigned[them][me] > 3;
            trial->points[me] += outcome.winner == NOBODY ? 1 : won && !given ? 2 : 0;
            pair.players[seat]->busy = false;
            pair.players[seat]->free_since = trial->arena.now + (int64_t)REST_SECONDS * SECOND;
        }
    }
}

static void come_and_go(struct trial *trial)
{
    struct arena *arena = &trial->arena;
    struct entrant *entrant = &arena->entrants[rng_below(&trial->rng, arena->field.count)];
    int chance = rng_below(&trial->rng, 200);
    if (chance == 0) {
        entrant->present = false;
    } else if (chance == 1) {
        entrant->pause = PAUSE_CHOSEN;
    } else if (chance < 40 && (!entrant->present || entrant->pause)) {
        entrant->present = true;
        entrant->pause = PAUSE_NONE;
        entrant->free_since = MAX(entrant->free_since, arena->now);
    }
}

static bool is_active(const struct arena *arena, const struct entrant *entrant)
{
    return entrant->present && !entrant->pause && entrant->barred_until <= arena->now;
}

/* In seconds; below 0 for someone who is not free. */
static int waited(const struct arena *arena, const struct entrant *entrant)
{
    int64_t since = MAX(entrant->free_since, entrant->barred_until);
    return is_active(arena, entrant) && !entrant->busy && since <= arena->now
               ? (int)((arena->now - since) / SECOND)
               : -1;
}

static bool kept_apart(const struct trial *trial, const struct entrant *one,
                       const struct entrant *other)
{
    const struct arena *arena = &trial->arena;
    int active = 0;
    for (int i = 0; i < arena->field.count; i++)
        active += is_active(arena, &arena->entrants[i]);
    return (trial->last[one->id - 1] == other->id || trial->last[other->id - 1] == one->id) &&
           active > 2 && MIN(waited(arena, one), waited(arena, other)) < 30;
}

static void begin_games(struct trial *trial)
{
    struct arena *arena = &trial->arena;
    struct pair pairs[ENTRANTS_MOST];
    int count = pairs_find(&arena->field, arena->now, pairs, ENTRANTS_MOST);
    for (const struct pair *pair = pairs; pair < pairs + count; pair++) {
        assert_false(kept_apart(trial, pair->players[0], pair->players[1]));
        for (int seat = 0; seat < SEATS; seat++) {
            struct entrant *entrant = pair->players[seat];
            assert_true(waited(arena, entrant) >= 0); /* so in no other game */
            entrant->busy = true;
            trial->last[entrant->id - 1] = pair->players[other_seat(seat)]->id;
            trial->first_moves[entrant->id - 1] += seat == 0 ? 1 : -1;
        }
        field_begin_game(pair->players);
        int first = pair->players[0]->id - 1;
        trial->games[first].pair = *pair;
        trial->games[first].ends =
            arena->now + (1LL + rng_below(&trial->rng, GAME_SECONDS_MOST)) * SECOND;
    }
}

/* No two who could play are left waiting, and in company nobody waits out more than a game. */
static void assert_nobody_starves(const struct trial *trial)
{
    const struct arena *arena = &trial->arena;
    const struct entrant *end = arena->entrants + arena->field.count;
    for (const struct entrant *one = arena->entrants; one < end; one++) {
        if (arena->field.count >= 8)
            assert_true(waited(arena, one) <= GAME_SECONDS_MOST + REST_SECONDS + 30);
        for (const struct entrant *other = one + 1; waited(arena, one) >= 0 && other < end; other++)
            assert_true(waited(arena, other) < 0 || kept_apart(trial, one, other));
    }
}

static void assert_accounts_agree(struct trial *trial)
{
    struct field *field = &trial->arena.field;
    int wins = 0, draws = 0, losses = 0;
    field_rank(field);
    for (int i = 0; i < field->count; i++) {
        const struct entrant *entrant = field->entrants[i];
        int better = 0;
        for (int j = 0; j < field->count; j++) {
            const struct entrant *other = field->entrants[j];
            better += other->row.points > entrant->row.points ||
                      (other->row.points == entrant->row.points &&
                       other->opponents_points > entrant->opponents_points);
        }
        assert_int_equal(entrant->row.rank, better + 1);
        assert_int_equal(entrant->row.points, trial->points[entrant->id - 1]);
        assert_in_range(abs(trial->first_moves[entrant->id - 1]), 0, 3);
        wins += entrant->row.wins;
        draws += entrant->row.draws;
        losses += entrant->row.losses;
    }
    assert_int_equal(wins, losses);
    assert_int_equal(wins + draws + losses, 2 * trial->results);
}

TEST(in_any_arena_nobody_plays_twice_at_once_or_starves_and_points_and_first_moves_add_up)
{
    int results = 0;
    for (int seed = 0; seed < ARENAS; seed++) {
        struct trial trial = {.rng = {seed}};
        enter(&trial.arena, 2 + seed % (ENTRANTS_MOST - 1));
        for (int second = 0; second < ARENA_SECONDS; second++) {
            trial.arena.now += SECOND;
            end_games(&trial);
            come_and_go(&trial);
            begin_games(&trial);
            assert_nobody_starves(&trial);
            if (second % 100 == 99)
                assert_accounts_agree(&trial);
        }
        results += trial.results;
        field_release(&trial.arena.field);
    }
    assert_true(results > 100 * ARENAS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ties_go_by_the_opponents_points_and_then_share_the_rank),
        cmocka_unit_test(only_three_resignations_by_one_opponent_score),
        cmocka_unit_test(two_resignations_running_pause_for_two_minutes),
        cmocka_unit_test(losing_on_time_pauses_only_whoever_never_moved),
        cmocka_unit_test(the_longest_waiter_gets_the_nearest_score_and_the_last_gets_no_bye),
        cmocka_unit_test(two_meet_again_at_once_only_if_nobody_else_is_active_or_both_have_waited),
        cmocka_unit_test(
            in_any_arena_nobody_plays_twice_at_once_or_starves_and_points_and_first_moves_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
