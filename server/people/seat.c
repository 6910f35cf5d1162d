#include "server/people/seat.h"

#include "server/play/match.h"

/* A move names its game and its place in it, so one that is sent again cannot land twice. */
enum err handle_move(struct player *player, const struct request *request)
{
    struct match *match = player->match;
    if (request->id != match->row.summary.id ||
        request->number != match->position.moves[player->seat])
        return ERR_STALE_MOVE;
    return match_move(match, player->seat, &request->move);
}

enum err handle_resign(struct player *player, const struct request *request)
{
    if (request->id != player->match->row.summary.id)
        return ERR_STALE_MOVE;
    return match_end(player->match, (struct outcome){ENDING_RESIGNED, other_seat(player->seat)});
}

enum err handle_leave(struct player *player, UNUSED const struct request *request)
{
    if (!player->match)
        return ERR_NO_GAME;
    if (player->seat != WATCHER) {
        if (!player->match->row.summary.level)
            return ERR_CANNOT_LEAVE;
        enum err err = store_set_current_game(player->server->store, player->id, 0);
        if (err)
            return err;
    }
    match_exit(player);
    return ERR_NONE;
}

enum err handle_games(struct player *player, const struct request *request)
{
    struct message message = {.type = MSG_GAMES};
    struct page *page = &message.page;
    page_over(page, &player->server->matches, request);
    for (int i = 0; i < page->count; i++) {
        const struct match *match = map_at(&player->server->matches, page->first + i);
        page->games[i] = match->row.summary;
        page->games[i].seat = game_row_seat(&match->row, player->id);
    }
    conn_send(player->conn, &message);
    return ERR_NONE;
}

enum err handle_watch(struct player *player, const struct request *request)
{
    struct account account;
    enum err err = account_find(player->server, request->name, &account);
    if (err)
        return err;
    if (account.id == player->id)
        return ERR_YOURSELF;

    /* By way of the store, so that a player who is away just now can be named too. */
    struct match *match = map_find(&player->server->matches, id_key(&account.current_game));
    if (!match || game_row_seat(&match->row, player->id) != WATCHER)
        return ERR_NOT_PLAYING;
    match->holds++; /* they may be its last watcher already */
    match_enter(match, player);
    match_release(match);
    return ERR_NONE;
}
