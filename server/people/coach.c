#include "server/people/coach.h"

#include <stdlib.h>

#include "server/ai/ai.h"
#include "server/base/think.h"
#include "server/people/archive.h"

struct coach_job {
    struct job job;
    struct people *people;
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
    enum err err = store_save_game(match->all->store, &row, &match->record);
    if (!err)
        match->row = row;
    return err;
}

static void answer(struct job *job)
{
    struct coach_job *task = (struct coach_job *)job;
    struct conn *conn = conn_find(task->people->conns, task->serial);
    if (!conn || !conn->player)
        return;

    /* Only its player can end a game against the computer on their turn, and they were held. */
    if (!task->err && task->answer.type == MSG_HINT)
        task->err = mark_as_hinted(conn->player->at.match);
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
    task->people = player->people;
    task->serial = player->conn->serial;
    task->rng.state = random_seed();
    if (!think_later(player->people->think, &task->job))
        return ERR_BUSY;
    conn_defer(player->conn);
    return ERR_NONE;
}

enum err handle_hint(struct player *player, const struct request *request)
{
    const struct match *match = player->at.match;
    const struct position *position = &match->position;
    if (!match_has_computer(match) || match->row.origin.kind != ORIGIN_PLAYERS)
        return ERR_NO_HINTS;
    if (!ai_coaches(position->game))
        return ERR_NO_COACH;
    if (!position_may_move(position, player->at.seat))
        return ERR_NOT_YOUR_TURN;

    struct coach_job *task = xalloc(sizeof *task);
    task->answer.type = MSG_HINT;
    task->sight = (struct sight){position->game, player->at.seat,
                                 position_view(position, player->at.seat, false, task->view)};
    task->draft = request->move;
    return submit(player, task, advise);
}

enum err handle_review(struct player *player, const struct request *request)
{
    struct coach_job *task = xalloc(sizeof *task);
    struct summary *summary = &task->answer.report.summary;
    task->answer.type = MSG_REVIEW;
    enum err err = archive_load(player, request->id, summary, &task->record);
    if (!err && !ai_coaches(task->record.game))
        err = ERR_NO_COACH;
    if (!err && summary->seat != WATCHER)
        return submit(player, task, review);
    free(task);
    return err ? err : ERR_NOT_YOUR_GAME;
}
