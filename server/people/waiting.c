#include "server/people/waiting.h"

#include "server/people/challenge.h"
#include "server/people/lobby.h"
#include "server/people/pairing.h"

static void send_waiting(const struct player *player, const struct game *game)
{
    struct message message = {.type = MSG_WAITING};
    TEXT_COPY(message.waiting, game->name);
    conn_send(player->conn, &message);
}

enum err handle_play(struct player *player, const struct request *request)
{
    struct wish wish = {.clock = request->clock};
    enum err err = player_find_wish(player, request->game, &wish);
    if (err)
        return err;

    send_waiting(player, wish.game);
    struct player *waiter = lobby_find_waiter(player->lobby, wish);
    if (waiter && waiter != player)
        return pairing_start_by_lot(
            (struct match_plan){wish.game, .clock = wish.clock, .rated = true}, waiter, player);
    lobby_wait(player, wish);
    return ERR_NONE;
}

enum err handle_cancel(struct player *player, UNUSED const struct request *request)
{
    if (!player->awaited.game && !player->challenge.target)
        return ERR_NOT_WAITING;
    lobby_stop_waiting(player);
    challenge_withdraw(player);
    return ERR_NONE;
}
