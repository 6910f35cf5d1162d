#include "server/people/coach.h"

#include <stdlib.h>

#include "server/ai/ai.h"
#include "server/base/think.h"
#include "server/people/archive.h"
#include "server/play/match.h"

struct coach_job {
    struct job job;
    struct server *server;
    int serial; /* of the connection that asked, which may be gone by the end */
    struct rng rng;
    enum err err;
    struct message answer;

    /* For a hint */
    struct sight sight;
    uint8_t view[VIEW_SIZE];
    struct move draft;

    /* For a review */
    struct record record;
};

static void advise(struct job *job)
{
    struct coach_job *task = (struct coach_job *)job;
    task->err = ai_advise(&task->sight, &task->draft, &task->rng, &task->answer.hint);
}

static void review(struct job *job)
{
    struct coach_job *task = (struct coach_job *)job;
    struct report *report = &task->answer.report;
    ai_review(&task->record, report->summary.seat, &task->rng, &report->review);
}

static enum err mark_as_hinted(struct match *match)
{
    struct game_row row = match->row;
    row.practice = true;
    enum err err = store_save_game(match->server->store, &row, &match->record);
    if (!err)
        match->row = row;
    return err;
}

static void answer(struct job *job)
{
    struct coach_job *task = (struct coach_job *)job;
    struct conn *conn = map_find(&task->server->conns, id_key(&task->serial));
    if (!conn || !conn->player)
        return;

    /* Only its player can end a game against the computer on their turn, and they were held. */
    if (!task->err && task->answer.type == MSG_HINT)
        task->err = mark_as_hinted(conn->player->match);
    /* Someone who was waiting for a game may have been paired meanwhile. */
    if (task->answer.type == MSG_REVIEW && player_activity(conn->player) == PLAYING)
        task->err = ERR_IN_GAME;
    if (!task->err)
        conn_send(conn, &task->answer);
    conn_answer(conn, task->err);
}

static enum err submit(struct player *player, struct coach_job *task, void (*work)(struct job *))
{
    task->job = (struct job){.work = work, .finish = answer};
    task->server = player->server;
    task->serial = player->conn->serial;
    task->rng.state = random_seed();
    if (!think_later(player->server->think, &task->job))
        return ERR_BUSY;
    conn_defer(player->conn);
    return ERR_NONE;
}

enum err handle_hint(struct player *player, const struct request *request)
{
    const struct position *position = &player->match->position;
    if (!player->match->row.summary.level)
        return ERR_NO_HINTS;
    if (!position_may_move(position, player->seat))
        return ERR_NOT_YOUR_TURN;

    struct coach_job *task = xalloc(sizeof *task);
    task->answer.type = MSG_HINT;
    task->sight = (struct sight){position->game, player->seat,
                                 position_view(position, player->seat, false, task->view)};
    task->draft = request->move;
    return submit(player, task, advise);
}

enum err handle_review(struct player *player, const struct request *request)
{
    struct coach_job *task = xalloc(sizeof *task);
    struct summary *summary = &task->answer.report.summary;
    task->answer.type = MSG_REVIEW;
    enum err err = archive_load(player, request->id, summary, &task->record);
    if (!err && summary->seat != WATCHER)
        return submit(player, task, review);
    free(task);
    return err ? err : ERR_NOT_YOUR_GAME;
}
