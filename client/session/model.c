#include "client/session/model.h"

#include <string.h>

#include "client/session/names.h"
#include "common/sys/system.h"

static void remember_name(struct model *model, const char *name)
{
    for (int i = 0; i < NAMES_REMEMBERED; i++)
        if (*model->names[i] == *name && strcmp(model->names[i], name) == 0)
            return;
    TEXT_COPY(model->names[model->next_name], name);
    model->next_name = (model->next_name + 1) % NAMES_REMEMBERED;
}

static void remember_people(struct model *model, const struct person *people, int count)
{
    for (int i = 0; i < count; i++)
        remember_name(model, people[i].name);
}

static void forget_challenges(struct model *model)
{
    model->asked = (struct notice){0};
    memset(model->challenges, 0, sizeof model->challenges);
}

/* With no name, all of them. */
static void drop_challenge(struct model *model, const char *name)
{
    int kept = 0;
    for (int i = 0; i < CHALLENGES_REMEMBERED; i++)
        if (*name && !same_name(name, model->challenges[i].name))
            model->challenges[kept++] = model->challenges[i];
    while (kept < CHALLENGES_REMEMBERED)
        model->challenges[kept++] = (struct notice){0};
}

bool model_offers(const struct model *model, const struct game_ui *ui)
{
    for (int i = 0; i < model->welcome.game_count; i++)
        if (strcmp(model->welcome.games[i], ui->game->name) == 0)
            return true;
    return false;
}

bool model_keeps(const struct model *model, const struct game_ui *ui)
{
    for (int i = 0; i < GAME_COUNT; i++)
        if (game_uis[i] == ui)
            return model->kept[i];
    return false;
}

static void set_kept(struct model *model, const char *game, bool kept)
{
    for (int i = 0; i < GAME_COUNT; i++)
        if (strcmp(game_uis[i]->game->name, game) == 0)
            model->kept[i] = kept;
}

int model_live_game(const struct model *model)
{
    return model->board.mode == BOARD_LIVE ? model->board.summary.id : 0;
}

void model_close_board(struct model *model)
{
    if (model->board.mode != BOARD_LIVE)
        model->board.mode = BOARD_NONE;
}

static bool apply_start(struct model *model, const struct summary *summary)
{
    struct board *board = &model->board;
    for (int seat = 0; seat < SEATS; seat++) {
        model->away[seat] = model->overdue[seat] = false;
        if (!summary->level || seat == 0)
            remember_name(model, summary->names[seat]);
    }
    if (summary->seat != WATCHER) {
        model->lobby_is_stale = true;
        if (summary->level)
            set_kept(model, summary->game, true);
        model->arena.on_screen &= arena_is_entered(&model->arena);
        forget_challenges(model);
        *model->awaited = '\0';
    }
    /* After a lost link, the board that holds the draft is kept. */
    if (board->mode == BOARD_LIVE && board->summary.id == summary->id &&
        board->summary.started == summary->started && board->summary.seat == summary->seat &&
        strcmp(board->summary.game, summary->game) == 0)
        return true;
    return board_open(board, BOARD_LIVE, summary);
}

static bool apply_view(struct model *model, const struct view *view)
{
    struct view before = model->board.view;
    if (model->board.mode != BOARD_LIVE || !board_update(&model->board, view))
        return false;
    model->board.times_told = clock_now();
    for (int seat = 0; seat < SEATS; seat++)
        model->overdue[seat] &= view->moves[seat] == before.moves[seat];
    return true;
}

static void apply_times(struct board *board, const struct times *times)
{
    if (board->mode == BOARD_LIVE) {
        board->view.times = *times;
        board->times_told = clock_now();
    }
}

static bool apply_end(struct model *model, const struct end *end)
{
    struct board *board = &model->board;
    if (board->mode != BOARD_LIVE || end->id != board->summary.id || !board->view.over)
        return false;
    model->end = *end;
    if (board->summary.level && board->summary.seat != WATCHER)
        set_kept(model, board->summary.game, false);
    board->mode = BOARD_ENDED;
    board->summary.outcome = end->outcome;
    return true;
}

static void apply_notice(struct model *model, const struct notice *notice)
{
    int seat = strcmp(notice->name, model->board.summary.names[0]) != 0;
    switch (notice->kind) {
    case NOTICE_AWAY:
        model->away[seat] = true;
        model->grace_ends = notice->seconds ? clock_now() + (int64_t)notice->seconds * SECOND : 0;
        break;
    case NOTICE_BACK:
        model->away[seat] = false;
        break;
    case NOTICE_OVERDUE:
        model->overdue[seat] = true;
        break;
    case NOTICE_CHALLENGE:
    case NOTICE_REMATCH:
        if (*model->challenges[0].name)
            model->offers_changed = clock_now();
        memmove(model->challenges + 1, model->challenges,
                sizeof model->challenges - sizeof *notice);
        model->challenges[0] = *notice;
        break;
    case NOTICE_ASKED:
        model->asked = *notice;
        break;
    case NOTICE_DECLINED:
    case NOTICE_UNAVAILABLE:
        model->asked = (struct notice){0};
        break;
    case NOTICE_WITHDRAWN:
        model->offers_changed = clock_now();
        drop_challenge(model, notice->name);
        break;
    default:
        break;
    }
    remember_name(model, notice->name);
}

/* The server lists every lobby's games, and only this one's are heard of when they end. */
static bool is_played_here(const struct roster *lobby, const struct summary *game)
{
    for (int i = 0; i < lobby->count; i++)
        if (lobby->people[i].activity == PLAYING &&
            strcmp(lobby->people[i].name, game->names[0]) == 0)
            return true;
    return lobby->count < lobby->total;
}

static void keep_running(struct model *model, const struct summary *rows, int count)
{
    model->running_count = 0;
    for (int i = 0; i < count && model->running_count < RUNNING_REMEMBERED; i++)
        if (rows[i].seat == WATCHER && is_played_here(&model->lobby, &rows[i]))
            model->running[model->running_count++] = rows[i];
}

static void apply_page(struct model *model, enum message_type type, const struct page *page)
{
    if (type == MSG_GAMES && page->first == 0)
        keep_running(model, page->games, page->count);
    if (type == MSG_WHO)
        remember_people(model, page->people, page->count);
    for (int i = 0; type == MSG_GAMES && i < page->count; i++)
        remember_name(model, page->games[i].names[0]);
}

bool model_show_moment(struct model *model, int moment)
{
    model->moment = moment;
    model->retried = false;
    return board_open_moment(&model->board, &model->report.summary,
                             &model->report.review.moments[moment]);
}

bool model_retry_moment(struct model *model, int moment)
{
    model->moment = moment;
    return board_open_retry(&model->board, &model->report.summary,
                            &model->report.review.moments[moment]);
}

/* The player may have stepped on meanwhile, and is then brought back. */
static bool apply_retry(struct model *model, const struct retry *retry)
{
    const struct report *report = &model->report;
    if (model_live_game(model) || retry->id != report->summary.id)
        return false;
    for (int i = 0; i < report->review.count; i++) {
        if (report->review.moments[i].number == retry->moment.number) {
            model->moment = i;
            model->retried = true;
            model->retry = *retry;
            return board_open_moment(&model->board, &report->summary, &retry->moment);
        }
    }
    return false;
}

static bool apply_review(struct model *model, const struct report *report)
{
    model->report = *report;
    if (board_is_coached(&model->board))
        model_close_board(model); /* which showed a mistake of the last report's */
    const struct game_ui *ui = game_ui_of(report->summary.game);
    bool lawful = ui && ui->coach && report->summary.seat != WATCHER;
    for (int i = report->review.count - 1; lawful && i >= 0; i--)
        lawful = model_show_moment(model, i);
    return lawful;
}

static void apply_daily(struct model *model, const struct daily *daily)
{
    model->daily = *daily;
    if (daily->day >= model->today.day) /* it may be yesterday's, finished late */
        model->today =
            (struct today){daily->day, daily->sunk ? TODAY_SUNK : TODAY_GIVEN_UP, daily->shots};
}

static void apply_welcome(struct model *model, const struct welcome *welcome)
{
    model->welcome = *welcome;
    model->lobby_is_stale = model->welcomed;
    model->welcomed = true;
    model->today = welcome->today;
    memset(model->kept, 0, sizeof model->kept);
    for (int i = 0; i < welcome->kept_count; i++)
        set_kept(model, welcome->kept[i], true);
    forget_challenges(model);
}

static void apply_lobby(struct model *model, const struct roster *lobby)
{
    if (strcmp(model->lobby.name, lobby->name) != 0) {
        *model->awaited = '\0';
        model->arena = (struct arena){0};
    }
    model->lobby = *lobby;
    model->lobby_is_stale = false;
    keep_running(model, model->running, model->running_count);
    model->running_is_stale = true;
    remember_people(model, lobby->people, lobby->count);
}

static void apply_news(struct model *model, const struct message *message)
{
    if (message->type == MSG_WELCOME)
        apply_welcome(model, &message->welcome);
    else if (message->type == MSG_LOBBY)
        apply_lobby(model, &message->lobby);
    else if (message->type == MSG_DAILY)
        apply_daily(model, &message->daily);
    else if (message->type == MSG_TIME)
        apply_times(&model->board, &message->times);
    else if (message->type == MSG_CHAT)
        remember_name(model, message->chat.from);
    else if (message->type == MSG_NOTICE)
        apply_notice(model, &message->notice);
    else if (message_kinds[message->type].rows)
        apply_page(model, message->type, &message->page);
}

bool model_apply(struct model *model, const struct message *message)
{
    struct board *board = &model->board;
    if (!model->welcomed && message->type != MSG_WELCOME)
        return false;
    switch (message->type) {
    case MSG_START:
        return apply_start(model, &message->start.summary);
    case MSG_VIEW:
        return apply_view(model, &message->view);
    case MSG_END:
        return apply_end(model, &message->end);
    case MSG_HINT:
        return board_my_turn(board) && board->ui->coach &&
               board->ui->coach->take_advice(board, &message->hint, NULL);
    case MSG_REPLAY:
        return board_open(board, BOARD_REPLAY, &message->replay.summary) &&
               board_update(board, &message->replay.view);
    case MSG_REVIEW:
        return apply_review(model, &message->report);
    case MSG_RETRY:
        return apply_retry(model, &message->retry);
    default:
        apply_news(model, message);
        return arena_apply(&model->arena, message);
    }
}

void model_accept(struct model *model, const struct request *request)
{
    switch (request->type) {
    case REQ_PLAY:
        if (!board_is_played(&model->board))
            TEXT_COPY(model->awaited, request->game);
        model->awaited_clock = request->clock;
        model->arena.on_screen = false;
        model_close_board(model);
        break;
    case REQ_JOIN:
        model_close_board(model);
        break;
    case REQ_CANCEL:
        *model->awaited = '\0';
        model->asked = (struct notice){0};
        break;
    case REQ_DECLINE:
    case REQ_IGNORE:
        drop_challenge(model, request->name);
        break;
    case REQ_DAILY:
    case REQ_REMATCH:
        if (board_is_played(&model->board) && board_is_daily(&model->board))
            model->today.state = TODAY_BEGUN;
        break;
    case REQ_LEAVE:
        model->board.mode = BOARD_NONE;
        break;
    default:
        break;
    }
}

enum result result_of(const struct summary *summary)
{
    int winner = summary->outcome.winner, seat = summary->seat == WATCHER ? 0 : summary->seat;
    return winner == NOBODY ? RESULT_DRAW : winner == seat ? RESULT_WIN : RESULT_LOSS;
}
