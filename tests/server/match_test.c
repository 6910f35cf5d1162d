/* Matches with no lobby, player or connection about them: only a store, workers and a loop. */
#include "server/play/match.h"

#include <stdlib.h>

#include "server/base/think.h"
#include "server/play/computer.h"
#include "server/play/playtime.h"
#include "server/play/timed.h"
#include "server/play/untimed.h"
#include "tests/support/test.h"

enum { BANK = 30 * MILLISECOND };

struct guest {
    struct attendee at;
    int ends;
    struct view view;
    uint8_t state[VIEW_SIZE];
};

static struct matches all;
static struct guest ana, bo;
static struct game_row reported;
static int reports, ends_before_report;
static _Atomic int thoughts;
static bool mind_is_broken;

static void hear(struct attendee *attendee, struct message *message)
{
    struct guest *guest = (struct guest *)attendee;
    guest->ends += message->type == MSG_END;
    if (message->type != MSG_VIEW)
        return;
    guest->view = message->view;
    guest->view.state.data =
        memcpy(guest->state, message->view.state.data, message->view.state.size);
}

static void ignore_change(UNUSED struct attendee *attendee)
{
}

static void report(UNUSED void *owner, const struct match *match)
{
    reports++;
    reported = match->row;
    ends_before_report = ana.ends + bo.ends;
}

static struct move choose(const struct sight *sight, const struct memory *memory, enum level level,
                          struct rng *rng)
{
    thoughts++;
    return mind_is_broken ? (struct move){1, {UINT8_MAX}} : ai_move_with(sight, memory, level, rng);
}

/* The least of chess clocks: it runs for whoever may move, present or not. */

static void on_flag(void *data)
{
    struct match *match = data;
    int winner = position_may_move(&match->position, 0) ? 1 : 0;
    assert_int_equal(match_end(match, (struct outcome){ENDING_TIMEOUT, winner}), ERR_NONE);
}

static void wind_clock(struct match *match)
{
    match_hold(match);
    match->clocks = countdown_new(match->all->served, on_flag, match);
    countdown_start(match->clocks, BANK);
}

static void free_clock(struct match *match)
{
    countdown_free(match->clocks);
}

static void stamp_clock(const struct match *match, struct view *view)
{
    view->times.known = countdown_runs(match->clocks);
}

static const struct timing *timing_for(const struct game_row *row)
{
    static const struct timing chess = {
        .began = wind_clock, .close = free_clock, .stamp = stamp_clock, .ended = match_release};
    if (all.playtime)
        return &timed;
    return row->summary.clock.seconds ? &chess : row->summary.level ? &unhurried : &untimed;
}

static bool always(UNUSED void *owner)
{
    return true;
}

static struct guest guest_named(const char *typed)
{
    struct name name;
    struct account account = {0};
    assert_int_equal(name_parse(&name, typed), ERR_NONE);
    assert_int_equal(store_claim_name(all.store, &name, &(struct fingerprint){"k"}, &account), 0);
    return (struct guest){.at.person = account.id};
}

static int set_up(UNUSED void **state)
{
    static const struct match_calls calls = {hear, ignore_change, report, timing_for, choose, NULL};
    struct event_base *base = event_base_new();
    all = (struct matches){base, store_open(NULL), think_new(base), served_new(base, always, NULL),
                           .calls = &calls};
    ana = guest_named("ana");
    bo = guest_named("bo");
    reports = 0;
    thoughts = 0;
    mind_is_broken = false;
    return 0;
}

static int tear_down(UNUSED void **state)
{
    think_free(all.think);
    playtime_free(all.playtime);
    served_free(all.served);
    store_close(all.store);
    event_base_free(all.base);
    return all.by_id.count;
}

/* Against the easy computer if `second` is NULL. */
static void start(struct match_plan plan, struct guest *first, struct guest *second)
{
    plan.seats[0].person = first->at.person;
    plan.seats[1] =
        second ? (struct seat){.person = second->at.person} : (struct seat){.level = LEVEL_EASY};
    plan.names[0] = "first";
    plan.names[1] = "second";
    struct attendee *attendees[SEATS] = {&first->at, second ? &second->at : NULL};
    assert_int_equal(match_start(&all, &plan, attendees), ERR_NONE);
}

static bool move_if_due(struct guest *guest)
{
    static struct rng rng;
    struct match *match = guest->at.match;
    if (!match || !guest->view.may_move[guest->at.seat])
        return false;
    struct sight sight = {.game = match->record.game, guest->at.seat, guest->view.state};
    struct move move = ai_move(&sight, LEVEL_EASY, &rng);
    assert_int_equal(match_move(match, guest->at.seat, &move), ERR_NONE);
    return true;
}

static void play_out(void)
{
    for (int before = reports; reports == before;)
        if (!move_if_due(&ana) && !move_if_due(&bo))
            event_base_loop(all.base, EVLOOP_ONCE);
}

TEST(the_end_is_reported_once_with_its_origin_before_anyone_is_sent_it)
{
    start((struct match_plan){games[0], .origin = {ORIGIN_TOURNAMENT, 7}, .rated = true}, &ana,
          &bo);
    play_out();

    assert_int_equal(reports, 1);
    assert_int_equal(ends_before_report, 0);
    assert_int_equal(ana.ends + bo.ends, 2);
    struct game_row stored;
    assert_int_equal(store_load_game(all.store, reported.summary.id, &stored, NULL), ERR_NONE);
    assert_int_equal(stored.origin.kind, ORIGIN_TOURNAMENT);
    assert_int_equal(stored.origin.id, 7);
    assert_true(stored.new_ratings[stored.summary.outcome.winner] > 1500);
}

TEST(a_match_that_is_not_rated_moves_no_rating)
{
    start((struct match_plan){games[0], .rated = false}, &ana, &bo);
    play_out();
    assert_true(reported.practice);
    assert_int_equal(reported.new_ratings[0] + reported.new_ratings[1], 0);
}

TEST(a_chess_clock_ends_a_match_that_nobody_attends)
{
    start((struct match_plan){games[0], .origin = {ORIGIN_TOURNAMENT, 7}, .clock = {3, 0}}, &ana,
          &bo);
    assert_true(ana.view.times.known);
    match_exit(&ana.at);
    match_exit(&bo.at);
    play_out();

    assert_int_equal(reported.summary.outcome.ending, ENDING_TIMEOUT);
    assert_int_equal(reported.origin.id, 7);
    assert_int_equal(ana.ends + bo.ends, 0);
}

TEST(a_daily_deal_is_the_same_for_everyone_and_can_be_set_aside)
{
    struct match_plan daily = {game_find("ucno"), .origin = {ORIGIN_DAILY, 20000},
                               .secret = &(struct secret){{42}}};
    start(daily, &ana, NULL);
    start(daily, &bo, NULL);
    assert_memory_equal(ana.state, bo.state, ana.view.state.size);
    match_exit(&ana.at);
    match_exit(&bo.at);

    struct match *kept;
    assert_int_equal(match_open(&all, ana.view.id, &kept), ERR_NONE);
    match_enter(kept, &ana.at);
    match_release(kept);
    play_out();
    assert_int_equal(reported.origin.kind, ORIGIN_DAILY);
    assert_int_equal(reported.origin.id, 20000);
}

TEST(a_computer_that_finds_no_lawful_move_resigns)
{
    mind_is_broken = true;
    start((struct match_plan){.game = games[0]}, &ana, NULL);
    play_out();

    assert_int_equal(thoughts, UNLAWFUL_MOVES_MOST);
    assert_int_equal(reported.summary.outcome.ending, ENDING_RESIGNED);
    assert_int_equal(reported.summary.outcome.winner, 0);
}

TEST(a_flag_waits_for_the_moves_of_the_turn_in_which_it_falls)
{
    all.playtime = playtime_new(all.store, all.served, timed_stood_still, &all);
    start((struct match_plan){game_find("ucno"), .clock = {60, 0}}, &ana, &bo);
    ana.at.match->row.times.left[1] = 0;
    assert_true(move_if_due(&ana));

    event_base_loop(all.base, EVLOOP_ONCE);
    assert_int_equal(reports, 0);
    event_base_loop(all.base, EVLOOP_ONCE);
    assert_int_equal(reports, 1);
    assert_int_equal(reported.summary.outcome.ending, ENDING_TIMEOUT);
}

#define WITH_MATCHES(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_MATCHES(the_end_is_reported_once_with_its_origin_before_anyone_is_sent_it),
        WITH_MATCHES(a_match_that_is_not_rated_moves_no_rating),
        WITH_MATCHES(a_chess_clock_ends_a_match_that_nobody_attends),
        WITH_MATCHES(a_daily_deal_is_the_same_for_everyone_and_can_be_set_aside),
        WITH_MATCHES(a_computer_that_finds_no_lawful_move_resigns),
        WITH_MATCHES(a_flag_waits_for_the_moves_of_the_turn_in_which_it_falls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
