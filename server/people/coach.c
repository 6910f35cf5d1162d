#include "server/people/coach.h"

#include <stdlib.h>

#include "server/ai/ai.h"
#include "server/base/think.h"
#include "server/people/archive.h"
#include "server/play/computer.h"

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
    struct move move; /* the draft; or the move to retry */

    /* For a review or a retry */
    struct summary summary;
    struct record record;
    struct memory memory;
    int number;
};

static void hint(struct job *job)
{
    struct coach_job *task = (struct coach_job *)job;
    task->err = ai_hint(&task->sight, &task->move, &task->rng, &task->answer.hint);
}

static void review(struct job *job)
{
    struct coach_job *task = (struct coach_job *)job;
    struct report *report = &task->answer.report;
    report->summary = task->summary;
    ai_review(&task->record, task->summary.seat, &task->rng, &report->review);
    report->review.habit = ai_notice(task->record.game, &task->memory);
}

static void retry(struct job *job)
{
    struct coach_job *task = (struct coach_job *)job;
    task->answer.retry.id = task->summary.id;
    task->err = ai_retry(&task->record, task->summary.seat, task->number, &task->move, &task->rng,
                         &task->answer.retry);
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
    if (task->answer.type != MSG_HINT && player_activity(conn->player) == PLAYING)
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
    task->rng.state = random_seed();
    task->sight = (struct sight){position->game, player->at.seat,
                                 position_view(position, player->at.seat, false, task->view)};
    task->move = request->move;
    return submit(player, task, hint);
}

/* The dice are the game's own, so that it is judged alike every time. */
static enum err load_own_game(struct coach_job *task, const struct player *player, int id)
{
    enum err err = archive_load(player, id, &task->summary, &task->record);
    if (err)
        return err;
    task->rng.state = task->summary.id;
    if (!ai_coaches(task->record.game))
        return ERR_NO_COACH;
    return task->summary.seat == WATCHER ? ERR_NOT_YOUR_GAME : ERR_NONE;
}

enum err handle_review(struct player *player, const struct request *request)
{
    struct coach_job *task = xalloc(sizeof *task);
    task->answer.type = MSG_REVIEW;
    enum err err = load_own_game(task, player, request->id);
    if (!err)
        err = computer_recall(&task->memory, player->people->store, player->id, task->record.game,
                              task->summary.level);
    if (!err)
        return submit(player, task, review);
    free(task);
    return err;
}

enum err handle_retry(struct player *player, const struct request *request)
{
    struct coach_job *task = xalloc(sizeof *task);
    task->answer.type = MSG_RETRY;
    task->number = request->number;
    task->move = request->move;
    enum err err = load_own_game(task, player, request->id);
    if (!err)
        return submit(player, task, retry);
    free(task);
    return err;
}
