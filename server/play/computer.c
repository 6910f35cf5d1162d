#include "server/play/computer.h"

#include <stdlib.h>

#include "server/base/log.h"
#include "server/base/think.h"
#include "server/play/tell.h"

struct computer {
    bool recalled;
    struct memory memory;

    /* What has gone wrong with its move in one position. */
    struct event *retry;
    int moves, unlawful;
    bool stalled;
};

struct move_job {
    struct job job;
    struct matches *all;
    int id, moves; /* the position that was asked about */
    struct sight sight;
    struct memory memory;
    enum level level;
    struct rng rng;
    uint8_t view[VIEW_SIZE];
    struct move move;
};

static void choose(struct job *job)
{
    struct move_job *task = (struct move_job *)job;
    task->move =
        task->all->calls->choose_move(&task->sight, &task->memory, task->level, &task->rng);
}

static void on_retry(UNUSED int fd, UNUSED short what, void *match)
{
    computer_prompt(match);
}

static struct computer *computer_of(struct match *match)
{
    if (!match->computer) {
        match->computer = xalloc(sizeof *match->computer);
        match->computer->retry = timer_new(match->all->base, on_retry, match);
    }
    return match->computer;
}

static struct computer *troubles(struct match *match)
{
    struct computer *computer = computer_of(match);
    if (computer->moves != match->row.summary.moves) {
        computer->moves = match->row.summary.moves;
        computer->unlawful = 0;
        computer->stalled = false;
    }
    return computer;
}

static void remember(void *memory, const struct record *record)
{
    ai_remember(memory, record, 1);
}

enum err computer_recall(struct memory *memory, struct store *store, int person,
                         const struct game *game, enum level level)
{
    *memory = (struct memory){0};
    if (!ai_remembers(game, level))
        return ERR_NONE;
    return store_visit_solo_games(store, person, game, level, MEMORY_GAMES, remember, memory);
}

/* Read once for a match. If the store fails, it plays on without, and asks again next move. */
static struct memory memory_for(struct match *match, int seat)
{
    const struct game *game = match->position.game;
    enum level level = match->seats[seat].level;
    if (!ai_remembers(game, level))
        return (struct memory){0};

    struct computer *computer = computer_of(match);
    if (!computer->recalled)
        computer->recalled = !computer_recall(&computer->memory, match->all->store,
                                              match->seats[other_seat(seat)].person, game, level);
    return computer->memory;
}

void computer_free(struct computer *computer)
{
    if (computer)
        timer_free(computer->retry);
    free(computer);
}

static void wait_for_store(struct match *match, int seat)
{
    struct computer *computer = troubles(match);
    if (!computer->stalled)
        tell_all(match, NOTICE_STALLED, seat, 0);
    computer->stalled = true;
    timer_start(computer->retry, STORAGE_RETRY);
}

/* A fault of ours, which other dice may get round. It must not cost the person their game. */
static enum err think_again_or_resign(struct match *match, int seat, enum err fault)
{
    log_trouble("game %d: the computer's move was refused: %s", match->row.summary.id,
                err_name(fault));
    if (++troubles(match)->unlawful >= UNLAWFUL_MOVES_MOST)
        return match_end(match, (struct outcome){ENDING_RESIGNED, other_seat(seat)});
    computer_prompt(match);
    return ERR_NONE;
}

static void make_move(struct job *job)
{
    const struct move_job *task = (struct move_job *)job;
    struct match *match = match_find(task->all, task->id);
    if (!match || match->row.summary.moves != task->moves || match->record.outcome.ending)
        return;

    int seat = task->sight.seat;
    struct position trial = match->position;
    enum err fault = position_apply(&trial, seat, &task->move);
    if (fault ? think_again_or_resign(match, seat, fault) : match_move(match, seat, &task->move))
        wait_for_store(match, seat);
}

void computer_prompt(struct match *match)
{
    const struct position *position = &match->position;
    int seat = match->seats[0].level ? 0 : 1;
    if (!match->seats[seat].level || !position_may_move(position, seat) ||
        position_may_move(position, other_seat(seat)))
        return;

    struct move_job *task = xalloc(sizeof *task);
    task->job = (struct job){
        .work = choose, .finish = make_move, .player = match->seats[other_seat(seat)].person};
    task->all = match->all;
    task->id = match->row.summary.id;
    task->moves = match->row.summary.moves;
    task->sight = (struct sight){
        .game = position->game,
        .seat = seat,
        .view = position_view(position, seat, false, task->view),
    };
    task->memory = memory_for(match, seat);
    task->level = match->seats[seat].level;
    task->rng.state = random_seed();
    think_soon(match->all->think, &task->job);
}
