/* The layout of what the server sends. */
#include <string.h>

#include "common/proto.h"

const struct message_kind message_kinds[UINT8_MAX + 1] = {
    [MSG_OK] = {"ok"},
    [MSG_ERROR] = {"error"},
    [MSG_BYE] = {"bye"},
    [MSG_WELCOME] = {"welcome"},
    [MSG_LOBBY] = {"lobby"},
    [MSG_WAITING] = {"waiting"},
    [MSG_START] = {"start"},
    [MSG_VIEW] = {"view"},
    [MSG_END] = {"end"},
    [MSG_CHAT] = {"chat"},
    [MSG_NOTICE] = {"notice"},
    [MSG_MISSED] = {"missed"},
    [MSG_WHO] = {"who", ROWS_OF_PEOPLE},
    [MSG_LOBBIES] = {"lobbies", ROWS_OF_LOBBIES},
    [MSG_GAMES] = {"games", ROWS_OF_GAMES},
    [MSG_HISTORY] = {"history", ROWS_OF_GAMES},
    [MSG_STATS] = {"stats", ROWS_OF_STANDINGS},
    [MSG_TOP] = {"top", ROWS_OF_STANDINGS},
    [MSG_REPLAY] = {"replay"},
    [MSG_HINT] = {"hint"},
    [MSG_REVIEW] = {"review"},
    [MSG_TIME] = {"time"},
    [MSG_TOURNAMENT] = {"tournament"},
    [MSG_STANDINGS] = {"standings"},
    [MSG_DAILY] = {"daily"},
    [MSG_BANS] = {"bans"},
    [MSG_STATUS] = {"status"},
    [MSG_RESULTS] = {"results"},
    [MSG_RETRY] = {"retry"},
};

static void wire_word(struct wire *wire, void *word)
{
    wire_text(wire, word, WORD_SIZE);
}

static void wire_rating(struct wire *wire, void *item)
{
    int *rating = item;
    *rating = wire_u16(wire, *rating, UINT16_MAX);
}

static void wire_welcome(struct wire *wire, struct welcome *welcome)
{
    WIRE_TEXT(wire, welcome->name);
    WIRE_TEXT(wire, welcome->lobby);
    welcome->game_count = WIRE_LIST(wire, wire_word, welcome->games, welcome->game_count);
    welcome->is_operator = wire_bool(wire, welcome->is_operator);
    welcome->saving = wire_bool(wire, welcome->saving);
    WIRE_TEXT(wire, welcome->address);
    if (wire_more(wire, welcome->features))
        welcome->features = wire_features(wire, welcome->features);
    if (wire_more(wire, welcome->features && welcome->today.day))
        wire_today(wire, &welcome->today);
    if (wire_more(wire, welcome->features && welcome->today.day && welcome->kept_count))
        welcome->kept_count = WIRE_LIST(wire, wire_word, welcome->kept, welcome->kept_count);
}

static void wire_person(struct wire *wire, void *item)
{
    struct person *person = item;
    WIRE_TEXT(wire, person->name);
    person->activity = wire_open(wire, person->activity, ACTIVITY_OTHER);
    WIRE_TEXT(wire, person->game);
    person->rating_count = WIRE_LIST(wire, wire_rating, person->ratings, person->rating_count);
    wire_any_clock(wire, &person->clock);
}

static void wire_roster(struct wire *wire, struct roster *roster)
{
    WIRE_TEXT(wire, roster->name);
    roster->total = wire_u32(wire, roster->total);
    roster->count = WIRE_LIST(wire, wire_person, roster->people, roster->count);
}

static void wire_summary(struct wire *wire, void *item)
{
    struct summary *summary = item;
    summary->id = wire_u32(wire, summary->id);
    WIRE_TEXT(wire, summary->game);
    summary->seat = wire_u8(wire, summary->seat, WATCHER);
    for (int seat = 0; seat < SEATS; seat++)
        WIRE_TEXT(wire, summary->names[seat]);
    summary->level = wire_open(wire, summary->level, LEVEL_OTHER);
    summary->moves = wire_u16(wire, summary->moves, UINT16_MAX);
    wire_outcome(wire, &summary->outcome);
    summary->started = wire_time(wire, summary->started);
    if (wire_more(wire, summary->clock.seconds || summary->tournament)) {
        wire_clock(wire, &summary->clock);
        summary->tournament = wire_u32(wire, summary->tournament);
    }
}

/* A summary inside another message is a list of one, so that it too can grow. */
static void wire_one_summary(struct wire *wire, struct summary *summary)
{
    wire_require(wire, wire_list(wire, wire_summary, summary, sizeof *summary, 1, 1) == 1);
}

static void wire_result(struct wire *wire, void *item)
{
    struct finished *result = item;
    wire_one_summary(wire, &result->summary);
    result->ended = wire_time(wire, result->ended);
}

static void wire_start(struct wire *wire, struct start *start)
{
    wire_one_summary(wire, &start->summary);
    start->resumed = wire_bool(wire, start->resumed);
    start->newcomer = wire_bool(wire, start->newcomer);
}

static void wire_times(struct wire *wire, struct times *times)
{
    times->known = true;
    for (int seat = 0; seat < SEATS; seat++)
        times->left[seat] = wire_u32(wire, times->left[seat]);
    times->held = wire_u32(wire, times->held);
}

static void wire_view(struct wire *wire, struct view *view)
{
    view->id = wire_u32(wire, view->id);
    for (int seat = 0; seat < SEATS; seat++) {
        view->moves[seat] = wire_u16(wire, view->moves[seat], UINT16_MAX);
        view->may_move[seat] = wire_bool(wire, view->may_move[seat]);
    }
    view->over = wire_bool(wire, view->over);
    view->state = wire_blob(wire, view->state);
    if (wire_more(wire, view->times.known))
        wire_times(wire, &view->times);
}

static void wire_end(struct wire *wire, struct end *end)
{
    end->id = wire_u32(wire, end->id);
    wire_outcome(wire, &end->outcome);
    wire_require(wire, end->outcome.ending != ENDING_NONE);
    for (int seat = 0; seat < SEATS; seat++)
        end->score[seat] = wire_u32(wire, end->score[seat]);
    wire_rating(wire, &end->old_rating);
    wire_rating(wire, &end->new_rating);
    if (wire_more(wire, end->new_bests.longest_run)) {
        wire_bests(wire, &end->old_bests);
        wire_bests(wire, &end->new_bests);
    }
}

static void wire_chat(struct wire *wire, struct chat *chat)
{
    chat->audience = wire_open(wire, chat->audience, TO_OTHER);
    WIRE_TEXT(wire, chat->from);
    WIRE_TEXT(wire, chat->text);
}

static void wire_notice(struct wire *wire, struct notice *notice)
{
    notice->kind = wire_u8(wire, notice->kind, UINT8_MAX);
    WIRE_TEXT(wire, notice->name);
    WIRE_TEXT(wire, notice->game);
    notice->seconds = wire_u32(wire, notice->seconds);
    wire_any_clock(wire, &notice->clock);
}

static void wire_lobby_row(struct wire *wire, void *item)
{
    struct lobby_row *row = item;
    WIRE_TEXT(wire, row->name);
    row->people = wire_u32(wire, row->people);
}

static void wire_standing(struct wire *wire, void *item)
{
    struct standing *standing = item;
    WIRE_TEXT(wire, standing->name);
    WIRE_TEXT(wire, standing->game);
    standing->level = wire_open(wire, standing->level, LEVEL_OTHER);
    standing->practice = wire_bool(wire, standing->practice);
    standing->wins = wire_u32(wire, standing->wins);
    standing->losses = wire_u32(wire, standing->losses);
    standing->draws = wire_u32(wire, standing->draws);
    wire_rating(wire, &standing->rating);
    wire_rating(wire, &standing->deviation);
    if (wire_more(wire, standing->bests.longest_run))
        wire_bests(wire, &standing->bests);
}

static void wire_page(struct wire *wire, enum message_type type, struct page *page)
{
    page->first = wire_u32(wire, page->first);
    page->total = wire_u32(wire, page->total);
    if (message_kinds[type].rows == ROWS_OF_PEOPLE)
        page->count = WIRE_LIST(wire, wire_person, page->people, page->count);
    else if (message_kinds[type].rows == ROWS_OF_LOBBIES)
        page->count = WIRE_LIST(wire, wire_lobby_row, page->lobbies, page->count);
    else if (message_kinds[type].rows == ROWS_OF_GAMES)
        page->count = WIRE_LIST(wire, wire_summary, page->games, page->count);
    else
        page->count = WIRE_LIST(wire, wire_standing, page->standings, page->count);
    if (type == MSG_STATS && wire_more(wire, page->trend.count))
        wire_trend(wire, &page->trend);
}

static void wire_advice(struct wire *wire, struct advice *advice)
{
    wire_move(wire, &advice->move);
    advice->size = wire_u16(wire, (int)advice->size, ADVICE_SIZE);
    wire_raw(wire, advice->detail, advice->size);
}

static void wire_moment(struct wire *wire, void *item)
{
    struct moment *moment = item;
    moment->number = wire_u16(wire, moment->number, UINT16_MAX);
    moment->view_size = wire_u16(wire, (int)moment->view_size, VIEW_SIZE);
    wire_raw(wire, moment->view, moment->view_size);
    wire_move(wire, &moment->played);
    wire_advice(wire, &moment->better);
    moment->played_worth = wire_i32(wire, moment->played_worth);
    moment->better_worth = wire_i32(wire, moment->better_worth);
}

static void wire_review(struct wire *wire, struct review *review)
{
    review->judged = wire_u16(wire, review->judged, UINT16_MAX);
    review->accuracy = wire_u8(wire, review->accuracy, 100);
    for (int seat = 0; seat < SEATS; seat++)
        review->luck[seat] = wire_i32(wire, review->luck[seat]);
    review->count = WIRE_LIST(wire, wire_moment, review->moments, review->count);
    review->has_lessons = wire_more(wire, review->has_lessons);
    if (!review->has_lessons)
        return;

    review->mistakes = wire_u16(wire, review->mistakes, UINT16_MAX);
    review->explained = wire_u16(wire, review->explained, UINT16_MAX);
    review->lesson = wire_u8(wire, review->lesson, UINT8_MAX);
    review->lesson_count = wire_u16(wire, review->lesson_count, UINT16_MAX);
    review->habit.kind = wire_u8(wire, review->habit.kind, UINT8_MAX);
    review->habit.piece = wire_u8(wire, review->habit.piece, UINT8_MAX);
}

static void wire_retry(struct wire *wire, struct retry *retry)
{
    retry->id = wire_u32(wire, retry->id);
    retry->mistake = wire_bool(wire, retry->mistake);
    wire_moment(wire, &retry->moment);
}

/* Those that go only to a client with the feature. */
static void wire_feature_message(struct wire *wire, struct message *message)
{
    switch (message->type) {
    case MSG_RETRY:
        wire_retry(wire, &message->retry);
        break;
    case MSG_TIME:
        wire_times(wire, &message->times);
        break;
    case MSG_TOURNAMENT:
        wire_tournament_news(wire, &message->tournament);
        break;
    case MSG_STANDINGS:
        wire_standings(wire, &message->standings);
        break;
    case MSG_DAILY:
        wire_daily(wire, &message->daily);
        break;
    case MSG_BANS:
        wire_sanctions(wire, &message->bans);
        break;
    case MSG_STATUS:
        wire_status(wire, &message->status);
        break;
    case MSG_RESULTS:
        message->results.count =
            WIRE_LIST(wire, wire_result, message->results.rows, message->results.count);
        break;
    default:
        break;
    }
}

static void wire_message(struct wire *wire, struct message *message)
{
    message->type = wire_u8(wire, message->type, UINT8_MAX);
    switch (message->type) {
    case MSG_ERROR:
    case MSG_BYE:
        WIRE_TEXT(wire, message->refusal.code);
        WIRE_TEXT(wire, message->refusal.sentence);
        break;
    case MSG_WELCOME:
        wire_welcome(wire, &message->welcome);
        break;
    case MSG_LOBBY:
        wire_roster(wire, &message->lobby);
        break;
    case MSG_WAITING:
        WIRE_TEXT(wire, message->waiting);
        break;
    case MSG_START:
        wire_start(wire, &message->start);
        break;
    case MSG_VIEW:
        wire_view(wire, &message->view);
        break;
    case MSG_END:
        wire_end(wire, &message->end);
        break;
    case MSG_CHAT:
        wire_chat(wire, &message->chat);
        break;
    case MSG_NOTICE:
        wire_notice(wire, &message->notice);
        break;
    case MSG_MISSED:
        wire_one_summary(wire, &message->missed);
        break;
    case MSG_REPLAY:
        wire_one_summary(wire, &message->replay.summary);
        wire_view(wire, &message->replay.view);
        break;
    case MSG_HINT:
        wire_advice(wire, &message->hint);
        break;
    case MSG_REVIEW:
        wire_one_summary(wire, &message->report.summary);
        wire_review(wire, &message->report.review);
        break;
    default:
        if (message_kinds[message->type].rows)
            wire_page(wire, message->type, &message->page);
        else
            wire_feature_message(wire, message);
    }
}

struct bytes message_encode(struct message *message, uint8_t buffer[MESSAGE_SIZE])
{
    struct wire wire = wire_writer(buffer, MESSAGE_SIZE);
    wire_message(&wire, message);
    return wire.failed ? (struct bytes){0} : wire_written(&wire);
}

bool message_decode(struct message *message, struct bytes frame)
{
    struct wire wire = wire_reader(frame);
    memset(message, 0, sizeof *message);
    wire_message(&wire, message);
    return !wire.failed;
}
