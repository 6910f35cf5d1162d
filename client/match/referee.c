#include "client/match/referee.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "client/match/bot.h"
#include "client/match/desk.h"
#include "client/match/transcript.h"
#include "client/show/json.h"
#include "common/sys/platform.h"
#include "common/sys/system.h"
#include "server/ai/ai.h"

enum {
    STARTING_TIME = 5 * SECOND,
    LEAVING_TIME = SECOND / 2,
    LINES_A_MOVE = 1000,
};

_Static_assert(sizeof(struct verdict) <= _POSIX_PIPE_BUF, "a verdict is written in one piece");

struct entrant {
    const char *typed, *command;
    enum level level; /* LEVEL_NONE for a bot */
    struct bot *bot;
    bool fresh;        /* the bot has yet to be asked for a move */
    struct desk *desk; /* the computer has one only for the log */
    int seat, wins;
    struct rng rng;
};

struct referee {
    const struct match_plan *plan;
    int verdicts;
    struct event_base *base;
    struct event *lifeline, *reaper, *alarm;
    bool stopped;
    struct entrant sides[SEATS]; /* in the batch's order */

    struct position position;
    struct outcome outcome;
    struct verdict verdict;
    struct transcript transcript;
};

const char *fault_name(enum fault fault)
{
    static const char *const names[FAULT_COUNT] = {NULL, "crash", "refused", "hint", "timeout"};
    return names[fault];
}

static void send_verdict(struct referee *referee, const struct verdict *verdict)
{
    if (!referee->stopped && write(referee->verdicts, verdict, sizeof *verdict) < 0)
        referee->stopped = true;
}

static void give_up(struct referee *referee, struct phrase why)
{
    struct verdict verdict = {.fault = FAULT_FATAL};
    TEXT_COPY(verdict.why, why.text);
    send_verdict(referee, &verdict);
    referee->stopped = true;
}

/* Bots */

static void refuse_command(struct referee *referee, const struct entrant *side, const char *cause)
{
    struct phrase command = bot_quote(side->typed);
    struct phrase why = phrase_of(_("Cannot start \"%s\": %s."), command.text, cause);
    if (!strchr(side->command, '/') && access(side->command, F_OK) == 0)
        phrase_join(&why, " ", _("Did you mean `./%s`?"), command.text);
    give_up(referee, why);
}

static void on_child(UNUSED int number, UNUSED short what, void *data)
{
    struct referee *referee = data;
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        for (struct entrant *side = referee->sides; side < referee->sides + SEATS; side++) {
            struct phrase cause;
            if (!side->bot || side->bot->pid != pid)
                continue;
            bot_ended(side->bot, status);
            if (bot_never_ran(side->bot, &cause))
                refuse_command(referee, side, cause.text);
        }
    }
}

static void on_lifeline(UNUSED int fd, UNUSED short what, void *data)
{
    struct referee *referee = data;
    referee->stopped = true;
}

static void on_alarm(UNUSED int fd, UNUSED short what, UNUSED void *data)
{
}

/* For anything to happen. False, at once, if there is no more time. */
static bool wait_until(struct referee *referee, int64_t deadline)
{
    int64_t left = deadline - clock_now();
    if (left <= 0 || referee->stopped)
        return false;
    timer_start(referee->alarm, left);
    event_base_loop(referee->base, EVLOOP_ONCE);
    return true;
}

static void start_bot(struct referee *referee, struct entrant *side)
{
    side->fresh = true;
    side->bot = bot_start(referee->base, side->command);
    if (!side->bot)
        refuse_command(referee, side, strerror(errno));
}

/* It may read its last events, and has a moment to save whatever it keeps. */
static void let_go(struct referee *referee, struct bot *bot)
{
    int64_t deadline =
        clock_now() + MIN(LEAVING_TIME, (int64_t)referee->plan->move_ms * MILLISECOND);
    while (bot->pid && bot_is_behind(bot) && wait_until(referee, deadline))
        continue;
    bot_hang_up(bot);
    while (bot->pid && wait_until(referee, deadline))
        continue;
}

static void deliver(struct referee *referee, struct entrant *side)
{
    struct bytes events = desk_take_events(side->desk);
    transcript_events(&referee->transcript, side->seat, events);
    if (side->bot)
        bot_send(side->bot, (const char *)events.data, events.size);
}

/* A game */

static void lose(struct referee *referee, const struct entrant *side, enum ending ending)
{
    referee->outcome = (struct outcome){ending, other_seat(side->seat)};
}

static void blame(struct referee *referee, const struct entrant *side, enum fault fault,
                  struct phrase why)
{
    lose(referee, side, fault == FAULT_TIMEOUT ? ENDING_TIMEOUT : ENDING_ABANDONED);
    referee->verdict.fault = fault;
    TEXT_COPY(referee->verdict.why, why.text);
    transcript_note(&referee->transcript, side->seat,
                    json_pack("{ss ss so}", "event", "fault", "kind", fault_name(fault), "message",
                              text_json(why.text)));
}

static void run_line(struct referee *referee, struct entrant *side, const char *line, enum err err)
{
    if (referee->transcript.file)
        transcript_note(&referee->transcript, side->seat,
                        json_pack("{ss ss}", "event", "command", "text", line));
    struct reply reply =
        err ? desk_refuse(side->desk, err) : desk_run(side->desk, line, &referee->position);
    deliver(referee, side);
    if (reply.err)
        blame(referee, side, reply.err == ERR_NO_HINTS ? FAULT_HINT : FAULT_REFUSED,
              phrase_of("`%s`: %s", bot_quote(line).text, reply.why));
    else if (reply.resigns)
        lose(referee, side, ENDING_RESIGNED);
}

static void blame_silence(struct referee *referee, const struct entrant *side, int64_t time)
{
    struct bot *bot = side->bot;
    if (!bot->pid)
        blame(referee, side, FAULT_CRASH, bot_crash_words(bot));
    else if (!bot->output.event)
        blame(referee, side, FAULT_CRASH, phrase_of(_("It closed its output.")));
    else
        blame(referee, side, FAULT_TIMEOUT,
              phrase_of(bot_is_behind(bot) ? _("No move in %d ms. It does not read its input.")
                                           : _("No move in %d ms. Does it flush its output?"),
                        (int)(time / MILLISECOND)));
}

/* Lines are taken only in the bot's turn, so what they mean never depends on when they came. */
static void ask_bot(struct referee *referee, struct entrant *side)
{
    struct bot *bot = side->bot;
    int64_t time =
        (int64_t)referee->plan->move_ms * MILLISECOND + (side->fresh ? STARTING_TIME : 0);
    int64_t deadline = clock_now() + time;
    int moves = referee->position.moves[side->seat], lines = 0;
    side->fresh = false;

    while (!referee->stopped && !referee->outcome.ending &&
           referee->position.moves[side->seat] == moves) {
        char line[LINE_SIZE];
        enum err err;
        bool behind = bot->pid && bot_is_behind(bot);
        if (lines == LINES_A_MOVE) {
            blame(referee, side, FAULT_TIMEOUT,
                  phrase_of(_("It wrote %d lines, and no move."), lines));
        } else if (!behind && bot_take_line(bot, line, &err)) {
            lines++;
            if (err || *text_skip_spaces(line))
                run_line(referee, side, line, err);
        } else if (!bot->pid || !wait_until(referee, deadline)) {
            blame_silence(referee, side, time);
        }
    }
}

static void ask_computer(struct referee *referee, struct entrant *side)
{
    struct position *position = &referee->position;
    uint8_t buffer[VIEW_SIZE];
    struct sight sight = {position->game, side->seat,
                          position_view(position, side->seat, false, buffer)};
    struct move move = ai_move(&sight, side->level, &side->rng);
    if (position_apply(position, side->seat, &move))
        abort(); /* the computer knows the rules */
}

static void begin(struct referee *referee, const struct batch *batch, const struct deal *deal)
{
    const struct game *game = referee->plan->ui->game;
    struct summary summary = {.id = deal->id};
    TEXT_COPY(summary.game, game->name);
    position_start(&referee->position, game, &deal->secret);
    referee->outcome = (struct outcome){0};
    referee->verdict = (struct verdict){.id = deal->id};
    transcript_open(&referee->transcript, deal->id);

    for (int i = 0; i < SEATS; i++) {
        struct entrant *side = &referee->sides[i];
        side->seat = i ^ deal->swapped;
        side->rng = deal->rngs[side->seat];
        referee->verdict.players[side->seat] = batch->players[i];
        TEXT_COPY(summary.names[side->seat], side->typed);
        text_scrub(summary.names[side->seat]);
        if (!side->level && !side->bot)
            start_bot(referee, side);
    }
    for (struct entrant *side = referee->sides; side < referee->sides + SEATS; side++) {
        summary.seat = side->seat;
        if (side->desk) {
            desk_start(side->desk, &summary, side->rng);
            deliver(referee, side);
        }
    }
}

static void play_turn(struct referee *referee)
{
    int seat = !position_may_move(&referee->position, 0);
    struct entrant *side = &referee->sides[referee->sides[0].seat != seat];
    if (side->desk) {
        desk_view(side->desk, &referee->position, false);
        deliver(referee, side);
    }
    if (side->level)
        ask_computer(referee, side);
    else
        ask_bot(referee, side);
    if (!referee->outcome.ending)
        referee->outcome = position_outcome(&referee->position);
}

static void tell_end(struct referee *referee)
{
    struct end end = {referee->verdict.id, .outcome = referee->outcome};
    struct entrant *sides = referee->sides;
    for (struct entrant *side = sides; side < sides + SEATS; side++)
        end.score[side->seat] = side->wins += side->seat == end.outcome.winner;
    for (struct entrant *side = sides; side < sides + SEATS; side++) {
        if (side->desk) {
            desk_view(side->desk, &referee->position, true);
            desk_end(side->desk, &end);
            deliver(referee, side);
        }
    }
}

static void clear_side(struct referee *referee, struct entrant *side, bool last)
{
    struct bot *bot = side->bot;
    bool faulty = referee->verdict.fault && side->seat != referee->outcome.winner;
    if (bot && (last || faulty))
        let_go(referee, bot);
    if (bot)
        bot_read_errors(bot);
    transcript_errors(&referee->transcript, side->seat, bot ? bot->errors.buffer : NULL);
    if (bot && (last || faulty || referee->stopped)) {
        bot_free(bot);
        side->bot = NULL;
    } else if (bot && bot->pid) { /* the last words of one that has gone are for its fault */
        evbuffer_drain(bot->errors.buffer, BOT_ERRORS_KEPT);
    }
}

static void play_game(struct referee *referee, const struct batch *batch, int number)
{
    struct deal deal = plan_deal(referee->plan, batch, number);
    begin(referee, batch, &deal);
    while (!referee->stopped && !referee->outcome.ending)
        play_turn(referee);
    if (!referee->stopped)
        tell_end(referee);

    struct verdict *verdict = &referee->verdict;
    verdict->winner = referee->outcome.winner;
    if (verdict->winner != NOBODY && !ending_is_imposed(referee->outcome.ending))
        verdict->effort = game_effort(referee->plan->ui, referee->position.moves[verdict->winner]);
    send_verdict(referee, verdict);

    event_base_loop(referee->base, EVLOOP_NONBLOCK); /* the computer alone never waits */
    for (int i = 0; i < SEATS; i++)
        clear_side(referee, &referee->sides[i], number == batch->count - 1);
    transcript_close(&referee->transcript);
    if (referee->transcript.error)
        give_up(referee, phrase_of(_("Cannot write the log in %s (%s)."), referee->plan->log,
                                   strerror(referee->transcript.error)));
}

bool referee_play(struct referee *referee, const struct batch *batch)
{
    for (int i = 0; i < SEATS; i++) {
        struct entrant *side = &referee->sides[i];
        const char *typed = referee->plan->players[batch->players[i]];
        *side = (struct entrant){typed, referee->plan->commands[batch->players[i]],
                                 .level = level_read(typed)};
        side->desk = !side->level || referee->plan->log ? desk_new() : NULL;
    }
    for (int number = 0; number < batch->count && !referee->stopped; number++)
        play_game(referee, batch, number);
    for (int i = 0; i < SEATS; i++) {
        if (referee->sides[i].bot)
            bot_free(referee->sides[i].bot);
        desk_free(referee->sides[i].desk);
    }
    platform_kill_children();
    return !referee->stopped;
}

struct referee *referee_new(const struct match_plan *plan, int verdicts, int lifeline)
{
    struct referee *referee = xalloc(sizeof *referee);
    struct event_base *base = referee->base = allocated(event_base_new());
    referee->plan = plan;
    referee->verdicts = verdicts;
    referee->transcript.folder = plan->log;
    referee->alarm = timer_new(base, on_alarm, NULL);
    referee->lifeline = allocated(event_new(base, lifeline, EV_READ, on_lifeline, referee));
    referee->reaper = allocated(evsignal_new(base, SIGCHLD, on_child, referee));
    event_add(referee->lifeline, NULL);
    event_add(referee->reaper, NULL);
    platform_adopt_orphans();
    return referee;
}

void referee_free(struct referee *referee)
{
    event_free(referee->lifeline);
    event_free(referee->reaper);
    timer_free(referee->alarm);
    event_base_free(referee->base);
    free(referee);
}
