#include "tests/fuzz/support/guest.h"

#include "server/people/lobby.h"
#include "server/play/match.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/play.h"

void guest_arrive(struct guest *guest, int key, struct request hello)
{
    const struct board *board = &guest->model.board;
    hello.type = REQ_HELLO;
    if (!hello.id && board->mode == BOARD_LIVE)
        hello.id = board->summary.id;
    *guest = (struct guest){.channel = host_connect(key), .rng = guest->rng};
    guest_ask(guest, hello);
}

void guest_depart(struct guest *guest)
{
    if (guest->channel)
        host_disconnect(guest->channel);
    guest->channel = NULL;
    guest->awaiting = false;
}

void guest_ask(struct guest *guest, struct request request)
{
    uint8_t buffer[REQUEST_SIZE];
    if (!guest->channel || guest->awaiting)
        return;
    guest->request = request;
    guest->awaiting = true;
    host_send(guest->channel, request_encode(&request, buffer));
}

static struct match *match_of(const struct guest *guest)
{
    const struct player *player = guest->channel ? host_player(guest->channel) : NULL;
    return player ? player->at.match : NULL;
}

struct request guest_move(struct guest *guest)
{
    const struct board *board = &guest->model.board;
    const struct match *match = match_of(guest);
    struct request request = {
        .type = REQ_MOVE,
        .id = board->summary.id,
        .number = board->view.moves[board_near(board)],
    };
    if (match && board_my_turn(board))
        request.move = lawful_move(&match->position, board->summary.seat, &guest->rng);
    return request;
}

static void take_answer(struct guest *guest, bool refused)
{
    REQUIRE(guest->awaiting);
    guest->awaiting = false;
    guest->refused = refused;
    if (!refused)
        model_accept(&guest->model, &guest->request);
    if (guest->request.type == REQ_HELLO && host_player(guest->channel)->awaited.game)
        TEXT_COPY(guest->model.awaited, guest->request.game);
}

static void take_news(struct guest *guest, const struct message *message)
{
    const struct board *board = &guest->model.board;
    /* WAITING answers every PLAY, even one that is then refused; TIME, a move not stored. */
    guest->heard += message->type != MSG_WAITING && message->type != MSG_TIME;
    /* A watcher may ask for these too, though our own client never does. */
    bool aside = (message->type == MSG_REPLAY || message->type == MSG_REVIEW) &&
                 board->mode == BOARD_LIVE && !board_is_played(board);
    REQUIRE(aside || model_apply(&guest->model, message));
    if (message->type == MSG_VIEW && !message->view.over)
        require_nothing_hidden(board->ui->game, board->summary.seat, message->view.state);
    if (message->type == MSG_REPLAY)
        REQUIRE(message->replay.summary.outcome.ending);
    if (message->type == MSG_REVIEW)
        REQUIRE(message->report.summary.outcome.ending);
    if (message->type == MSG_CHAT && board_is_played(board))
        REQUIRE(message->chat.audience == TO_TABLE || message->chat.audience == TO_ALL);
}

void guest_listen(struct guest *guest)
{
    for (struct bytes frame; guest->channel && (frame = host_receive(guest->channel)).size;) {
        struct message message;
        REQUIRE(message_decode(&message, frame));
        if (message.type == MSG_OK || message.type == MSG_ERROR)
            take_answer(guest, message.type == MSG_ERROR);
        else if (message.type != MSG_BYE)
            take_news(guest, &message);
    }
    if (!guest->channel || host_has_closed(guest->channel))
        return;
    const struct player *player = host_player(guest->channel);
    REQUIRE(player && guest->awaiting == player->conn->deferred);
    require_agreement(&guest->model, player);
}

void require_agreement(const struct model *model, const struct player *player)
{
    const struct board *board = &model->board;
    const struct match *match = player->at.match;
    REQUIRE(strcmp(model->lobby.name, player->lobby->name.shown) == 0);
    REQUIRE(strcmp(model->awaited, player->awaited.game ? player->awaited.game->name : "") == 0);
    REQUIRE((board->mode == BOARD_LIVE) == (match != NULL));
    REQUIRE(board->mode != BOARD_REVIEW || model->moment < model->report.review.count);
    if (!match)
        return;
    REQUIRE(board->summary.id == match->row.summary.id && board->summary.seat == player->at.seat);
    for (int seat = 0; seat < SEATS; seat++) {
        REQUIRE(board->view.moves[seat] == match->position.moves[seat]);
        REQUIRE(model->away[seat] == (match->row.players[seat] && !match->seated[seat]));
    }
}
