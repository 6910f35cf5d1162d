/* Tells a script what happens: one object a line. */
#include "client/show/json.h"

#include <assert.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "client/show/bans.h"
#include "client/show/coach.h"
#include "client/show/daily.h"
#include "client/show/json_lists.h"
#include "client/show/json_tournament.h"
#include "client/show/progress.h"
#include "common/sys/system.h"

const char *const event_names[] = {
    "ok",       "error",   "bye",       "welcome", "link",     "lobby",      "waiting",
    "start",    "view",    "draft",     "board",   "end",      "missed",     "chat",
    "opponent", "overdue", "challenge", "rematch", "notice",   "who",        "lobbies",
    "games",    "history", "stats",     "top",     "replay",   "hint",       "review",
    "help",     "rules",   "name",      "bell",    "discover", "tournament", "standings",
    "daily",    "bans",    "status",    "export",  "match",    "retry",      NULL,
};

UNUSED static bool is_event(const char *name)
{
    const char *const *known = event_names;
    while (*known && strcmp(*known, name) != 0)
        known++;
    return *known;
}

void json_emit(FILE *to, const char *name, json_t *fields)
{
    assert(is_event(name));
    json_t *event = json_pack("{ss}", "event", name);
    json_object_update_new(event, fields);
    char *line = allocated(json_dumps(event, JSON_COMPACT | JSON_REAL_PRECISION(10)));
    json_decref(event);
    if (fputs(line, to) == EOF || putc('\n', to) == EOF || fflush(to) == EOF)
        err(EXIT_FAILURE, "standard output");
    free(line);
}

static void emit(const struct show *show, const char *name, json_t *fields)
{
    json_emit(show->events ? show->events : stdout, name, fields);
}

json_t *text_json(const char *text)
{
    struct phrase flat = phrase_flatten(text);
    json_t *string = json_string(flat.text);
    if (string)
        return string;
    text_scrub(flat.text); /* a path need not be UTF-8 */
    return json_string(flat.text);
}

static json_t *view_json(const struct board *board)
{
    json_t *view = json_pack("{si si sb}", "id", board->summary.id, "moves", board_moves(board),
                             "your_turn", board_my_turn(board));
    json_object_set_new(view, "time_left", time_left_json(board));
    board->ui->view_json(board, view);
    return view;
}

static void emit_welcome(const struct show *show)
{
    const struct model *model = show->model;
    const struct welcome *welcome = &model->welcome;
    json_t *names = json_array();
    for (int i = 0; i < welcome->game_count; i++)
        json_array_append_new(names, json_string(welcome->games[i]));
    emit(show, "welcome",
         json_pack("{ss ss ss so sb sb ss*}", "name", welcome->name, "lobby", welcome->lobby,
                   "fingerprint", model->server_key.text, "games", names, "operator",
                   welcome->is_operator, "saving", welcome->saving, "address",
                   *welcome->address ? welcome->address : NULL));
    if (!welcome->saving)
        complain(unsaved_words().text);
}

static void emit_start(const struct show *show, const struct start *start)
{
    json_t *fields = summary_json(&start->summary);
    json_object_del(fields, "result");
    json_object_del(fields, "reason");
    json_object_set_new(fields, "resumed", json_boolean(start->resumed));
    emit(show, "start", fields);
}

static void emit_end(const struct show *show, const struct board *board, const struct end *end)
{
    emit(show, "end",
         json_pack("{si ss ss s[ii] so? so? so?}", "id", end->id, "result",
                   result_name(&board->summary), "reason", ending_name(end->outcome.ending),
                   "score", end->score[0], end->score[1], "rating",
                   end->new_rating ? json_integer(end->new_rating) : NULL, "bests",
                   bests_json(board->summary.game, &end->new_bests), "bests_before",
                   bests_json(board->summary.game, &end->old_bests)));
}

static void emit_chat(const struct show *show, const struct chat *chat)
{
    static const char *const audiences[TO_OTHER + 1] = {"lobby", "table", "watchers", "all",
                                                        "other"};
    emit(show, "chat",
         json_pack("{ss ss ss}", "from", chat->from, "text", chat->text, "to",
                   audiences[chat->audience]));
}

static void emit_notice(const struct show *show, const struct notice *notice)
{
    static const char *const kinds[NOTICE_COUNT] = {
        "away",      "back",  "overdue", "challenge", "rematch", "asked", "declined", "unavailable",
        "withdrawn", "muted", "unmuted", "stalled",   "damaged", "quiet", "unquiet",
    };
    if (notice->kind >= NOTICE_COUNT || !kinds[notice->kind])
        return;
    const char *kind = kinds[notice->kind];
    if (notice->kind == NOTICE_AWAY || notice->kind == NOTICE_BACK)
        emit(show, "opponent",
             json_pack("{ss ss so?}", "state", kind, "name", notice->name, "seconds",
                       notice->seconds ? json_integer(notice->seconds) : NULL));
    else if (notice->kind == NOTICE_OVERDUE)
        emit(show, "overdue",
             json_pack("{ss si}", "name", notice->name, "seconds", notice->seconds));
    else if (notice->kind == NOTICE_CHALLENGE || notice->kind == NOTICE_REMATCH)
        emit(show, kind,
             json_pack("{ss ss so}", "from", notice->name, "game", notice->game, "clock",
                       clock_json(notice->clock)));
    else
        emit(show, "notice",
             json_pack("{ss ss ss?}", "kind", kind, "name", notice->name, "game",
                       *notice->game ? notice->game : NULL));
}

static void emit_replay(const struct show *show, const struct board *board)
{
    json_t *fields = view_json(board);
    json_object_set_new(fields, "summary", summary_json(&board->summary));
    emit(show, "replay", fields);
}

/* The server tells a lobby of every change, but a script only needs those that it can see. */
static void emit_lobby(const struct show *show, const struct roster *lobby,
                       const struct roster *before)
{
    json_t *now = roster_json(lobby), *then = roster_json(before);
    if (!json_equal(now, then) && *before->name)
        emit(show, "lobby", json_incref(now));
    json_decref(now);
    json_decref(then);
}

static void emit_message(struct show *show, const struct message *message,
                         const struct model *before)
{
    const struct board *board = &show->model->board;
    switch (message->type) {
    case MSG_WELCOME:
        emit_welcome(show);
        break;
    case MSG_LOBBY:
        emit_lobby(show, &message->lobby, &before->lobby);
        break;
    case MSG_WAITING:
        emit(show, "waiting", json_pack("{ss}", "game", message->waiting));
        break;
    case MSG_START:
        emit_start(show, &message->start);
        break;
    case MSG_VIEW:
        emit(show, "view", view_json(board));
        break;
    case MSG_END:
        emit_end(show, board, &message->end);
        break;
    case MSG_BANS:
        emit(show, "bans", bans_json(&message->bans));
        break;
    case MSG_DAILY:
        emit(show, "daily", daily_json(&message->daily));
        break;
    case MSG_TOURNAMENT:
        if (tournament_is_news(&show->model->arena, &before->arena))
            emit(show, "tournament", tournament_json(&message->tournament));
        break;
    case MSG_STANDINGS:
        emit(show, "standings", standings_json(&message->standings));
        break;
    case MSG_CHAT:
        emit_chat(show, &message->chat);
        break;
    case MSG_NOTICE:
        emit_notice(show, &message->notice);
        break;
    case MSG_MISSED:
        emit(show, "missed", summary_json(&message->missed));
        break;
    case MSG_HINT:
        emit(show, "hint", hint_json(board, &message->hint));
        break;
    case MSG_REPLAY:
        emit_replay(show, board);
        break;
    case MSG_REVIEW:
        emit(show, "review", review_json(&message->report));
        break;
    case MSG_RETRY:
        emit(show, "retry", retry_json(show->model));
        break;
    default:
        if (message_kinds[message->type].rows)
            emit(show, message_kinds[message->type].name, page_json(message->type, &message->page));
    }
}

static void emit_answer(struct show *show, UNUSED const struct request *request, const char *code,
                        const char *why)
{
    if (code)
        emit(show, "error", json_pack("{ss so}", "code", code, "message", text_json(why)));
    else
        emit(show, "ok", NULL);
}

static void emit_draft(struct show *show)
{
    const struct board *board = &show->model->board;
    if (board->question || !board->ui->draft)
        return;
    json_t *fields = json_object();
    board->ui->draft->json(board, fields);
    emit(show, "draft", fields);
}

static void emit_board(struct show *show)
{
    const struct board *board = &show->model->board;
    json_t *fields = view_json(board), *draft = json_object();
    if (board_takes_moves(board) && board->ui->draft)
        board->ui->draft->json(board, draft);
    json_object_set_new(fields, "draft", draft);
    emit(show, "board", fields);
}

static void emit_nothing(UNUSED struct show *show)
{
}

static void emit_text(struct show *show, const char *command, const char *text)
{
    if (command)
        emit(show, command, json_pack("{so}", "message", text_json(text)));
    else
        complain(text);
}

static void emit_link(struct show *show, bool up)
{
    emit(show, "link", json_pack("{ss}", "state", up ? "back" : "lost"));
}

static void emit_farewell(struct show *show, enum err err, const char *why)
{
    emit(show, "bye", json_pack("{ss so}", "code", err_name(err), "message", text_json(why)));
}

const struct presenter json_presenter = {
    emit_message, emit_answer, emit_draft, emit_board,
    emit_nothing, emit_text,   emit_link,  emit_farewell,
};

void json_print_found(const struct found *found)
{
    json_t *servers = json_array();
    for (const struct found_server *server = found->servers; server < found->servers + found->count;
         server++)
        json_array_append_new(servers, json_pack("{ss ss si}", "title", server->title, "host",
                                                 server->target.host, "port", server->target.port));
    json_emit(stdout, "discover", json_pack("{so}", "servers", servers));
}
