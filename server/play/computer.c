#include "server/play/computer.h"

#include "server/ai/ai.h"
#include "server/base/log.h"
#include "server/base/think.h"

enum { COMPUTER_SEAT = 1 };

struct move_job {
    struct job job;
    struct server *server;
    int id, moves; /* the position that was asked about */
    struct sight sight;
    enum level level;
    struct rng rng;
    uint8_t view[VIEW_SIZE];
    struct move move;
};

static void choose(struct job *job)
{
    struct move_job *task = (struct move_job *)job;
    task->move = ai_move(&task->sight, task->level, &task->rng);
}

static void on_retry(UNUSED int fd, UNUSED short what, void *match)
{
    computer_prompt(match);
}

static void make_move(struct job *job)
{
    const struct move_job *task = (struct move_job *)job;
    struct match *match = map_find(&task->server->matches, id_key(&task->id));
    if (!match || match->row.summary.moves != task->moves)
        return;

    enum err err = match_move(match, COMPUTER_SEAT, &task->move);
    if (!err)
        return;
    if (err != ERR_STORAGE)
        log_trouble("game %d: the computer's move was refused: %s", task->id, err_name(err));
    if (match->stalled_at != task->moves)
        match_notify(match, NOTICE_STALLED, COMPUTER_SEAT, 0);
    match->stalled_at = task->moves;
    if (!match->retry)
        match->retry = timer_new(task->server->base, on_retry, match);
    timer_start(match->retry, STORAGE_RETRY);
}

void computer_prompt(struct match *match)
{
    const struct position *position = &match->position;
    if (!match->row.summary.level || !position_may_move(position, COMPUTER_SEAT) ||
        position_may_move(position, other_seat(COMPUTER_SEAT)))
        return;

    struct move_job *task = xalloc(sizeof *task);
    task->job = (struct job){.work = choose, .finish = make_move, .player = match->row.players[0]};
    task->server = match->server;
    task->id = match->row.summary.id;
    task->moves = match->row.summary.moves;
    task->sight = (struct sight){position->game, COMPUTER_SEAT,
                                 position_view(position, COMPUTER_SEAT, false, task->view)};
    task->level = match->row.summary.level;
    task->rng.state = random_seed();
    think_soon(match->server->think, &task->job);
}

static enum err resume(struct match *kept, struct player *player, enum level level)
{
    if (level && level != kept->row.summary.level)
        return ERR_OTHER_LEVEL;
    enum err err = store_set_current_game(player->server->store, player->id, kept->row.summary.id);
    if (!err)
        match_enter(kept, player);
    return err;
}

enum err solo_start(struct pairing *pairing, bool replace)
{
    struct player *player = pairing->players[0];
    int id;
    enum err err = store_find_kept_game(player->server->store, player->id, pairing->game, &id);
    if (!err && id) {
        struct match *kept;
        err = match_open(player->server, id, &kept);
        if (err)
            return err;
        err = replace ? match_end(kept, (struct outcome){ENDING_RESIGNED, COMPUTER_SEAT})
                      : resume(kept, player, pairing->level);
        match_release(kept);
        if (replace && !err)
            player->last_game = id;
    }
    if (err || (id && !replace))
        return err;

    if (!pairing->level)
        pairing->level = LEVEL_NORMAL;
    return match_start(pairing);
}

enum err handle_solo(struct player *player, const struct request *request)
{
    struct pairing pairing = {game_find(request->game), {player}, .level = request->level};
    return pairing.game ? solo_start(&pairing, request->force) : ERR_UNKNOWN_GAME;
}
