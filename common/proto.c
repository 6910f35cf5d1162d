#include "common/proto.h"

#include <string.h>

static void wire_hello(struct wire *wire, struct request *hello)
{
    WIRE_TEXT(wire_field(wire, "name"), hello->name);
    WIRE_TEXT(wire_field(wire, "password"), hello->text);
    hello->force = wire_bool(wire_field(wire, "take"), hello->force);
    hello->resume = wire_bool(wire_field(wire, "resume"), hello->resume);
    WIRE_TEXT(wire_field(wire, "lobby"), hello->lobby);
    WIRE_TEXT(wire_field(wire, "game"), hello->game);
    hello->id = wire_u32(wire_field(wire, "id"), hello->id);
    hello->run = wire_u32(wire_field(wire, "run"), hello->run);

    struct abilities *abilities = &hello->abilities;
    if (wire_more(wire, abilities->games &&
                            (abilities->games != FIRST_ABILITIES.games || abilities->features))) {
        abilities->games = wire_games(wire_field(wire, "games"), abilities->games);
        abilities->features = wire_features(wire_field(wire, "features"), abilities->features);
    } else if (wire->in) {
        *abilities = FIRST_ABILITIES;
        return;
    }
    if (wire_more(wire, abilities->features && (hello->script || hello->clock.seconds))) {
        hello->script = wire_bool(wire_field(wire, "script"), hello->script);
        wire_clock(wire_field(wire, "clock"), &hello->clock);
    }
}

/* Every request but HELLO lays out the fields that it has in this one order. */
enum {
    HAS_NAME = 1 << 0,
    HAS_LOBBY = 1 << 1,
    HAS_GAME = 1 << 2,
    HAS_TEXT = 1 << 3,
    HAS_ID = 1 << 4,
    HAS_NUMBER = 1 << 5,
    HAS_ROWS = 1 << 6,
    HAS_LEVEL = 1 << 7,
    HAS_FORCE = 1 << 8,
    HAS_MOVE = 1 << 9,
    HAS_CLOCK = 1 << 10,  /* left out for none */
    MAY_FORCE = 1 << 11,  /* left out unless set */
    MAY_NUMBER = 1 << 12, /* left out for 0 */
    MAY_GAME = 1 << 13,   /* left out if empty and last */
};

const struct request_kind request_kinds[REQ_COUNT] = {
    [REQ_HELLO] = {"hello"},
    [REQ_SAY] = {"say", HAS_TEXT, .once = true},
    [REQ_WHO] = {"who", HAS_NUMBER | HAS_ROWS},
    [REQ_LOBBIES] = {"lobbies", HAS_NUMBER | HAS_ROWS},
    [REQ_JOIN] = {"join", HAS_LOBBY},
    [REQ_PLAY] = {"play", HAS_GAME | HAS_CLOCK},
    [REQ_CANCEL] = {"cancel"},
    [REQ_SOLO] = {"solo", HAS_GAME | HAS_LEVEL | HAS_FORCE},
    [REQ_MOVE] = {"move", HAS_ID | HAS_NUMBER | HAS_MOVE},
    [REQ_RESIGN] = {"resign", HAS_ID},
    [REQ_LEAVE] = {"leave"},
    [REQ_CLAIM] = {"claim"},
    [REQ_CHALLENGE] = {"challenge", HAS_NAME | HAS_GAME | HAS_CLOCK},
    [REQ_ACCEPT] = {"accept", HAS_NAME | MAY_GAME | HAS_CLOCK},
    [REQ_DECLINE] = {"decline", HAS_NAME},
    [REQ_REMATCH] = {"rematch", MAY_FORCE},
    [REQ_GAMES] = {"games", HAS_NUMBER | HAS_ROWS},
    [REQ_WATCH] = {"watch", HAS_NAME},
    [REQ_HISTORY] = {"history", HAS_NUMBER | HAS_ROWS},
    [REQ_STATS] = {"stats", HAS_NAME},
    [REQ_TOP] = {"top", HAS_GAME | HAS_ROWS | MAY_NUMBER},
    [REQ_REPLAY] = {"replay", HAS_ID | HAS_NUMBER},
    [REQ_HINT] = {"hint", HAS_MOVE},
    [REQ_REVIEW] = {"review", HAS_ID},
    [REQ_IGNORE] = {"ignore", HAS_NAME},
    [REQ_UNIGNORE] = {"unignore", HAS_NAME},
    [REQ_KICK] = {"kick", HAS_NAME, .by_operator = true, .once = true},
    [REQ_BAN] = {"ban", HAS_NAME, .by_operator = true},
    [REQ_UNBAN] = {"unban", HAS_NAME, .by_operator = true},
    [REQ_MUTE] = {"mute", HAS_NAME, .by_operator = true},
    [REQ_UNMUTE] = {"unmute", HAS_NAME, .by_operator = true},
    [REQ_RELEASE] = {"release", HAS_NAME, .by_operator = true},
    [REQ_ANNOUNCE] = {"announce", HAS_TEXT, .by_operator = true, .once = true},
    [REQ_TOURNAMENT] = {"tournament", HAS_GAME | HAS_NUMBER | HAS_CLOCK, .by_operator = true,
                        .once = true},
    [REQ_STOP] = {"stop", .by_operator = true, .once = true},
    [REQ_PAUSE] = {"pause", HAS_NAME},
    [REQ_RESUME] = {"resume", HAS_NAME},
    [REQ_STANDINGS] = {"standings", HAS_ID | HAS_NUMBER | HAS_ROWS},
    [REQ_DAILY] = {"daily"},
    [REQ_BANS] = {"bans", HAS_NUMBER | HAS_ROWS, .by_operator = true},
    [REQ_QUIET] = {"quiet", HAS_FORCE, .by_operator = true},
    [REQ_LOCK] = {"lock", .by_operator = true},
    [REQ_UNLOCK] = {"unlock", .by_operator = true},
    [REQ_ERASE] = {"erase", HAS_NAME, .by_operator = true, .once = true},
    [REQ_STATUS] = {"status", HAS_TEXT},
    [REQ_RESULTS] = {"results", HAS_TEXT | HAS_ID | HAS_NUMBER},
    [REQ_RANKINGS] = {"rankings", HAS_TEXT | HAS_ID | HAS_NUMBER},
    [REQ_RETRY] = {"retry", HAS_ID | HAS_NUMBER | HAS_MOVE},
};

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

static void wire_any_clock(struct wire *wire, struct clock *clock)
{
    if (wire_more(wire, clock->seconds))
        wire_clock(wire, clock);
}

static void wire_request(struct wire *wire, struct request *request)
{
    request->type = wire_u8(wire_field(wire, "type"), request->type, UINT8_MAX);
    if (request->type == REQ_HELLO)
        wire_hello(wire, request);

    int fields = request->type < REQ_COUNT ? request_kinds[request->type].fields : 0;
    if (fields & HAS_NAME)
        WIRE_TEXT(wire_field(wire, "name"), request->name);
    if (fields & HAS_LOBBY)
        WIRE_TEXT(wire_field(wire, "lobby"), request->lobby);
    if (fields & HAS_GAME ||
        (fields & MAY_GAME && wire_more(wire, *request->game || request->clock.seconds)))
        WIRE_TEXT(wire_field(wire, "game"), request->game);
    if (fields & HAS_TEXT)
        WIRE_TEXT(wire_field(wire, "line"), request->text);
    if (fields & HAS_ID)
        request->id = wire_u32(wire_field(wire, "id"), request->id);
    if (fields & HAS_NUMBER)
        request->number = wire_u32(wire_field(wire, "number"), request->number);
    if (fields & HAS_ROWS)
        request->rows = wire_open(wire_field(wire, "rows"), request->rows,
                                  request->type == REQ_STANDINGS ? STANDINGS_ROWS : PAGE_ROWS);
    if (fields & HAS_LEVEL)
        request->level = wire_u8(wire_field(wire, "level"), request->level, LEVEL_COUNT - 1);
    if (fields & HAS_FORCE || (fields & MAY_FORCE && wire_more(wire, request->force)))
        request->force = wire_bool(wire_field(wire, "bool"), request->force);
    if (fields & HAS_MOVE)
        wire_move(wire_field(wire, "move"), &request->move);
    if (fields & HAS_CLOCK)
        wire_any_clock(wire_field(wire, "clock"), &request->clock);
    if (fields & MAY_NUMBER && wire_more(wire, request->number))
        request->number = wire_u32(wire_field(wire, "number"), request->number);
}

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
        if (message_kinds[message->type].rows)
            wire_page(wire, message->type, &message->page);
    }
}

struct bytes request_encode(struct request *request, uint8_t buffer[REQUEST_SIZE])
{
    struct wire wire = wire_writer(buffer, REQUEST_SIZE);
    wire_request(&wire, request);
    return wire.failed ? (struct bytes){0} : wire_written(&wire);
}

bool request_decode(struct request *request, struct bytes frame)
{
    struct wire wire = wire_reader(frame);
    memset(request, 0, sizeof *request);
    wire_request(&wire, request);
    return !wire.failed;
}

const char *request_fault(struct bytes frame)
{
    struct wire wire = wire_reader(frame);
    wire_request(&wire, &(struct request){0});
    return wire.failed ? wire.field : NULL;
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
