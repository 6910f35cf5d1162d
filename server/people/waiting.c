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
    const struct game *game;
    enum err err = player_find_game(player, request->game, &game);
    if (err)
        return err;

    send_waiting(player, game);
    struct player **place = &player->lobby->waiting[game_index(game)];
    if (*place && *place != player)
        return pairing_start_by_lot((struct match_plan){game, .rated = true}, *place, player);

    lobby_stop_waiting(player);
    *place = player;
    player->awaited = game;
    activity_changed(player);
    return ERR_NONE;
}

enum err handle_cancel(struct player *player, UNUSED const struct request *request)
{
    if (!player->awaited && !player->challenge.target)
        return ERR_NOT_WAITING;
    lobby_stop_waiting(player);
    challenge_withdraw(player);
    return ERR_NONE;
}
