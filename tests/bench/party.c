#include "tests/bench/party.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/sys/system.h"
#include "server/ai/ai.h"
#include "tests/bench/crowd.h"

static void require(const struct bot *bot, bool condition, const char *complaint)
{
    if (!condition)
        errx(EXIT_FAILURE, "%s %s", bot->name, complaint);
}

static bool is_relayed(const struct party *party)
{
    return party->crowd->daemon->kind == RELAY;
}

static struct bot *partner_of(struct bot *bot)
{
    return &bot->party->bots[bot == bot->party->bots];
}

static void send_request(const struct bot *bot, struct request *request)
{
    uint8_t buffer[REQUEST_SIZE];
    channel_send(bot->channel, request_encode(request, buffer));
}

/* `messages` is how many the request must bring to the party, besides its OK. */
static bool ask(const struct bot *bot, struct request *request, int messages)
{
    bot->party->awaited += messages + 1;
    send_request(bot, request);
    return true;
}

static void name_lobby(const struct party *party, struct request *request)
{
    int lobby_size = party->crowd->plan.lobby_size;
    snprintf(request->lobby, sizeof request->lobby, "%s %d",
             party->crowd->daemon->kind == VISITED ? "hall" : "lobby",
             lobby_size ? party->number * party->size / lobby_size : 0);
}

static void hear_move(struct bot *bot)
{
    struct party *party = bot->party;
    if (party->listener != bot)
        return;
    party->listener = NULL;
    crowd_heard_move(party->crowd, clock_now() - party->moved);
}

static void take_relayed_move(struct bot *bot, struct bytes frame)
{
    struct request move;
    require(bot,
            request_decode(&move, frame) && move.id == bot->party->id &&
                move.number == bot->seen++ && bot == bot->party->listener,
            "got a move that was not its due");
    hear_move(bot);
    bot->may_move = true;
}

static void take_start(struct bot *bot, const struct summary *summary)
{
    bot->party->id = summary->id;
    bot->seat = summary->seat;
    bot->seen = -1;
}

static void take_view(struct bot *bot, const struct view *view)
{
    struct party *party = bot->party;
    hear_move(bot);
    int moves = view->moves[0] + view->moves[1];
    bool resigned = view->over && moves == party->crowd->plan.resign_after;
    require(bot, view->id == party->id && moves == bot->seen + !resigned,
            "saw a move lost or doubled");
    bot->seen = moves;
    bot->own_moves = view->moves[bot->seat];
    bot->may_move = view->may_move[bot->seat];

    if (bot->may_move)
        bot->next =
            ai_move(&(struct sight){party->game, bot->seat, view->state}, LEVEL_EASY, &party->rng);
    else if (view->over || party->size == 1)
        party->awaited++; /* the end, or the computer's reply */
}

static void take_end(struct bot *bot, const struct end *end)
{
    struct party *party = bot->party;
    bool by_the_rules = end->outcome.ending < ENDING_RESIGNED;
    require(bot, end->id == party->id, "heard the end of another game");
    require(bot, by_the_rules || bot->seen == party->crowd->plan.resign_after,
            "had its game cut short");
    bot->seat = NOBODY;
    if (party->size == 1 || partner_of(bot)->seat == NOBODY) {
        party->id = 0;
        party->finished++;
        party->crowd->games++;
    }
}

/* False for news that may come at any time. */
static bool take_message(struct bot *bot, const struct message *message)
{
    switch (message->type) {
    case MSG_ERROR:
    case MSG_BYE:
        if (err_identify(message->refusal.code, message->refusal.sentence) == ERR_TOO_MUCH_CHAT)
            return true;
        errx(EXIT_FAILURE, "%s was refused: %s", bot->name, message->refusal.code);
    case MSG_CHAT:
        bot->party->crowd->lines_heard++;
        return false;
    case MSG_LOBBY:
    case MSG_NOTICE:
        return false;
    case MSG_START:
        take_start(bot, &message->start.summary);
        return true;
    case MSG_VIEW:
        take_view(bot, &message->view);
        return true;
    case MSG_END:
        take_end(bot, &message->end);
        return true;
    case MSG_HISTORY:
        require(bot,
                message->page.total == bot->party->finished &&
                    message->page.count == MIN(message->page.total, PAGE_ROWS),
                "has a history that differs from the games that it played");
        return true;
    case MSG_WHO:
    case MSG_TOP:
        require(bot, message->page.count > 0, "got an empty list");
        return true;
    default:
        return true;
    }
}

static bool on_frame(void *data, struct bytes frame)
{
    struct bot *bot = data;
    struct party *party = bot->party;
    struct message message;
    require(bot, message_decode(&message, frame), "got a malformed message");
    if (frame.data[0] == REQ_MOVE && is_relayed(party))
        take_relayed_move(bot, frame);
    else if (!take_message(bot, &message))
        return true;

    require(bot, party->awaited > 0, "got a message that nothing had caused");
    if (--party->awaited == 0)
        crowd_settled(party->crowd, party);
    return true;
}

static void on_ready(void *data, UNUSED const struct fingerprint *server)
{
    const struct bot *bot = data;
    struct request hello = {.type = REQ_HELLO};
    TEXT_COPY(hello.name, bot->name);
    name_lobby(bot->party, &hello);
    send_request(bot, &hello);
}

static void on_ended(void *bot, UNUSED enum channel_end how)
{
    require(bot, false, "lost its connection");
}

struct party *party_new(struct crowd *crowd, int number)
{
    struct party *party = xalloc(sizeof *party);
    party->crowd = crowd;
    party->number = number;
    party->size = crowd->plan.computer ? 1 : SEATS;
    party->rng.state = number;
    party->game = games[number % GAME_COUNT];
    for (int i = 0; i < party->size; i++) {
        party->bots[i].party = party;
        snprintf(party->bots[i].name, NAME_SIZE, "%s %d.%d.%d",
                 crowd->daemon->kind == VISITED ? "visitor" : "player", crowd->number, number, i);
    }
    return party;
}

void party_free(struct party *party)
{
    for (int i = 0; i < party->size; i++)
        channel_free(party->bots[i].channel);
    free(party);
}

/* Connecting waits, so the relay accepts the two in a row and pairs them. */
bool party_arrive(struct party *party)
{
    static const struct channel_calls calls = {MESSAGE_SIZE, on_ready, on_frame, NULL, on_ended};
    const struct crowd *crowd = party->crowd;
    for (int i = 0; i < party->size; i++) {
        party->bots[i].channel = daemon_connect(crowd->daemon, crowd->base,
                                                party->number * SEATS + i, &calls, &party->bots[i]);
        party->awaited += is_relayed(party) ? 1 : 2; /* WELCOME and OK */
    }
    return true;
}

bool party_join_lobby(struct party *party)
{
    struct request join = {.type = REQ_JOIN};
    name_lobby(party, &join);
    for (int i = 0; i < party->size; i++)
        ask(&party->bots[i], &join, 0);
    return true;
}

/* Each gets START and VIEW. Two who challenge each other have agreed, in any lobby. */
static bool begin_game(struct party *party)
{
    struct request request = {party->size == 1 ? REQ_SOLO : REQ_CHALLENGE,
                              .level = party->crowd->plan.computer};
    TEXT_COPY(request.game, party->game->name);
    for (int i = 0; i < party->size; i++) {
        TEXT_COPY(request.name, partner_of(&party->bots[i])->name);
        ask(&party->bots[i], &request, 2);
    }
    return true;
}

/* The relay knows no rules, so one salvo goes back and forth for ever. */
static void begin_relayed_game(struct party *party)
{
    party->id = party->number + 1;
    party->bots[0].may_move = true;
    for (int i = 0; i < party->size; i++)
        party->bots[i].next =
            naval_move_encode((struct naval_move){true, .salvo = {SALVO_MOST, {0, 1, 2}}});
}

bool party_play(struct party *party)
{
    if (!party->id && !is_relayed(party))
        return begin_game(party);
    if (!party->id)
        begin_relayed_game(party);

    struct bot *bot = &party->bots[!party->bots[0].may_move];
    require(party->bots, bot->may_move, "is in a game where nobody may move");
    int resign_after = party->crowd->plan.resign_after;
    if (resign_after && bot->seen == resign_after)
        return ask(bot, &(struct request){REQ_RESIGN, .id = party->id}, party->size);

    struct request move = {REQ_MOVE, .id = party->id, .number = bot->own_moves++,
                           .move = bot->next};
    bot->may_move = false;
    party->listener = party->size == 1 ? bot : partner_of(bot);
    party->moved = clock_now();
    return ask(bot, &move, is_relayed(party) ? 1 : party->size);
}

bool party_finish(struct party *party)
{
    return party->id && party_play(party);
}

static bool say(const struct bot *bot)
{
    struct request request = {.type = REQ_SAY};
    memset(request.text, 'x', sizeof request.text - 1);
    return ask(bot, &request, 0);
}

bool party_say(struct party *party)
{
    return say(party->bots);
}

bool party_chat(struct party *party)
{
    for (int i = 0; i < party->size; i++)
        say(&party->bots[i]);
    return true;
}

/* In one lobby, each party asks for the page that it is on. */
bool party_ask_who(struct party *party)
{
    int page = party->crowd->plan.lobby_size ? 0 : party->number * party->size / PAGE_ROWS;
    return ask(party->bots,
               &(struct request){REQ_WHO, .number = page * PAGE_ROWS, .rows = PAGE_ROWS}, 1);
}

bool party_ask_top(struct party *party)
{
    return ask(party->bots, &(struct request){REQ_TOP, .rows = PAGE_ROWS}, 1);
}

bool party_ask_history(struct party *party)
{
    for (int i = 0; i < party->size; i++)
        ask(&party->bots[i], &(struct request){REQ_HISTORY, .rows = PAGE_ROWS}, 1);
    return true;
}
