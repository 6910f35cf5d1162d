/* Tells a script what happens: one object a line. */
#include "client/show/json.h"

#include <assert.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "client/show/json_lists.h"
#include "client/show/present.h"

const char *const event_names[] = {
    "ok",       "error",   "bye",       "welcome", "link",     "lobby",  "waiting",
    "start",    "view",    "draft",     "board",   "end",      "missed", "chat",
    "opponent", "overdue", "challenge", "rematch", "notice",   "who",    "lobbies",
    "games",    "history", "stats",     "top",     "replay",   "hint",   "review",
    "help",     "rules",   "name",      "bell",    "discover", NULL,
};

UNUSED static bool is_event(const char *name)
{
    const char *const *known = event_names;
    while (*known && strcmp(*known, name) != 0)
        known++;
    return *known;
}

/* Takes `fields`, which may be NULL. */
static void emit(const char *name, json_t *fields)
{
    assert(is_event(name));
    json_t *event = json_pack("{ss}", "event", name);
    json_object_update_new(event, fields);
    json_dumpf(event, stdout, JSON_COMPACT | JSON_REAL_PRECISION(10));
    json_decref(event);
    if (putchar('\n') == EOF || fflush(stdout) == EOF)
        err(EXIT_FAILURE, "standard output");
}

static json_t *text_json(const char *text)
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
    board->ui->view_json(board, view);
    return view;
}

static void emit_welcome(const struct model *model)
{
    const struct welcome *welcome = &model->welcome;
    json_t *names = json_array();
    for (int i = 0; i < welcome->game_count; i++)
        json_array_append_new(names, json_string(welcome->games[i]));
    emit("welcome", json_pack("{ss ss ss so sb sb ss*}", "name", welcome->name, "lobby",
                              welcome->lobby, "fingerprint", model->server_key.text, "games", names,
                              "operator", welcome->is_operator, "saving", welcome->saving,
                              "address", *welcome->address ? welcome->address : NULL));
    if (!welcome->saving)
        complain(
            phrase_of(
                _("Another `naval solo` is running on this account, so this one is not saving its games."))
                .text);
}

static void emit_start(const struct start *start)
{
    json_t *fields = summary_json(&start->summary);
    json_object_del(fields, "result");
    json_object_del(fields, "reason");
    json_object_set_new(fields, "resumed", json_boolean(start->resumed));
    emit("start", fields);
}

static void emit_end(const struct board *board, const struct end *end)
{
    emit("end", json_pack("{si ss ss s[ii] so?}", "id", end->id, "result",
                          result_name(&board->summary), "reason", ending_name(end->outcome.ending),
                          "score", end->score[0], end->score[1], "rating",
                          end->new_rating ? json_integer(end->new_rating) : NULL));
}

static void emit_chat(const struct chat *chat)
{
    static const char *const audiences[TO_OTHER + 1] = {"lobby", "table", "watchers", "all",
                                                        "other"};
    emit("chat", json_pack("{ss ss ss}", "from", chat->from, "text", chat->text, "to",
                           audiences[chat->audience]));
}

static void emit_notice(const struct notice *notice)
{
    static const char *const kinds[NOTICE_COUNT] = {
        "away",     "back",        "overdue",   "challenge", "rematch", "asked",
        "declined", "unavailable", "withdrawn", "muted",     "unmuted", "stalled",
    };
    if (notice->kind >= NOTICE_COUNT)
        return;
    const char *kind = kinds[notice->kind];
    if (notice->kind == NOTICE_AWAY || notice->kind == NOTICE_BACK)
        emit("opponent", json_pack("{ss ss so?}", "state", kind, "name", notice->name, "seconds",
                                   notice->seconds ? json_integer(notice->seconds) : NULL));
    else if (notice->kind == NOTICE_OVERDUE)
        emit("overdue", json_pack("{ss si}", "name", notice->name, "seconds", notice->seconds));
    else if (notice->kind == NOTICE_CHALLENGE || notice->kind == NOTICE_REMATCH)
        emit(kind, json_pack("{ss ss}", "from", notice->name, "game", notice->game));
    else
        emit("notice", json_pack("{ss ss ss?}", "kind", kind, "name", notice->name, "game",
                                 *notice->game ? notice->game : NULL));
}

static void emit_hint(const struct board *board, const struct advice *advice)
{
    struct phrase why = {0};
    board->ui->coach->explain_hint(board, false, &why);
    json_t *fields =
        json_pack("{ss so}", "command", board->ui->coach->command(board, &advice->move).text,
                  "message", text_json(why.text));
    board->ui->coach->advice_json(board, fields);
    emit("hint", fields);
}

static void emit_replay(const struct board *board)
{
    json_t *fields = view_json(board);
    json_object_set_new(fields, "summary", summary_json(&board->summary));
    emit("replay", fields);
}

static json_t *moment_json(const struct summary *game, const struct moment *moment)
{
    struct board board;
    board_open_moment(&board, game, moment);
    json_t *view = json_object();
    board.ui->view_json(&board, view);
    return json_pack("{si ss ss sf sf so}", "move", moment->number, "played",
                     board.ui->coach->command(&board, &moment->played).text, "better",
                     board.ui->coach->command(&board, &moment->better.move).text, "played_worth",
                     moment->played_worth / 1000.0, "better_worth", moment->better_worth / 1000.0,
                     "board", view);
}

static void emit_review(const struct report *report)
{
    const struct review *review = &report->review;
    json_t *mistakes = json_array();
    for (int i = 0; i < review->count; i++)
        json_array_append_new(mistakes, moment_json(&report->summary, &review->moments[i]));
    emit("review", json_pack("{si so si si s[ff] so}", "id", report->summary.id, "summary",
                             summary_json(&report->summary), "judged", review->judged, "accuracy",
                             review->accuracy, "luck", review->luck[0] / 1000.0,
                             review->luck[1] / 1000.0, "mistakes", mistakes));
}

/* The server tells a lobby of every change, but a script only needs those that it can see. */
static void emit_lobby(const struct roster *lobby, const struct roster *before)
{
    json_t *now = roster_json(lobby), *then = roster_json(before);
    if (!json_equal(now, then) && *before->name)
        emit("lobby", json_incref(now));
    json_decref(now);
    json_decref(then);
}

static void emit_message(struct show *show, const struct message *message,
                         const struct model *before)
{
    const struct board *board = &show->model->board;
    switch (message->type) {
    case MSG_WELCOME:
        emit_welcome(show->model);
        break;
    case MSG_LOBBY:
        emit_lobby(&message->lobby, &before->lobby);
        break;
    case MSG_WAITING:
        emit("waiting", json_pack("{ss}", "game", message->waiting));
        break;
    case MSG_START:
        emit_start(&message->start);
        break;
    case MSG_VIEW:
        emit("view", view_json(board));
        break;
    case MSG_END:
        emit_end(board, &message->end);
        break;
    case MSG_CHAT:
        emit_chat(&message->chat);
        break;
    case MSG_NOTICE:
        emit_notice(&message->notice);
        break;
    case MSG_MISSED:
        emit("missed", summary_json(&message->missed));
        break;
    case MSG_HINT:
        emit_hint(board, &message->hint);
        break;
    case MSG_REPLAY:
        emit_replay(board);
        break;
    case MSG_REVIEW:
        emit_review(&message->report);
        break;
    default:
        if (message_kinds[message->type].rows)
            emit(message_kinds[message->type].name, page_json(message->type, &message->page));
    }
}

static void emit_answer(UNUSED struct show *show, UNUSED const struct request *request,
                        const char *code, const char *why)
{
    if (code)
        emit("error", json_pack("{ss so}", "code", code, "message", text_json(why)));
    else
        emit("ok", NULL);
}

static void emit_draft(struct show *show)
{
    const struct board *board = &show->model->board;
    if (board->question || !board->ui->draft)
        return;
    json_t *fields = json_object();
    board->ui->draft->json(board, fields);
    emit("draft", fields);
}

static void emit_board(struct show *show)
{
    const struct board *board = &show->model->board;
    json_t *fields = view_json(board), *draft = json_object();
    if (board_is_played(board) && board->ui->draft)
        board->ui->draft->json(board, draft);
    json_object_set_new(fields, "draft", draft);
    emit("board", fields);
}

static void emit_nothing(UNUSED struct show *show)
{
}

static void emit_text(UNUSED struct show *show, const char *command, const char *text)
{
    if (command)
        emit(command, json_pack("{so}", "message", text_json(text)));
    else
        complain(text);
}

static void emit_link(UNUSED struct show *show, bool up)
{
    emit("link", json_pack("{ss}", "state", up ? "back" : "lost"));
}

static void emit_farewell(UNUSED struct show *show, enum err err, const char *why)
{
    emit("bye", json_pack("{ss so}", "code", err_name(err), "message", text_json(why)));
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
    emit("discover", json_pack("{so}", "servers", servers));
}
