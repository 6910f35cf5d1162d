#include "tests/bench/hall.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/sys/system.h"
#include "server/ai/ai.h"
#include "tests/bench/probes.h"

enum { PATIENCE = 30 * SECOND };

struct pupil {
    STAILQ_ENTRY(pupil) link;
    struct channel *channel;
    int number;
    bool queued, asking;
    bool wants_game, may_move;
    bool resigned; /* their last game: a second would pause them */
    int id, seat, own_moves;
    struct move next;
};

static struct hall {
    struct event_base *base;
    bool tournament, hasty;
    const struct game *game;
    struct rng rng;
    int count;
    struct pupil *pupils;
    STAILQ_HEAD(, pupil) queue;

    int in_flight, moves, results;
    int listed_results; /* in the standings, each twice */
} hall;

static void send_request(const struct pupil *pupil, struct request *request)
{
    uint8_t buffer[REQUEST_SIZE];
    TEXT_COPY(request->game, hall.game->name);
    channel_send(pupil->channel, request_encode(request, buffer));
}

static void ask(struct pupil *pupil, struct request *request)
{
    pupil->asking = true;
    hall.in_flight++;
    send_request(pupil, request);
}

static void take_turn(struct pupil *pupil)
{
    if (pupil->wants_game) {
        pupil->wants_game = false;
        ask(pupil, &(struct request){.type = hall.tournament ? REQ_RESUME : REQ_PLAY});
    } else if (pupil->may_move && hall.hasty && !pupil->resigned) {
        ask(pupil, &(struct request){REQ_RESIGN, .id = pupil->id});
    } else if (pupil->may_move) {
        hall.moves++;
        ask(pupil, &(struct request){REQ_MOVE, .id = pupil->id, .number = pupil->own_moves,
                                     .move = pupil->next});
    }
}

static void take_view(struct pupil *pupil, const struct view *view)
{
    pupil->own_moves = view->moves[pupil->seat];
    pupil->may_move = view->may_move[pupil->seat];
    if (pupil->may_move)
        pupil->next =
            ai_move(&(struct sight){hall.game, pupil->seat, view->state}, LEVEL_EASY, &hall.rng);
}

static void take_end(struct pupil *pupil, struct outcome outcome)
{
    if (outcome.ending == ENDING_TIMEOUT)
        errx(EXIT_FAILURE, "game %d was lost on time", pupil->id);
    pupil->resigned = outcome.ending == ENDING_RESIGNED && outcome.winner != pupil->seat;
    pupil->wants_game = true;
    hall.results += pupil->seat == 0;
}

static void take_message(struct pupil *pupil, const struct message *message)
{
    switch (message->type) {
    case MSG_ERROR:
    case MSG_BYE:
        errx(EXIT_FAILURE, "pupil %d was refused: %s", pupil->number, message->refusal.code);
    case MSG_OK:
        pupil->asking = false;
        hall.in_flight--;
        break;
    case MSG_START:
        pupil->id = message->start.summary.id;
        pupil->seat = message->start.summary.seat;
        pupil->wants_game = false;
        break;
    case MSG_VIEW:
        take_view(pupil, &message->view);
        break;
    case MSG_END:
        take_end(pupil, message->end.outcome);
        break;
    case MSG_STANDINGS:
        for (int i = 0; i < message->standings.count; i++) {
            const struct ranking *row = &message->standings.rows[i];
            hall.listed_results += row->wins + row->draws + row->losses;
        }
        break;
    default:
        break;
    }
}

static bool on_frame(void *data, struct bytes frame)
{
    struct pupil *pupil = data;
    struct message message;
    if (!message_decode(&message, frame))
        errx(EXIT_FAILURE, "pupil %d got a malformed message", pupil->number);
    take_message(pupil, &message);
    if (!pupil->queued && !pupil->asking && (pupil->may_move || pupil->wants_game)) {
        pupil->queued = true;
        STAILQ_INSERT_TAIL(&hall.queue, pupil, link);
    }
    return true;
}

static void on_ready(void *data, UNUSED const struct fingerprint *server)
{
    const struct pupil *pupil = data;
    struct request hello = {REQ_HELLO, .abilities = OUR_ABILITIES};
    uint8_t buffer[REQUEST_SIZE];
    snprintf(hello.name, sizeof hello.name, "pupil %d", pupil->number);
    channel_send(pupil->channel, request_encode(&hello, buffer));
}

static void on_ended(void *pupil, UNUSED enum channel_end how)
{
    errx(EXIT_FAILURE, "pupil %d lost its connection", ((struct pupil *)pupil)->number);
}

static void await_answers(int allowed)
{
    while (hall.in_flight > allowed)
        event_base_loop(hall.base, EVLOOP_ONCE);
}

static double open_hall(struct stage *stage, struct hall plan)
{
    static const struct channel_calls calls = {MESSAGE_SIZE, on_ready, on_frame, NULL, on_ended};
    hall = plan;
    hall.base = stage->base;
    hall.pupils = xalloc(hall.count * sizeof *hall.pupils);
    STAILQ_INIT(&hall.queue);
    for (int i = 0; i < hall.count; i++) {
        struct pupil *pupil = &hall.pupils[i];
        *pupil = (struct pupil){.number = i, .asking = true, .wants_game = true};
        pupil->channel = daemon_connect(&stage->daemon, hall.base, i, &calls, pupil);
        hall.in_flight++;
        await_answers(BUSY);
    }
    await_answers(0);

    if (hall.tournament)
        ask(hall.pupils, &(struct request){REQ_TOURNAMENT, .number = LENGTH_MINUTES_MOST * 60,
                                           .clock = {CLOCK_MINUTES_MOST * 60, 2}});
    await_answers(0);
    return hall.count;
}

double open_ordinary_hall(struct stage *stage, int size)
{
    return open_hall(stage, (struct hall){.game = games[0], .count = size});
}

double open_tournament(struct stage *stage, int size)
{
    return open_hall(stage, (struct hall){.tournament = true, .game = games[0], .count = size});
}

double open_hasty_tournament(struct stage *stage, int size)
{
    return open_hall(
        stage, (struct hall){.tournament = true, .hasty = true, .game = &ucno_game, .count = size});
}

static void on_stall(UNUSED int fd, UNUSED short what, UNUSED void *data)
{
    errx(EXIT_FAILURE, "nobody has been able to move for %d seconds", PATIENCE / SECOND);
}

/* Plays until `counter`, which is one of the hall's, has gone up by `size`. */
static double cost_of(const struct stage *stage, const int *counter, int size)
{
    struct event *watchdog = timer_new(hall.base, on_stall, NULL);
    double before = cpu_so_far(stage);
    int first = *counter;
    while (*counter < first + size) {
        for (struct pupil *pupil; hall.in_flight < BUSY && (pupil = STAILQ_FIRST(&hall.queue));) {
            STAILQ_REMOVE_HEAD(&hall.queue, link);
            pupil->queued = false;
            take_turn(pupil);
            timer_start(watchdog, PATIENCE);
        }
        event_base_loop(hall.base, EVLOOP_ONCE);
    }
    await_answers(0);
    timer_free(watchdog);
    return (cpu_so_far(stage) - before) / (*counter - first);
}

double hall_move_cost(struct stage *stage, int size)
{
    return cost_of(stage, &hall.moves, size);
}

double hall_result_cost(struct stage *stage, int size)
{
    return cost_of(stage, &hall.results, size);
}

double close_hall(UNUSED struct stage *stage, UNUSED int size)
{
    /* Each answer follows the ends that its asker has yet to hear. */
    for (int i = 0; hall.tournament && i < hall.count; i++)
        ask(&hall.pupils[i], &(struct request){REQ_STANDINGS, .number = i, .rows = 1});
    await_answers(0);
    if (hall.tournament && hall.listed_results != SEATS * hall.results)
        errx(EXIT_FAILURE, "the standings do not have the %d games that were played", hall.results);

    for (int i = 0; i < hall.count; i++)
        channel_free(hall.pupils[i].channel);
    free(hall.pupils);
    return hall.results;
}
