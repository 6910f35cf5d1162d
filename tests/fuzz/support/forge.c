#include "tests/fuzz/support/forge.h"

#include <string.h>

#include "common/view.h"
#include "tests/fuzz/support/choose.h"
#include "tests/fuzz/support/play.h"

#define NAME(array) choose_name(input, array, sizeof(array))
#define GAME(array) choose_game_name(input, array, sizeof(array))

static struct outcome forge_outcome(struct bytes *input)
{
    enum ending ending = 1 + choose(input, ENDING_OTHER);
    return (struct outcome){ending, choose(input, NOBODY + 1)};
}

static struct clock forge_clock(struct bytes *input)
{
    return (struct clock){CLOCK_SECONDS_LEAST + choose(input, 256), 0};
}

static void forge_summary(struct bytes *input, struct summary *summary)
{
    GAME(summary->game);
    summary->seat = choose(input, WATCHER + 1);
    summary->level = choose(input, LEVEL_OTHER + 1);
    summary->id = choose_number(input);
    for (int seat = 0; seat < SEATS; seat++)
        NAME(summary->names[seat]);
    summary->moves = choose(input, 256);
    summary->outcome = forge_outcome(input);
    summary->started = (int64_t)choose(input, 128) << 56;
    if (choose_rarely(input, 4)) {
        summary->clock = forge_clock(input);
        summary->tournament = choose_number(input);
    }
    if (choose_rarely(input, 16))
        TEXT_COPY(summary->game, daily_game.name);
}

void forger_start(struct forger *forger, struct bytes *input)
{
    forge_summary(input, &forger->summary);
    const struct game *game = game_find_any(forger->summary.game);
    struct secret secret = {{(uint8_t)choose(input, 256)}};
    position_start(&forger->position, game ? game : games[0], &secret);
}

static struct times forge_times(struct bytes *input)
{
    struct times times = {.known = true, .held = choose_number(input)};
    for (int seat = 0; seat < SEATS; seat++)
        times.left[seat] = choose_number(input);
    return times;
}

static struct bests forge_bests(struct bytes *input)
{
    int run = choose_number(input);
    return (struct bests){run, run, choose(input, 256)};
}

static struct view forge_view(struct forger *forger, struct bytes *input)
{
    play_on(&forger->position, choose_number(input) % 256, &forger->rng);
    bool over = position_outcome(&forger->position).ending || choose_rarely(input, 4);
    struct view view =
        view_of(&forger->position, forger->summary.id, forger->summary.seat, over, forger->view);
    if (forger->summary.clock.seconds)
        view.times = forge_times(input);
    return view;
}

static void forge_advice(struct forger *forger, struct bytes *input, struct advice *advice)
{
    const struct position *position = &forger->position;
    if (!position_outcome(position).ending)
        advice->move = lawful_move(position, seat_to_move(position), &forger->rng);
    advice->size = 1 + CELLS;
    advice->detail[0] = (uint8_t)choose(input, UCNO_REASON_COUNT);
    for (size_t i = 1; i < advice->size; i++)
        advice->detail[i] = (uint8_t)rng_below(&forger->rng, 101);
    if (forger->position.game == &ucno_game)
        advice->size = 2;
    /* The lessons */
    for (int more = choose(input, 48); more > 0 && advice->size < ADVICE_SIZE; more--)
        advice->detail[advice->size++] = (uint8_t)choose_number(input);
}

static void forge_moment(struct forger *forger, struct bytes *input, struct moment *moment)
{
    struct bytes state = forge_view(forger, input).state;
    memcpy(moment->view, state.data, state.size);
    moment->view_size = state.size;
    forge_advice(forger, input, &moment->better);
    moment->played = moment->better.move;
    moment->better_worth = choose_number(input);
}

static void forge_report(struct forger *forger, struct bytes *input, struct report *report)
{
    struct review *review = &report->review;
    report->summary = forger->summary;
    review->judged = choose(input, 256);
    review->accuracy = choose(input, 101);
    for (int seat = 0; seat < SEATS; seat++)
        review->luck[seat] = ~choose_number(input) + 500 * choose(input, 2) * seat;
    review->count = choose(input, REVIEW_MOMENTS + 1);
    for (int i = 0; i < review->count; i++)
        forge_moment(forger, input, &review->moments[i]);
    review->has_lessons = choose(input, 2);
    review->mistakes = choose(input, 256);
    review->explained = review->lesson_count = choose(input, 256);
    review->lesson = choose(input, 32);
    review->habit.kind = choose(input, 32);
    review->habit.piece = choose(input, 8);
}

static void forge_person(struct bytes *input, struct person *person)
{
    NAME(person->name);
    GAME(person->game);
    person->activity = choose(input, ACTIVITY_OTHER + 1);
    person->rating_count = choose(input, GAME_COUNT + 1);
    person->ratings[0] = choose(input, 256);
}

static void forge_standing(struct bytes *input, struct standing *standing)
{
    NAME(standing->name);
    GAME(standing->game);
    standing->level = choose(input, LEVEL_OTHER + 1);
    standing->practice = choose(input, 2);
    standing->wins = standing->losses = standing->draws = choose_number(input);
    standing->rating = choose(input, 256);
    standing->bests = forge_bests(input);
}

static int forge_row_count(struct bytes *input)
{
    int count = choose_number(input);
    return MIN(count, PAGE_ROWS);
}

static void forge_roster(struct bytes *input, struct roster *roster)
{
    NAME(roster->name);
    roster->count = forge_row_count(input);
    roster->total = choose_rarely(input, 4) ? choose_number(input) : roster->count;
    for (int i = 0; i < roster->count; i++)
        forge_person(input, &roster->people[i]);
}

static void forge_page(struct bytes *input, enum message_type type, struct page *page)
{
    page->first = choose_number(input);
    page->total = choose_number(input);
    page->count = forge_row_count(input);
    for (int i = 0; i < page->count; i++) {
        if (type == MSG_WHO)
            forge_person(input, &page->people[i]);
        else if (type == MSG_LOBBIES)
            NAME(page->lobbies[i].name);
        else if (type == MSG_GAMES || type == MSG_HISTORY)
            forge_summary(input, &page->games[i]);
        else
            forge_standing(input, &page->standings[i]);
    }
    page->trend.count = choose(input, TREND_GAMES + 1);
    for (int i = 0; i < page->trend.count; i++) {
        GAME(page->trend.games[i].game);
        page->trend.games[i].quality = choose(input, 101);
    }
}

static void forge_end(const struct forger *forger, struct bytes *input, struct end *end)
{
    end->id = forger->summary.id;
    end->outcome = forge_outcome(input);
    for (int seat = 0; seat < SEATS; seat++)
        end->score[seat] = choose_number(input);
    end->new_rating = choose(input, 256);
    end->old_bests = forge_bests(input);
    end->new_bests = forge_bests(input);
}

static void forge_notice(struct bytes *input, struct notice *notice)
{
    notice->kind = choose(input, NOTICE_COUNT + 1);
    NAME(notice->name);
    GAME(notice->game);
    notice->seconds = choose_number(input);
}

static void forge_welcome(struct bytes *input, struct welcome *welcome)
{
    NAME(welcome->name);
    NAME(welcome->lobby);
    NAME(welcome->address);
    welcome->is_operator = choose(input, 2);
    welcome->saving = choose(input, 2);
    GAME(welcome->games[0]);
    welcome->game_count = 1;
    welcome->features = OUR_ABILITIES.features & ~choose(input, 256);
    welcome->today.day = choose_number(input) % DAY_MOST;
    welcome->today.state = choose(input, TODAY_GIVEN_UP + 1);
}

static void forge_daily(struct forger *forger, struct bytes *input, struct daily *daily)
{
    daily->id = forger->summary.id;
    daily->day = choose_number(input) % DAY_MOST;
    daily->par = choose(input, CELLS + 1);
    daily->streak = choose_number(input);
    daily->sunk = choose(input, 2);
    daily->shots = choose(input, CELLS + 1);
    for (int i = 0; i < daily->shots; i++)
        daily->results[i] = (uint8_t)rng_below(&forger->rng, SHOT_SUNK + 1);
}

static void forge_bans(struct bytes *input, struct sanctions *bans)
{
    bans->quiet = bans->locked = choose(input, 2);
    bans->first = choose_number(input);
    bans->total = choose_number(input);
    bans->count = forge_row_count(input);
    for (int i = 0; i < bans->count; i++) {
        NAME(bans->rows[i].name);
        bans->rows[i].banned = choose(input, 2);
        bans->rows[i].muted = choose(input, 2);
    }
}

static void forge_ranking(struct bytes *input, struct ranking *row)
{
    NAME(row->name);
    row->rank = choose_number(input);
    row->points = row->wins = row->draws = row->losses = choose_number(input);
    row->state = choose(input, ENTRANT_OUT + 1);
    TEXT_COPY(row->form, &"wdl?w"[choose(input, FORM_GAMES + 1)]);
}

static void forge_news(struct bytes *input, struct tournament_news *news)
{
    news->id = choose_number(input);
    GAME(news->game);
    news->clock = forge_clock(input);
    news->state = choose(input, TOURNAMENT_OVER + 1);
    news->you = choose(input, ENTRANT_OUT + 1);
    news->pause = choose(input, PAUSE_OTHER + 1);
    news->left = news->wait = choose_number(input);
    news->players = news->games = choose_number(input);
    news->points = news->rank = choose_number(input);
    news->winner_count = choose(input, PODIUM_ROWS + 1);
    for (int i = 0; i < news->winner_count; i++)
        forge_ranking(input, &news->winners[i]);
}

static void forge_standings(struct bytes *input, struct standings *standings)
{
    forge_news(input, &standings->tournament);
    NAME(standings->featured);
    standings->first = choose_number(input);
    standings->count = choose(input, STANDINGS_ROWS + 1);
    for (int i = 0; i < standings->count; i++)
        forge_ranking(input, &standings->rows[i]);
}

static void forge_about_game(struct forger *forger, struct bytes *input, struct message *message)
{
    if (message->type == MSG_START) {
        if (!choose_rarely(input, 4))
            forger_start(forger, input);
        int flags = choose(input, 4);
        message->start = (struct start){forger->summary, flags & 1, flags & 2};
    } else if (message->type == MSG_VIEW) {
        message->view = forge_view(forger, input);
    } else if (message->type == MSG_TIME) {
        message->times = forge_times(input);
    } else if (message->type == MSG_END) {
        forge_end(forger, input, &message->end);
    } else if (message->type == MSG_HINT) {
        forge_advice(forger, input, &message->hint);
    } else if (message->type == MSG_REPLAY) {
        message->replay = (struct replay){forger->summary, forge_view(forger, input)};
    } else if (message->type == MSG_REVIEW) {
        forge_report(forger, input, &message->report);
    } else if (message->type == MSG_RETRY) {
        message->retry.id = forger->summary.id;
        message->retry.mistake = choose(input, 2);
        forge_moment(forger, input, &message->retry.moment);
    } else if (message->type == MSG_DAILY) {
        forge_daily(forger, input, &message->daily);
    }
}

void forge(struct forger *forger, struct bytes *input, enum message_type type,
           struct message *message)
{
    memset(message, 0, sizeof *message);
    message->type = type;
    if (type == MSG_ERROR || type == MSG_BYE) {
        enum err err = choose(input, ERR_COUNT);
        TEXT_COPY(message->refusal.code, err_name(err));
        NAME(message->refusal.sentence);
    } else if (type == MSG_WELCOME) {
        forge_welcome(input, &message->welcome);
    } else if (type == MSG_LOBBY) {
        forge_roster(input, &message->lobby);
    } else if (type == MSG_WAITING) {
        GAME(message->waiting);
    } else if (type == MSG_CHAT) {
        message->chat.audience = choose(input, TO_OTHER + 1);
        NAME(message->chat.from);
        NAME(message->chat.text);
    } else if (type == MSG_NOTICE) {
        forge_notice(input, &message->notice);
    } else if (type == MSG_TOURNAMENT) {
        forge_news(input, &message->tournament);
    } else if (type == MSG_STANDINGS) {
        forge_standings(input, &message->standings);
    } else if (type == MSG_BANS) {
        forge_bans(input, &message->bans);
    } else if (type == MSG_RESULTS) {
        message->results.count = 1;
        forge_summary(input, &message->results.rows[0].summary);
    } else if (type == MSG_MISSED) {
        forge_summary(input, &message->missed);
    } else if (type >= MSG_WHO && type <= MSG_TOP) {
        forge_page(input, type, &message->page);
    } else {
        forge_about_game(forger, input, message);
    }
}
